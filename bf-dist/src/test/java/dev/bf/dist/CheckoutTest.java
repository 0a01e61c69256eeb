package dev.bf.dist;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bf.testkit.Requirements;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** When {@code ./bf} builds. Scripts stand in for Maven and Java, so that this takes no time. */
@DisabledOnOs(OS.WINDOWS)
class CheckoutTest {
  /** The "jar" is a copy of the one source, and "Java" prints it and then its own input. */
  private static final String CHECKOUT =
      """
      mkdir -p 'a checkout/bf-dist/src/main' 'a checkout/bf-cli/src/main' bin
      cp "$CHECKOUT/bf" 'a checkout'
      cp -R "$CHECKOUT/bf-dist/src/main/sh" 'a checkout/bf-dist/src/main'
      touch 'a checkout/pom.xml' 'a checkout/bf-cli/pom.xml' builds
      code='a checkout/bf-cli/src/main/code'
      echo one >"$code"
      cat >bin/mvn <<'END'
      #!/bin/sh
      echo $$ >>../builds
      cat >/dev/null
      for argument; do case $argument in -Dbuild.root=*) lib=${argument#*=}/bf-cli/lib ;; esac; done
      grep broken bf-cli/src/main/code && exit 1
      grep -q endless bf-cli/src/main/code && exec sleep 60
      grep -q slow bf-cli/src/main/code && sleep 1
      mkdir -p "$lib" && cp bf-cli/src/main/code "$lib/bf-cli.jar"
      END
      cat >bin/java <<'END'
      #!/bin/sh
      case $* in *dev.bf.cli.Main*) ;; *) exit 1 ;; esac
      until [ "$1" = -cp ]; do shift; done
      cat "$2" -
      END
      chmod +x bin/*
      export BF_START=jvm JAVA_HOME="$PWD" PATH="$PWD/bin:$PATH"
      ln -s 'a checkout/bf' link
      count() { echo $(wc -l <builds) built; }
      """;

  private static Shell shell;

  @BeforeAll
  static void unpack(@TempDir Path root) throws Exception {
    shell = Shell.unpackInto(root);
  }

  @AfterAll
  static void clear() throws Exception {
    shell.clear();
  }

  @Test
  void buildsOnceAndLeavesStandardStreamsAlone() throws Exception {
    assertPrints(
        "one\ninput\none\n1 built\n1\n",
        """
        echo input | ./link - 2>err
        touch "$code"; ./link -; count
        grep -c building err
        """);
  }

  @Test
  void noticesAChangeThatKeepsTheSizeAndTime() throws Exception {
    assertPrints(
        "one\ntwo\n",
        """
        ./link - 2>/dev/null
        echo two >new; touch -r "$code" new; cp -p new "$code"
        ./link - 2>/dev/null
        """);
  }

  @Test
  void aFailedBuildRunsNoOldCode() throws Exception {
    assertPrints(
        "one\n1\nbroken\nbf: the build failed\n",
        """
        ./link - 2>/dev/null
        echo broken >"$code"
        ./link - 2>err; echo $?; tail -n2 err
        """);
  }

  @Test
  void firstRunsAtOnceShareOneBuild() throws Exception {
    assertPrints(
        "slow\nslow\nslow\n1 built\n",
        """
        echo slow >"$code"
        for run in 1 2 3; do ./link - 2>/dev/null & done
        wait; count
        """);
  }

  @Test
  void aSignalStopsTheBuild() throws Exception {
    assertPrints(
        "143\n",
        """
        echo endless >"$code"
        ./link - 2>/dev/null &
        await [ -s builds ]; kill $!; wait $!; echo $?
        kill -0 $(cat builds) 2>/dev/null && echo 'Maven is still running'
        ls 'a checkout/target/launcher'
        """);
  }

  @Test
  void buildsWhereThereAreNoSymbolicLinks() throws Exception {
    assertPrints(
        "one\n",
        """
        printf '#!/bin/sh\\nexit 1' >bin/ln; chmod +x bin/ln
        ./link - 2>/dev/null
        """);
  }

  @Test
  void theLockOfADeadBuildIsTakenOver() throws Exception {
    assertPrints(
        "one\n",
        """
        true & wait
        mkdir -p 'a checkout/target/launcher'; echo $! >'a checkout/target/launcher/lock'
        ./link - 2>/dev/null
        """);
  }

  @Test
  void theNativeStartIsBuiltOnceInTheBackground() throws Exception {
    Requirements.check(
        OS.LINUX.isCurrentOs() && Files.isExecutable(Path.of("/usr/bin/cc")), "cc on Linux");
    assertPrints(
        "one\none\nnative\n2 built\ntwo\n",
        """
        mv bin/mvn bin/mvn-jars
        cat >bin/mvn <<'END'
        #!/bin/sh
        case $* in *bf-start*) ;; *) exec mvn-jars "$@" ;; esac
        echo $$ >>../builds
        read -r go <../go
        start=target/launcher/native.work/bf-start/libexec/bf-linux-$(uname -m)
        echo 'echo native' >$start; chmod +x $start
        END
        chmod +x bin/mvn; mkfifo go; unset BF_START
        for run in 1 2; do ./link - 2>/dev/null | cat; done
        echo >go; await [ ! -e 'a checkout/target/launcher/native.pid' ]
        ./link -; count
        echo two >"$code"; ./link - 2>/dev/null
        echo >go; await [ ! -e 'a checkout/target/launcher/native.pid' ]
        """);
  }

  private static void assertPrints(String expected, String script) throws Exception {
    assertEquals(expected, shell.run(CHECKOUT + script));
  }
}
