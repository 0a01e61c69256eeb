package dev.bf.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;

/** What a command line did when it ran in this process. */
record Result(int status, String out, String err) {
  static Result run(String input, String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    StandardStreams io =
        new StandardStreams(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            out,
            new PrintStream(err, true, UTF_8));
    return new Result(Cli.run(io, args), out.toString(UTF_8), err.toString(UTF_8));
  }

  void assertFailed(int expected, String words) {
    assertEquals(expected, status, err);
    // Only a stopped run has a line before its message.
    String last =
        status == 3 ? err.replaceFirst("^.*:\\d+:\\d+: stopped in this loop\\R", "") : err;
    assertEquals(1, last.lines().count(), err);
    assertTrue(last.startsWith("bf: ") && last.contains(words), err);
    assertFalse(err.contains("Exception"), err);
  }
}
