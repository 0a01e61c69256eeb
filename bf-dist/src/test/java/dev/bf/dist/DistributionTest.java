package dev.bf.dist;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bf.chain.Tools;
import dev.bf.testkit.Requirements;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The unpacked archive, used from a shell as a user would. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class DistributionTest {
  private static Shell shell;

  @BeforeAll
  static void unpack(@TempDir Path root) throws Exception {
    shell = Shell.unpackInto(root);
    assertEquals("A", shell.run("chmod -R a-w \"$DIST\"; printf A | BF_START=jvm bf -e ',[.[-]]'"));
  }

  @AfterAll
  static void clear() throws Exception {
    shell.clear();
  }

  @Test
  void holdsWhatTheManualLists() throws Exception {
    String script =
        """
        cd "$DIST"
        for file in bin/bf.cmd bin/bf.ps1 share/man/man1/bf.1 share/bash-completion/completions/bf \\
            share/playground/index.html share/examples/hello.bf share/doc/bf/LICENSE \\
            share/doc/bf/docs/install.md; do
          [ -s $file ] || echo "no $file"
        done
        find . -newer "$ARCHIVE" -type f
        """;
    assertEquals("", shell.run(script));
    assertTrue(shell.run("bf --version").matches("bf \\d.*\n"));
  }

  @Test
  void theManualsLinksLeadToFiles() throws Exception {
    String script =
        """
        cd "$DIST/share/doc/bf"
        for page in *.md docs/*.md; do
          for link in $(grep -oE '[]][(][A-Za-z.][A-Za-z0-9./-]*[#)]' $page | tr -d ']()#'); do
            [ -e "$(dirname $page)/$link" ] || echo "$page: $link"
          done
        done
        """;
    assertEquals("", shell.run(script));
  }

  @Test
  void aPlainRunInTheJvmComesFromTheArchiveAndLoadsNoLargeLibrary() throws Exception {
    // From JDK 24 an archive's classes are all loaded, so what is needed shows only without it.
    String script =
        """
        run() { printf A | BF_START=jvm BF_JAVA_OPTS="-Xlog:class+load:file=$*" bf --eof=zero -e ',[.,]'; }
        run shared; run needed -Xshare:off
        grep -E ' (picocli|org.objectweb|com.github.mustachejava|com.google.gson)' needed
        grep -o 'dev.bf.cli.Main source: .*' shared
        """;
    assertEquals("AAdev.bf.cli.Main source: shared objects file\n", shell.run(script));
  }

  @Test
  void aDamagedArchiveIsMadeAgain() throws Exception {
    String script =
        """
        archive=$(echo "$HOME"/.cache/bf/*/classes.jsa)
        chmod u+w "$archive"; yes | head -c 3000000 | dd of="$archive" bs=4096 seek=9 conv=notrunc 2>err
        printf A | BF_START=jvm BF_JAVA_OPTS=-Xshare:on bf -e ,.
        """;
    assertEquals("A", shell.run(script));
  }

  @Test
  void anArchiveIsMadeAgainWhenAShimStartsAnotherJava() throws Exception {
    String script =
        """
        archive=$(echo "$HOME"/.cache/bf/*/classes.jsa)
        export BF_START=jvm
        BF_JAVA_OPTS=-Djava.home=$JAVA_HOME/. bf -e ''; [ -e "$archive" ] || echo dropped
        bf -e ''; [ -s "$archive" ] && echo made
        """;
    assertEquals("dropped\nmade\n", shell.run(script));
  }

  @ParameterizedTest
  @ValueSource(ints = {2_000_000, 3_000_000, 5_000_000})
  void runsInALimitedAddressSpace(int kibibytes) throws Exception {
    String script =
        """
        printf A | bf -e ',[.[-]]'; printf B | bf --engine=jvm -e ',[.[-]]'; ls
        """;
    assertEquals("AB", shell.run("ulimit -v " + kibibytes + "; " + script));
  }

  @Test
  void powerShellPassesCodeInputAndStatusAsTheyAre() throws Exception {
    assumeTrue(Tools.isInstalled("pwsh"), "this test needs pwsh, which Debian does not package");
    String script =
        """
        cat >test.ps1 <<'END'
        'A' | & "$env:DIST/bin/bf.ps1" --cell-size=16 -e ',>+<.>[<+>-]<. & "x" %PATH% *'
        & "$env:DIST/bin/bf.ps1" --max-steps=1 -e '+[]' 2>$null
        $LASTEXITCODE
        END
        POWERSHELL_TELEMETRY_OPTOUT=1 POWERSHELL_UPDATECHECK=Off DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 \\
          pwsh -NoProfile -File test.ps1 | tr -d '\\n'
        """;
    assertEquals("AB3", shell.run(script));
  }

  @Test
  void worksThroughLinksWithAnyNameInTheCLocale() throws Exception {
    String script =
        """
        ln -s "$DIST/bin/bf" first; ln -s first second
        echo ',[.[-]]' >'é 世界 *.bf'
        printf A | LC_ALL=C ./second 'é 世界 *.bf'
        LANG=xx_XX.UTF-8 ./second --target=elf 'é 世界 *.bf' && printf B | './é 世界 *'
        """;
    assertEquals("AB", shell.run(script));
  }

  @ParameterizedTest
  @ValueSource(strings = {"bf", "BF_START=jvm bf", "bf --engine=jvm", "bf --bang"})
  void aKilledRunLeavesNothing(String command) throws Exception {
    // The pipe ends only when every process that could write to it has.
    String script =
        """
        mkdir tmp; mkfifo pipe; echo A >in
        { cat pipe >out; echo ended >ended; } &
        TMPDIR=$PWD/tmp COMMAND -e ',.[]' <in >pipe &
        await [ -s out ]; sleep 1
        kill -KILL $!
        await cat ended
        find tmp "$HOME" -name 'run.*' -o -name 'bf-*' ! -name '*.jar'
        """;
    assertEquals("ended\n", shell.run(script.replace("COMMAND", command)));
  }

  @Test
  void aRunKilledWhileCompilingLeavesNoJvm() throws Exception {
    String script =
        """
        mkfifo source.bf pipe
        { cat pipe; echo ended >ended; } &
        bf source.bf >pipe &
        exec 5>source.bf
        kill -KILL $!
        await cat ended
        """;
    assertEquals("ended\n", shell.run(script));
  }

  @ParameterizedTest
  @CsvSource({"native, native", "jvm, native", "jvm, jvm"})
  void statusesAreAsDocumented(String start, String engine) throws Exception {
    String script =
        """
        { bf --engine=ENGINE -e '+[.]'; echo $? >status; } | head -c1 >/dev/null; cat status
        bf --engine=ENGINE -e +. >/dev/full 2>err; echo $? $(wc -l <err)
        bf --engine=ENGINE --tape-size=9 -e '+[>+]' 2>err; echo $? $(grep -o 'tape exhausted' err)
        bf --engine=ENGINE -e '+,[.[-]]' <&- | od -An -tu1 | tr -d ' '
        """;
    assertEquals(
        "141\n1 1\n3 tape exhausted\n1\n",
        shell.run("export BF_START=" + start + "\n" + script.replace("ENGINE", engine)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"bf", "env BF_START=jvm bf", "bf --engine=jvm"})
  void aTerminalGetsEachLineAtOnce(String command) throws Exception {
    Requirements.tool("script");
    String script =
        """
        echo ',.>++++++++++.[>,<]' >line.bf
        script -qfc 'exec COMMAND --eof=minus-one line.bf </dev/null' out >/dev/null 2>&1 &
        await grep -qa "$(printf '\\377')" out && echo seen
        kill $! 2>/dev/null; wait
        """;
    assertEquals("seen\n", shell.run(script.replace("COMMAND", command)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"native", "jvm"})
  void aSourceOnStandardInputLeavesNothingToRead(String start) throws Exception {
    String script =
        """
        echo '-[>+<---]>,.' >a.bf
        cat a.bf | bf -; { bf -; cat; } <a.bf
        { echo '[ ['; cat a.bf; echo ]; } | { read -r line; bf -; } 2>&1 | grep -o '<stdin>:2:1'
        """;
    assertEquals("UU<stdin>:2:1\n", shell.run("export BF_START=" + start + "\n" + script));
  }

  @Test
  void outputToADescriptorIsWrittenInPlace() throws Exception {
    String script =
        """
        echo first >log
        bf --target=c -e + -o /dev/stdout >>log; head -n1 log; grep -c 'int main' log
        bf --target=c -e + -o /dev/full
        echo + >a.bf; bf --target=c - -o a.bf <a.bf
        """;
    assertEquals(
        """
        first
        1
        bf: cannot write /dev/full: No space left on device
        bf: cannot write a.bf: it would overwrite the source /dev/stdin
        """,
        shell.run(script));
  }

  @Test
  void runningOutOfHeapIsOneLine() throws Exception {
    String output =
        shell.run(
            "yes ,. | head -c 9000000 >big.bf; BF_START=jvm BF_JAVA_OPTS=-Xmx32m bf big.bf; echo $?");
    assertTrue(output.matches("bf: out of memory .*BF_JAVA_OPTS=-Xmx4g\n1\n"), output);
  }

  @Test
  void anOldOrMissingJavaIsOneLine() throws Exception {
    String script =
        """
        JAVA_HOME=. bf --version
        mkdir bin; printf '#!/bin/sh\\necho openjdk version \\\\"11.0.2\\\\"' >bin/java; chmod +x bin/java
        JAVA_HOME=. bf --version
        """;
    assertEquals(
        """
        bf: JAVA_HOME is ., which has no bin/java
        bf: Java 17 or newer is needed, and ./bin/java is older
        """,
        shell.run(script));
  }
}
