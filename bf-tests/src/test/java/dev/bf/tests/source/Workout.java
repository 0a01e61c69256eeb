package dev.bf.tests.source;

import dev.bf.ir.BufferIo;
import dev.bf.ir.CellSize;
import dev.bf.ir.Execution;
import dev.bf.ir.Expression;
import dev.bf.ir.Interpreter;
import dev.bf.ir.IrText;
import dev.bf.ir.Machine;
import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.testkit.fuzz.RandomIr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/**
 * Many pieces of {@link RandomIr} in one program, for backends whose builds are slow. It loads its
 * input onto the tape, works on the middle of that, and writes the whole of it out.
 */
final class Workout {
  private static final int CELLS = 6000;
  private static final int HOME = 2;
  private static final Span NONE = Span.NONE;

  /** Input bytes of 1 and 2 become zero and minus one. */
  private static final List<Statement> LOAD =
      parse(
          """
          read [0]
          while [0] {
            [0] = 1 - [0]
            move 1
            read [0]
          }
          move -%d
          mark %d
          """
              .formatted(CELLS / 2, HOME));

  /**
   * Walks over the cells with a two-digit counter, writing what depends on each one's every bit.
   */
  private static final List<Statement> DUMP =
      parse(
          """
          [-1] = %d
          while [-1] {
            [-2] = 100
            while [-2] {
              write [0] %% 251
              [0] = [-1]
              [-1] = [-2] - 1
              move 1
            }
            [-1] = [-1] - 1
          }
          """
              .formatted(CELLS / 100));

  private static final Map<List<Object>, Workout> MADE = new HashMap<>();

  private final RandomIr maker;
  private final byte[] input = new byte[CELLS];
  private final List<Statement> work = new ArrayList<>();

  /** Making one runs it once for each piece, so the tests share them. */
  static Workout of(long seed, CellSize size, int pieces) {
    return MADE.computeIfAbsent(
        List.of(seed, size, pieces), key -> new Workout(seed, size, pieces));
  }

  private Workout(long seed, CellSize size, int pieces) {
    Random random = new Random(seed);
    Machine machine = Machine.DEFAULT.withCellSize(size).withTapeSize(2 * CELLS);
    maker = new RandomIr(random, machine, new RandomIr.Shape(4, 3, HOME, true));
    for (int index = 0; index < CELLS; index++) {
      input[index] =
          (byte) (random.nextInt(30) == 0 ? random.nextInt(1, 3) : random.nextInt(1, 256));
    }
    for (int kept = 0; kept < pieces; ) {
      int length = work.size();
      work.add(new Statement.Seek(HOME, NONE));
      work.add(new Statement.Move(random.nextInt(-900, 900), NONE));
      work.addAll(maker.block(2));
      work.add(new Statement.Write(new Expression.Cell(3), NONE));
      if (output().isPresent()) {
        kept++;
      } else {
        work.subList(length, work.size()).clear();
      }
    }
  }

  byte[] input() {
    return input.clone();
  }

  Program program() {
    List<Statement> body = new ArrayList<>(LOAD);
    body.addAll(work);
    body.add(new Statement.Seek(HOME, NONE));
    body.add(new Statement.Move(-CELLS / 2, NONE));
    body.addAll(DUMP);
    return maker.program(body);
  }

  /** What the interpreter writes, unless the program is too slow or leaves the tape. */
  Optional<byte[]> output() {
    BufferIo io = new BufferIo(input);
    Execution.Stop stop = Interpreter.of(program()).start(io).resume(20 * CELLS);
    return stop == Execution.Stop.FINISHED ? Optional.of(io.output()) : Optional.empty();
  }

  private static List<Statement> parse(String statements) {
    return IrText.parse("procedure 0 {\n" + statements + "}\n").procedures().get(0);
  }
}
