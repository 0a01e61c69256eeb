package dev.bf.tests.source;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bf.chain.Run;
import dev.bf.ir.Machine;
import dev.bf.ir.Source;
import dev.bf.ir.parse.Parser;
import dev.bf.testkit.Requirements;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Generated C, built for Windows and run under Wine. */
class WindowsCTest {
  private static final String MINGW = "x86_64-w64-mingw32-gcc";

  /** Wine reports on standard error that it makes a prefix, and keeps a server for a while. */
  private static final String SCRIPT =
      """
      export WINEPREFIX="$PWD/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
      wine wineboot --init >/dev/null 2>&1
      { wine a.exe 2>errors; echo $? >status; } | head -c 3
      cat status errors
      wineserver -k
      """;

  @Test
  void aClosedPipeEndsTheProgramQuietly() throws Exception {
    List.of("wine", "wineserver", "head", "cat").forEach(Requirements::tool);
    Source lines = new Source("a.bf", "++++++++++[.]");
    try (Emitted emitted = new Emitted("c", "a", Parser.parse(lines, Machine.DEFAULT))) {
      emitted.succeed(List.of(MINGW, "-O2", "-Wall", "-Wextra", "a.c"), new byte[0]);
      Run run = emitted.run(List.of("sh", "-c", SCRIPT), new byte[0]);
      assertEquals("\n\n\n141\n", new String(run.output(), StandardCharsets.UTF_8));
    }
  }
}
