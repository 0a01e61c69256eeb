package dev.bf.cli.internal;

import static dev.bf.cli.internal.Result.run;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.api.Brainfuck;
import dev.bf.ir.Source;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sources that arrive damaged, misnamed or not at all. */
class SavedSourceTest {
  @ParameterizedTest
  @ValueSource(strings = {">—.", "> – <", ">−− take two", ">\uFFFD.", "+…", ">x–<", "+ –\nnext"})
  void aLookalikeAmongCommandsIsWarnedOfOnce(String code) {
    int column = code.replaceAll("[^ -~].*\\n?.*", "").length() + 1;
    for (String command : List.of("-", "--bang -", "--target=c - -o -", "check -")) {
      Result result = run(code, command.split(" ", -1));
      String messages = command.startsWith("check") ? result.out() + result.err() : result.err();
      assertEquals(0, result.status());
      assertTrue(messages.startsWith("<stdin>:1:" + column + ": warning: this "), messages);
      assertEquals(3, messages.lines().count(), messages);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "+ one—two >",
        "+++ — add three",
        "+++—add three",
        "cells 1–9 >",
        "+\n— a note\n>",
        "Title\n————\n+",
        "[so, — and on….]"
      })
  void aDashInProseIsNot(String code) {
    assertEquals(new Result(0, "", ""), run(code, "-"));
  }

  @Test
  void aColourCodeIsNamedAsTheCause() {
    assertTrue(run("\033[32m+.\033[0m", "-").err().contains("colour code"));
  }

  @Test
  void aBinaryFileIsOneLine() {
    Result refused = run("\177ELF\0]]]—]", "-");
    assertEquals(1, refused.status());
    assertTrue(refused.err().matches("<stdin>: error: this file is not text.*\\R"), refused.err());
    Result balanced = run("\0+.", "-");
    assertEquals("\1", balanced.out());
    assertTrue(balanced.err().startsWith("<stdin>: warning: this file is not text"));
  }

  @Test
  void atMostTwentyErrorsAreShown() {
    List<String> errors =
        run("]".repeat(100), "-").err().lines().filter(line -> line.contains("error")).toList();
    assertEquals(20, errors.size());
    assertEquals("<stdin>: error: 81 more brackets are unmatched", errors.get(19));
  }

  @Test
  void anExecutableDoesNotTakeTheNameOfTheSourceWithoutTxt() {
    assertEquals("a", Brainfuck.create().outputName(new Source("a.bf.txt", ""), "elf"));
  }

  @Test
  @Timeout(60)
  void theTimeLimitSaysWhatWasTooSlow() throws IOException {
    run("+[]", "--timeout=0.1", "-").assertFailed(3, "time limit reached while running");
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    try (PipedInputStream silent = new PipedInputStream(new PipedOutputStream())) {
      StandardStreams io =
          new StandardStreams(silent, OutputStream.nullOutputStream(), new PrintStream(err));
      new Result(Cli.run(io, "--timeout=0.1", "-"), "", err.toString(StandardCharsets.UTF_8))
          .assertFailed(3, "time limit reached while reading the source");
    }
  }
}
