package dev.bf.dist;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.testkit.Requirements;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What the archive's native start does itself, and what it leaves to the JVM. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class NativeStartTest {
  /** A "Java" that shows the last argument and the input that it was left. */
  private static final String MOCK_JAVA =
      """
      mkdir bin; cat >bin/java <<'END'
      #!/bin/sh
      case $* in *dev.bf.cli.Main*) ;; *) exit 1 ;; esac
      for last; do :; done
      echo "jvm: $last" $(cat)
      END
      chmod +x bin/java; export JAVA_HOME="$PWD"
      """;

  private static Shell shell;

  @BeforeAll
  static void unpack(@TempDir Path root) throws Exception {
    shell = Shell.unpackInto(root);
    Requirements.check(
        shell.run("ls \"$DIST/libexec\"").contains("bf-linux-x86_64"), "a build with cc");
  }

  @AfterAll
  static void clear() throws Exception {
    shell.clear();
  }

  @Test
  void theArchiveSaysItsPlatform() {
    assertTrue(System.getProperty("bf.archive").endsWith("-linux-amd64.tar.gz"));
  }

  @Test
  void runsAndCompilesWithoutJava() throws Exception {
    String script =
        """
        printf '\\357\\273\\277#!a.b\\n,[.[-],] é' >echo.bf
        unset JAVA_HOME; PATH=$DIST/bin
        printf A | bf echo.bf
        bf --target=elf echo.bf; printf B | ./echo
        echo ,+. | bf --target elf - -o next; printf B | ./next
        bf --target=c echo.bf; echo $?
        """;
    assertEquals(
        """
        ABCbf: this command, or a message about it, needs Java 17 or newer: \
        put java on PATH or set JAVA_HOME
        1
        """,
        shell.run(script));
  }

  @Test
  void theProcessBecomesTheProgramWithNoFileAndTheSameSignals() throws Exception {
    String script =
        """
        echo A >in; grep SigBlk /proc/self/status >usual &
        TMPDIR=/nowhere bf -e ',.[]' <in >out &
        await [ -s out ]
        readlink /proc/$!/exe; echo $(ls /proc/$!/fd)
        grep SigBlk /proc/$!/status | diff usual -
        kill -USR1 $!; wait $! 2>/dev/null; kill -l $?
        """;
    assertEquals("/memfd:bf (deleted)\n0 1 2\nUSR1\n", shell.run(script));
  }

  @Test
  void messagesAreLeftToTheJvmWithTheInput() throws Exception {
    String script =
        """
        printf '+ caf\\351' >latin.bf; mkfifo pipe.bf
        for source in '-e [' '-e +—+' latin.bf missing.bf pipe.bf '--eof=never -e +'; do
          echo input | bf $source
        done
        echo '+[' | bf -
        echo '+[' >open.bf; bf - <open.bf
        """;
    assertEquals(
        """
        jvm: [ input
        jvm: +—+ input
        jvm: latin.bf input
        jvm: missing.bf input
        jvm: pipe.bf input
        jvm: + input
        jvm: - +[
        jvm: - +[
        """,
        shell.run(MOCK_JAVA + script));
  }

  @Test
  void onlyAPlainFileIsWrittenNatively() throws Exception {
    String script =
        """
        echo + >a.bf; ln -s a link; ln a.bf alias; echo old >old
        for out in a.bf alias link /dev/null - missing/a old; do bf --target=elf a.bf -o $out; done
        BF_PLUGINS=plugins bf --target=elf a.bf
        stat -c %a old; echo $(ls -A)
        """;
    assertEquals(
        """
        jvm: a.bf
        jvm: alias
        jvm: link
        jvm: /dev/null
        jvm: -
        jvm: missing/a
        jvm: a.bf
        755
        a.bf alias bin link old
        """,
        shell.run(MOCK_JAVA + script));
  }

  @Test
  void aFullHeapAndAFileSizeLimitAreLeftToTheJvm() throws Exception {
    String script =
        """
        yes ',[>+<-]>.' | head -n 100000 >big.bf
        { printf ,; yes '[>,' | head -n 100000; yes '.<]' | head -n 100000; } >deep.bf
        bf --target=elf deep.bf && ./deep && echo deep
        (ulimit -v 50000; echo input | bf big.bf)
        (ulimit -v 12000; echo input | bf -e ,.)
        (ulimit -f 1; echo input | bf big.bf) | cat
        """;
    assertEquals(
        "deep\njvm: big.bf input\njvm: ,. input\njvm: big.bf input\n",
        shell.run(MOCK_JAVA + script));
  }

  @Test
  void aFaultIsLeftToTheJvm() throws Exception {
    String script =
        """
        mkfifo pipe; bf - <pipe & exec 5>pipe
        has_begun() { ls -l /proc/$!/fd | grep -q memfd:input; }
        await has_begun; kill -SEGV $!
        await eval '! has_begun'; echo input >&5; exec 5>&-; wait
        """;
    assertEquals("jvm: - input\n", shell.run(MOCK_JAVA + script));
  }

  @Test
  void anotherProcessorsExecutableIsPassedOver() throws Exception {
    String script =
        """
        mkdir other; cp -R "$DIST/bin" "$DIST/lib" "$DIST/libexec" other
        mv other/libexec/bf-linux-x86_64 other/libexec/bf-linux-aarch64
        other/bin/bf -e +
        """;
    assertEquals("jvm: +\n", shell.run(MOCK_JAVA + script));
  }
}
