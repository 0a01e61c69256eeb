package dev.bf.dist;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bf.testkit.Requirements;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The unpacked archive under Wine, with the JDK for Windows that {@code -Dbf.windowsJdk} names. */
@EnabledIfSystemProperty(named = "bf.windowsJdk", matches = ".+")
class WindowsTest {
  private static final String PRELUDE =
      """
      export WINEDEBUG=-all WINEPREFIX=$HOME/wine JAVA_HOME='Z:%s' BF_JAVA_OPTS=-Djava.io.tmpdir=tmp
      cp -r "$DIST" bf; mkdir tmp; echo ',[.[-],]' >echo.b
      bf() { wine cmd /c 'bf\\bin\\bf.cmd' "$@" 2>>errors; } # Wine has messages of its own.
      is_empty() { [ -z "$(ls tmp)" ]; }
      """
          .formatted(System.getProperty("bf.windowsJdk"));

  private static Shell shell;

  @BeforeAll
  static void unpack(@TempDir Path root) throws Exception {
    Requirements.tool("wine");
    shell = Shell.unpackInto(root);
    shell.run(PRELUDE + "wine cmd /c exit");
  }

  @AfterAll
  static void clear() throws Exception {
    shell.run(PRELUDE + "wineserver -k; wineserver -w");
    shell.clear();
  }

  @Test
  void runsNativeCodeWithExactBytesAndItsStatus() throws Exception {
    String script =
        """
        printf 'a\\r\\nb\\n' | bf --engine=native echo.b
        echo '+[>+]' >far.b; bf far.b; echo $?; grep -c "^tape exhausted" errors
        ls tmp
        """;
    assertEquals("a\r\nb\n3\n1\n", shell.run(PRELUDE + script));
  }

  @Test
  void picksNativeCodeAndLeavesNothingWhenKilled() throws Exception {
    // The pipe ends only when every process that could write to it has.
    String script =
        """
        echo ',.[>+<--]' >endless$$.b; echo A >in; mkfifo pipe
        { cat pipe >out; echo ended >ended; } &
        bf endless$$.b <in >pipe &
        await test -s out
        ls tmp | grep -c '^bf-.*exe$'
        pkill -9 -f "dev.bf.cli.Main endless$$.b"
        await cat ended
        await is_empty
        """;
    assertEquals("1\nended\n", shell.run(PRELUDE + script));
  }

  @Test
  void usesTheJvmForLimitsAndWhereNoExecutableMayStart() throws Exception {
    String script = "printf A | bf --timeout=60 echo.b; rmdir tmp; printf B | bf echo.b";
    assertEquals("AB", shell.run(PRELUDE + script));
  }
}
