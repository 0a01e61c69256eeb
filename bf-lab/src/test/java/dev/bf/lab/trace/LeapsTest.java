package dev.bf.lab.trace;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.ir.Machine;
import dev.bf.ir.Source;
import dev.bf.testkit.fuzz.Generator;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A leap must end where plain rounds come to, and skip nothing that the tracer would note. */
class LeapsTest {
  private static final int PROGRAMS = Integer.getInteger("leapPrograms", 1500);
  private static final int TAPES = 12;
  private static final int CELLS = 33;
  private static final int MIDDLE = CELLS / 2;
  private static final int LARGEST = 255;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everyLoopOfGeneratedProgramsOnRandomTapes(boolean mayWrap) {
    int leapt = 0;
    for (long seed = 0; seed < PROGRAMS; seed++) {
      String text = new Generator().generate(seed, Machine.DEFAULT, 1).get(0).trial().code();
      TraceCode code = new TraceCode(new Source("a.bf", text));
      Leaps leaps = new Leaps(code, LARGEST);
      if (mayWrap) {
        leaps.allowWrapping();
      }
      Random random = new Random(seed);
      for (int open = 0; code.opcodes[open] != TraceCode.END; open++) {
        for (int count = 0; code.opcodes[open] == TraceCode.BRACKET && count < TAPES; count++) {
          long[] plain = randomTape(random);
          long[] cells = plain.clone();
          if (code.operands[open] > open) {
            leaps.attempt(open, cells, MIDDLE, 0, CELLS - 1);
          }
          leapt += Arrays.equals(plain, cells) ? 0 : 1;
          String what = "instruction " + open + " of " + text + " on " + Arrays.toString(plain);
          for (int rounds = 0; !Arrays.equals(plain, cells); rounds++) {
            assertTrue(plain[MIDDLE] != 0 && rounds < 1 << 17, what);
            runRound(code, open, plain, mayWrap, what);
          }
        }
      }
    }
    assertTrue(leapt > PROGRAMS, "only " + leapt + " leaps");
  }

  /** Scratch cells must mostly be zero for an idiom to work. */
  private static long[] randomTape(Random random) {
    long[] cells = new long[CELLS];
    Arrays.setAll(
        cells, cell -> random.nextInt(3) > 0 ? 0 : random.nextInt(2 << random.nextInt(8)));
    cells[MIDDLE] = 1 + random.nextInt(LARGEST);
    return cells;
  }

  private static void runRound(
      TraceCode code, int open, long[] cells, boolean mayWrap, String what) {
    int at = MIDDLE;
    for (int index = open + 1; index < code.operands[open]; index++) {
      int operand = code.operands[index];
      assertTrue(code.opcodes[index] < TraceCode.WRITE, what);
      if (code.opcodes[index] == TraceCode.MOVE) {
        at += operand;
      } else if (code.opcodes[index] == TraceCode.ADD) {
        long sum = cells[at] + operand;
        cells[at] = sum & LARGEST;
        assertTrue(mayWrap || cells[at] == sum, what);
      } else {
        index = cells[at] == 0 ? Math.max(index, operand) : Math.min(index, operand);
      }
    }
    assertEquals(MIDDLE, at, what);
  }
}
