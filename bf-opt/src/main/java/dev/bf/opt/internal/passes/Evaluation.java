package dev.bf.opt.internal.passes;

import dev.bf.ir.Effects;
import dev.bf.ir.Execution;
import dev.bf.ir.Expression;
import dev.bf.ir.Interpreter;
import dev.bf.ir.Machine;
import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.opt.internal.analysis.Temporaries;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Runs the start of the program, up to its first read and within a small fixed budget, and puts the
 * output and the tape that result in its place.
 */
final class Evaluation implements Interpreter.Io {
  /** About how many statements may run. Every compilation pays for them, so they are few. */
  private static final int BUDGET = 20_000;

  private static final int MAX_CELLS = 1 << 12;

  private final StringBuilder output = new StringBuilder();

  private Evaluation() {}

  static Program apply(Program program) {
    List<Statement> main = program.procedures().get(0);
    Machine machine = program.machine();
    Machine small = machine.withTapeSize(Math.min(machine.tapeSize(), MAX_CELLS));
    List<Integer> sizes = sizesWithinBudget(main);
    int done = new Evaluation().countFinished(main.subList(0, sizes.size()), sizes, small);
    if (done == 0) {
      return program;
    }
    BitSet usingTemporaries = Temporaries.liveBefore(main);
    done = usingTemporaries.previousClearBit(done);
    List<Statement> body = new Evaluation().resultOf(main.subList(0, done), small);
    body.addAll(main.subList(done, main.size()));
    List<List<Statement>> procedures = new ArrayList<>(program.procedures());
    procedures.set(0, body);
    return program.withProcedures(procedures);
  }

  /** The sizes of the leading statements that could be evaluated. */
  private static List<Integer> sizesWithinBudget(List<Statement> main) {
    List<Integer> sizes = new ArrayList<>();
    int total = 0;
    for (Statement statement : main) {
      int size = size(statement);
      total += size;
      if (total > BUDGET / 10 || statement instanceof Statement.Read) {
        break;
      }
      sizes.add(size);
    }
    return sizes;
  }

  /** Counts statements. Those that reach beyond the procedure count as too many. */
  private static int size(Statement statement) {
    Effects.Pointer use = statement.effects().pointer();
    if (use == Effects.Pointer.SHOWS || use == Effects.Pointer.JUMPS) {
      return BUDGET;
    }
    int size = statement instanceof Statement.Print print ? print.bytes().length() : 1;
    for (List<Statement> block : statement.blocks()) {
      for (int index = 0; index < block.size() && size < BUDGET; index++) {
        size += size(block.get(index));
      }
    }
    return size;
  }

  /** How many of the statements finish; zero if none of them loops, as then little is gained. */
  private int countFinished(List<Statement> start, List<Integer> sizes, Machine machine) {
    Program program = new Program(machine, List.of(start));
    Execution run = Interpreter.of(program, Interpreter.Pauses.TOP_LEVEL).start(this);
    run.resume(0);
    int budget = BUDGET;
    int finished = 0;
    for (int index = 0; index < start.size(); index++) {
      long before = run.steps();
      Execution.Stop stop = run.resume(budget / sizes.get(index));
      if (stop != Execution.Stop.PAUSED && stop != Execution.Stop.FINISHED) {
        break;
      }
      budget -= (int) (run.steps() - before) * sizes.get(index);
      finished = run.steps() > 0 ? index + 1 : 0;
    }
    return finished;
  }

  private List<Statement> resultOf(List<Statement> start, Machine machine) {
    Execution run = Interpreter.of(new Program(machine, List.of(start))).start(this);
    run.resume(BUDGET);
    Span span = Span.NONE;
    for (Statement statement : start) {
      span = span.union(statement.span());
    }
    List<Statement> result = new ArrayList<>();
    if (!output.isEmpty()) {
      result.add(new Statement.Print(output.toString(), span));
    }
    for (int cell = run.tape().first(); cell <= run.tape().last(); cell++) {
      if (run.tape().get(cell) != 0) {
        result.add(new Statement.Assign(cell, new Expression.Constant(run.tape().get(cell)), span));
      }
    }
    if (run.pointer() != 0) {
      result.add(new Statement.Move(run.pointer(), span));
    }
    return result;
  }

  @Override
  public int read() {
    return NOT_YET;
  }

  @Override
  public void write(int value) {
    output.append((char) value);
  }
}
