package dev.bf.tests.source;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.ir.BufferIo;
import dev.bf.ir.Execution.Stop;
import dev.bf.ir.Interpreter;
import dev.bf.ir.IrText;
import dev.bf.ir.Program;
import java.nio.file.Files;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The source targets write a nest such as {@code [[>]>]} as one scan for a run of zeros. */
class RunOfZerosTest {
  private static final int[][] STRIDES_AND_RUNS = {
    {1, 2}, {-1, 2}, {1, 6}, {-1, 5}, {2, 3}, {-3, 4}, {9, 2}, {-7, 6}, {300, 3}, {-300, 4}
  };

  @ParameterizedTest
  @CsvSource({"c, 8", "c, 16", "c, 32", "java, 8", "java, 32", "js, 8", "js, 16"})
  void passesShorterRunsAndStopsOnTheLastZero(String target, int bits) throws Exception {
    StringBuilder body = new StringBuilder();
    for (int[] kind : STRIDES_AND_RUNS) {
      body.append(growingLane(kind[0], kind[1]));
    }
    Program program =
        IrText.parse("machine " + bits + " zero 4000000\nprocedure 0 {\n" + body + "}\n");
    BufferIo expected = new BufferIo(new byte[0]);
    assertEquals(Stop.FINISHED, Interpreter.of(program).start(expected).resume(10_000_000));
    try (Emitted emitted = new Emitted(target, "Sample", program)) {
      assertTrue(Files.readString(emitted.file()).contains("scanLeft1Run5"));
      assertArrayEquals(expected.output(), emitted.output(new byte[0]));
    }
  }

  /** Each round finds the lane's last number, writes it, and adds one after too few zeros. */
  private static String growingLane(int stride, int run) {
    String search =
        "while [5] {\n".repeat(run - 1)
            + "scan [5] by %d\n".formatted(stride)
            + "move %d\n}\n".formatted(stride).repeat(run - 1);
    StringBuilder stores = new StringBuilder();
    for (int gap = 0; gap < run; gap++) {
      int cell = 5 + (gap + 1 - run) * stride;
      stores.append("[%d] = t0 * t0 / 3 %% %d == %d ? t0 : 0\n".formatted(cell, run, gap));
    }
    int counter = 5 - stride;
    return """
    move 200000
    mark 0
    [5] = 255
    [%1$d] = 150
    while [%1$d] {
      t0 = [%1$d]
      [%1$d] = t0 - 1
      %2$swrite [%3$d]
      %4$sseek 0
    }
    """
        .formatted(counter, search, 5 - run * stride, stores);
  }
}
