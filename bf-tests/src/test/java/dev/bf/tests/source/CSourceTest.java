package dev.bf.tests.source;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.bf.api.Engine;
import dev.bf.api.LoadedProgram;
import dev.bf.ir.IrText;
import dev.bf.ir.Program;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CSourceTest {
  /** The walk carries a cell that it overwrites before reading. */
  @ParameterizedTest
  @ValueSource(strings = {"gcc", "clang"})
  void aTemporaryThatUnrollingLeavesUnreadDrawsNoWarning(String compiler) throws Exception {
    String walk =
        "procedure 0 {\nread [0]\nwhile [0] {\n[-1] = [4]\n[1] = [-1] + [3]\nmove 2\n}\n}\n";
    try (Emitted emitted = new Emitted("c", "sample", IrText.parse(walk))) {
      emitted.succeed(
          List.of(compiler, "-Wall", "-Wextra", "-Werror", "-c", "sample.c"), new byte[0]);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "gcc, -O2, 8",
    "gcc, -O3, 8",
    "gcc, -O3, 16",
    "gcc, -O2, 32",
    "clang, -O2, 8",
    "clang, -O3, 16"
  })
  void longStraightRunsSurviveTheOptimiser(String compiler, String level, int bits)
      throws Exception {
    Runs runs = new Runs(Long.getLong("bf.seed", 1));
    Program program = runs.program(bits);
    byte[] input = runs.input();
    byte[] expected = LoadedProgram.of(program, Engine.INTERPRETER).run(input).output();
    try (Emitted emitted = new Emitted("c", "runs", program)) {
      emitted.succeed(List.of(compiler, level, "runs.c", "-o", "runs"), new byte[0]);
      String executable = emitted.file().resolveSibling("runs").toString();
      assertArrayEquals(expected, emitted.succeed(List.of(executable), input));
    }
  }
}
