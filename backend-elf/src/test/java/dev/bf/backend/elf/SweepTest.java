package dev.bf.backend.elf;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bf.ir.IrText;
import dev.bf.ir.PassListener;
import dev.bf.ir.Program;
import dev.bf.lower.Lowering;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SweepTest {
  private static final int[] LENGTHS = {16, 17, 32, 33, 70};

  @ParameterizedTest
  @CsvSource({"8,3", "8,-3", "8,4", "8,-7", "16,-3", "16,6", "32,3", "32,-3"})
  void everyInstructionSetDoesWhatTheWalkDoes(int bits, int stride) throws Exception {
    List<String> works =
        List.of(
            "[1] = [1] + [0] * 2 - [2]\n[0] = 0\n[2] = [2] + 9",
            "[2] = [%d]\n[%1$d] = 0\n[1] = 3 - [1]".formatted(2 + stride));
    StringBuilder text = new StringBuilder();
    for (String work : works) {
      for (int length : LENGTHS) {
        text.append("mark 0\ncall 1\n[%d] = 0\n".formatted(length * stride));
        text.append("while [0] {\n%s\nmove %d\n}\n".formatted(work, stride));
        text.append("[0] = 99\nseek 0\ncall 2\n");
      }
    }
    StringBuilder fill = new StringBuilder();
    StringBuilder show = new StringBuilder();
    for (int index = -8; index < 75 * Math.abs(stride); index++) {
      int cell = index * Integer.signum(stride);
      fill.append("[%d] = %d\n".formatted(cell, 1 + Math.floorMod(index * 37, 251)));
      show.append("write [%d] + [%1$d] / 251\n".formatted(cell));
    }
    Program program =
        IrText.parse(
            "machine %d zero 10000\nprocedure 0 {\n%s}\nprocedure 1 {\n%s}\nprocedure 2 {\n%s}"
                .formatted(bits, text, fill, show));
    String lowered = IrText.print(new Lowering().sweepWalks(8).apply(program, PassListener.NONE));
    assertEquals(works.size() * LENGTHS.length, lowered.split("sweep").length - 1);
    try (Executables executables = new Executables()) {
      executables.assertAgrees(program, "auto", "auto");
      executables.assertAgrees(program, "sse2", "sse2");
      executables.assertAgreesOnAarch64(program, "NEON");
    }
  }
}
