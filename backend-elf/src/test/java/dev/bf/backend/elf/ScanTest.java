package dev.bf.backend.elf;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bf.chain.Run;
import dev.bf.ir.CellSize;
import dev.bf.ir.IrText;
import dev.bf.ir.Program;
import dev.bf.testkit.Requirements;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScanTest {
  private static final int[] STRIDES = {1, 2, 3, 4, 5, 7, 8, 9, 45};

  @ParameterizedTest
  @EnumSource
  void bothInstructionSetsStopAtTheRightCell(CellSize size) throws Exception {
    try (Executables executables = new Executables()) {
      for (int direction : new int[] {1, -1}) {
        Program program = allShapes(size, direction);
        executables.assertAgrees(program, "auto", "auto, direction " + direction);
        executables.assertAgrees(program, "sse2", "sse2, direction " + direction);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void neonStopsAtTheRightCell(CellSize size) throws Exception {
    try (Executables executables = new Executables()) {
      for (int direction : new int[] {1, -1}) {
        executables.assertAgreesOnAarch64(allShapes(size, direction), "direction " + direction);
      }
    }
  }

  /** The first has nothing past SSE2, and the second has AVX but not AVX2. */
  @ParameterizedTest
  @ValueSource(strings = {"Opteron_G1", "SandyBridge"})
  void anOlderProcessorGetsSse2(String cpu) throws Exception {
    Requirements.tool("qemu-x86_64");
    try (Executables executables = new Executables()) {
      for (int direction : new int[] {1, -1}) {
        Program program = allShapes(CellSize.BITS_8, direction);
        executables.assertAgrees(program, "auto", cpu, "qemu-x86_64", "-cpu", cpu);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, -1, 3, -45, 70_000, -30_000_000})
  void aScanThatFindsNothingExhaustsTheTape(int stride) throws Exception {
    try (Executables executables = new Executables()) {
      for (String add : List.of("", "add 2")) {
        String text = "machine 32 zero 1000\nprocedure 0 {\nscan [0] by %d until 1 %s\n}";
        Program program = IrText.parse(text.formatted(stride, add));
        Run run = executables.run(executables.compile(program, "auto"));
        assertEquals(3, run.status(), run.summary());
      }
    }
  }

  static Program allShapes(CellSize size, int direction) {
    StringBuilder text = new StringBuilder();
    for (int magnitude : STRIDES) {
      int stride = direction * magnitude;
      String scan = "scan [0] by " + stride;
      String twoZeros = "while [0] {\n%s\nmove %d\n}".formatted(scan, stride);
      String threeZeros = "while [0] {\n%s\nmove %d\n}".formatted(twoZeros, stride);
      String minusOne = Long.toUnsignedString(size.mask());
      // With wide cells, a filler whose low half is zero must not look like the end.
      String filler = Long.toString(size == CellSize.BITS_8 ? 128 : 1L << size.bits() / 2);
      text.append(trials(stride, scan, filler, "0"));
      text.append(trials(stride, scan + " add " + minusOne, filler, "0"));
      text.append(trials(stride, scan + " until " + minusOne, "0", minusOne));
      text.append(trials(stride, scan + " until 7 add 200", filler, "7"));
      text.append(trials(stride, twoZeros, "[%d] ? 0 : 5".formatted(-stride), "0"));
      text.append(
          trials(stride, threeZeros, "[%d] + [%d] ? 0 : 5".formatted(-stride, -2 * stride), "0"));
    }
    return IrText.parse("machine %d zero 100000\nprocedure 0 {\n%s}".formatted(size.bits(), text));
  }

  /**
   * Runs a search over fillers of many lengths, with the sought value in the cells that the stride
   * skips. Each time it flags the cell where it stopped, then writes a checksum of all and clears
   * them. The counts live far from the lane, under mark 0.
   */
  private static String trials(int stride, String search, String filler, String sought) {
    int direction = Integer.signum(stride);
    StringBuilder fill = new StringBuilder();
    StringBuilder check = new StringBuilder();
    for (int i = 0; i < Math.min(Math.abs(stride), 9); i++) {
      fill.append("[%d] = %s\n".formatted(i * direction, i == 0 ? filler : sought));
      check.append(
          "t1 = [%d]\n[%1$d] = 0\nmark 1\nseek 0\n[3] = [3] * 3 + t1 + t1 / 251\nseek 1\n"
              .formatted(i * direction));
    }
    return """
        mark 0
        [0] = 250
        while [0] {
          [0] = [0] - 1
          [1] = [0]
          %s
          [0] = %s
          seek 0
          move %d
          %s
          [0] = [0] + 99
          seek 0
          [1] = [0] + 5
          %s
          seek 0
          write [3]
          [0] = [0] < 70 ? [0] : [0] - 12
        }
        """
        .formatted(along(stride, fill), sought, 1000 * direction, search, along(stride, check));
  }

  /** Runs code on as many steps of the lane as cell 1 says, and stays at the next step. */
  private static String along(int stride, CharSequence code) {
    return """
        move %d
        mark 1
        seek 0
        while [1] {
          [1] = [1] - 1
          seek 1
          %s
          move %d
          mark 1
          seek 0
          if 200 < [0] {
            seek 1
            %s
            mark 1
            seek 0
          }
        }
        seek 1
        """
        .formatted(1000 * Integer.signum(stride), code, stride, longer(stride, code));
  }

  /** The longest trials take more steps for each count, to get past the unrolled windows. */
  private static String longer(int stride, CharSequence code) {
    return Math.abs(stride) > 2 ? "" : (code + "move " + stride + "\n").repeat(4);
  }
}
