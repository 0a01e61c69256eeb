package dev.bf.testkit.fuzz;

import dev.bf.ir.BufferIo;
import dev.bf.ir.Execution;
import dev.bf.ir.Interpreter;
import dev.bf.ir.Machine;
import dev.bf.ir.Program;
import dev.bf.ir.Source;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.ir.parse.Parser;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * Makes trials of loops cut from real programs, mutated, on the tapes that they met in real runs.
 * Random tapes seldom pass the guards of a closed form or a leap, and these do.
 */
public final class RealLoops {
  private static final int MAX_STATEMENTS = 300_000;
  private static final int MAX_COMMANDS = 1500;

  /** How many cells on each side of the pointer a capture holds. */
  private static final int REACH = 48;

  private static final int STEP_LIMIT = 200_000;

  private final List<Trial> captures = new ArrayList<>();

  /** A maker that has seen no program yet. */
  public RealLoops() {}

  /** Runs the start of a program, and keeps its loops' 1st, 2nd, 4th, 8th, ... tapes. */
  public void watch(Source source, Machine machine, byte[] input) {
    Program program = Parser.parse(source, machine, new Parser.Options(true, false));
    Execution run =
        Interpreter.of(program, Interpreter.Pauses.EVERYWHERE).start(new BufferIo(input));
    Map<Span, Integer> entries = new HashMap<>();
    for (int count = 0; count < MAX_STATEMENTS && run.resume(1) == Execution.Stop.PAUSED; count++) {
      if (run.statement() instanceof Statement.Loop loop
          && !run.atLoopEnd()
          && loop.body().size() > 1
          && run.tape().get(run.pointer()) != 0
          && Integer.bitCount(entries.merge(loop.span(), 1, Integer::sum)) == 1) {
        capture(source.text().substring(loop.span().start(), loop.span().end()), machine, run);
      }
    }
  }

  private void capture(String text, Machine machine, Execution run) {
    String code = Mutations.commands(text);
    if (code.length() <= MAX_COMMANDS) {
      StringBuilder cells = new StringBuilder();
      for (int offset = -REACH; offset <= REACH; offset++) {
        cells.append((char) (run.tape().get(run.pointer() + offset) & 0xff));
      }
      captures.add(new Trial(code, machine, cells.toString(), STEP_LIMIT));
    }
  }

  /** How many loops with their tapes there are to pick from. */
  public int size() {
    return captures.size();
  }

  /** The trial of a seed. It reads its tape, so the optimiser knows nothing of that. */
  public Trial trial(long seed) {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    Trial capture = captures.get(random.nextInt(captures.size()));
    String code = capture.code();
    while (random.nextBoolean()) {
      code = Mutations.mutate(code, random);
    }
    StringBuilder cells = new StringBuilder(capture.input());
    while (random.nextInt(3) == 0) {
      cells.setCharAt(REACH + random.nextInt(-8, 9), (char) InputKind.draw(",b", 0, random));
    }
    String load = ",>".repeat(cells.length()) + "<".repeat(REACH + 1);
    return new Trial(
        load + Mutations.commands(code),
        capture.machine().withTapeSize(Generator.TAPE_SIZE),
        cells.toString(),
        STEP_LIMIT);
  }
}
