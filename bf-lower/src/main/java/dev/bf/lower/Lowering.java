package dev.bf.lower;

import static com.google.common.base.Preconditions.checkArgument;

import dev.bf.ir.Expression;
import dev.bf.ir.Lowered;
import dev.bf.ir.Pass;
import dev.bf.ir.PassListener;
import dev.bf.ir.Program;
import dev.bf.ir.Statement;
import dev.bf.ir.Verifier;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/**
 * A description of a target, which picks and tunes the passes that give a program its shape. A new
 * one asks for nothing. It is not safe for threads: make one for each compilation.
 *
 * <pre>{@code
 * Program ready =
 *     new Lowering().checkTape().limitFunctions(1000, 50).apply(program, context.listener());
 * }</pre>
 */
public final class Lowering {
  /** Splitting comes before locals, which belong to one function. */
  private static final List<Row> TABLE =
      List.of(
          new Row("searches", it -> it.runStride > 0, (it, ir) -> Searches.find(ir, it.runStride)),
          new Row("tape-checks", it -> it.checks, (it, ir) -> TapeChecks.place(ir)),
          new Row(
              "passengers", it -> it.passengers, (it, ir) -> Passengers.lift(ir, it.exactSteps)),
          new Row(
              "sweeps",
              it -> it.sweepStride > 0,
              (it, ir) -> Sweeps.find(ir, it.sweepStride, it.exactSteps)),
          new Row("walks", it -> it.walks, (it, ir) -> Walks.unroll(ir, it.exactSteps)),
          new Row("splitting", it -> it.functionSize > 0, Lowering::split),
          new Row(
              "locals", it -> it.locals > 0, (it, ir) -> Locals.keep(ir, it.locals, it.partly)));

  private int runStride;
  private boolean checks;
  private boolean passengers;
  private int sweepStride;
  private boolean walks;
  private boolean exactSteps;
  private int functionSize;
  private int functionDepth;
  private ToIntFunction<Statement> weight = Lowering::nodes;
  private int callDepth = Integer.MAX_VALUE;
  private int largestFunction;
  private int locals;
  private boolean partly;

  /** A description that asks for nothing. */
  public Lowering() {}

  /** The names of all passes, in order. */
  public static List<String> passNames() {
    List<String> names = new ArrayList<>();
    for (Row row : TABLE) {
      names.add(row.name);
    }
    return names;
  }

  /** Makes a nest such as {@code [[>]>]} one scan for a run of zeros, up to a stride in cells. */
  public Lowering scanForRuns(int maxStride) {
    runStride = maxStride;
    return this;
  }

  /** Places the {@link Statement.Check}s that keep the pointer within a {@link TapeLayout}. */
  public Lowering checkTape() {
    checks = true;
    return this;
  }

  /**
   * Lets a walk that moves values along carry them in up to eight locals, while the cells ahead are
   * zero. Such a loop's exits end with many cells, which a backend may test as {@link CellWords}.
   */
  public Lowering liftPassengers() {
    passengers = true;
    return this;
  }

  /**
   * Starts walks of up to a stride in cells with a {@link Lowered.Sweep}, which a backend spells by
   * its {@link SweepPlan}. Each of its iterations is a step.
   */
  public Lowering sweepWalks(int maxStride) {
    sweepStride = maxStride;
    return this;
  }

  /**
   * Unrolls loops that move by a fixed stride, and passes values from one iteration to the next in
   * up to three locals. The backend meets scopes, keeps, untils and leaves.
   */
  public Lowering unrollWalks() {
    walks = true;
    return this;
  }

  /** Keeps the count of steps as it was, at the price of one more test after some walks. */
  public Lowering countSteps() {
    exactSteps = true;
    return this;
  }

  /** Splits the program into procedures of at most this size and this many nested blocks. */
  public Lowering limitFunctions(int size, int depth) {
    checkArgument(
        size >= Splitter.MIN_SIZE && depth >= 1,
        "a function needs a size of at least %s and a depth of at least 1",
        Splitter.MIN_SIZE);
    functionSize = size;
    functionDepth = depth;
    return this;
  }

  /**
   * Measures functions by a size of the target's own, such as bytes, in place of {@link #nodes}.
   *
   * @param size that of a statement without its blocks; a call's must be far below the limit
   */
  public Lowering weigh(ToIntFunction<Statement> size) {
    weight = size;
    return this;
  }

  /** Lets functions grow to a larger size if calls would otherwise nest deeper than this. */
  public Lowering limitCalls(int depth, int size) {
    callDepth = depth;
    largestFunction = size;
    return this;
  }

  /** Keeps the cells of a loop in locals, if it stays in one place and has at most so many. */
  public Lowering keepInLocals(int cells) {
    checkArgument(cells <= Verifier.MAX_LOCALS, "there are %s locals", Verifier.MAX_LOCALS);
    locals = cells;
    partly = false;
    return this;
  }

  /** The same for a target with few registers: a short loop keeps the cells that it uses most. */
  public Lowering keepBusiestInLocals(int cells) {
    keepInLocals(cells);
    partly = true;
    return this;
  }

  /** Runs the passes that were asked for, and shows the result of each to a listener. */
  public Program apply(Program program, PassListener listener) {
    Program result = program;
    for (Row row : TABLE) {
      if (row.wanted.test(this)) {
        result = new Pass(row.name, ir -> row.rewrite.apply(this, ir)).run(result, listener);
      }
    }
    return result;
  }

  private Program split(Program program) {
    Program small = Splitter.split(program, functionSize, functionDepth, weight);
    return largestFunction == 0 || Splitter.callDepth(small) <= callDepth
        ? small
        : Splitter.split(program, largestFunction, functionDepth, weight);
  }

  /** The most procedures that are ever running at once, for a target that sizes its own stack. */
  public static int callDepth(Program program) {
    return Splitter.callDepth(program);
  }

  /** The usual size of a statement: one, and one for each node of its expressions. */
  public static int nodes(Statement statement) {
    return 1 + nodes(statement.effects().reads());
  }

  private static int nodes(List<Expression> expressions) {
    int nodes = expressions.size();
    for (Expression expression : expressions) {
      nodes += nodes(expression.operands());
    }
    return nodes;
  }

  private record Row(
      String name, Predicate<Lowering> wanted, BiFunction<Lowering, Program, Program> rewrite) {}
}
