package dev.bf.tests.source;

import dev.bf.ir.IrText;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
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
}
