package dev.bf.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.bf.chain.Executable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.opentest4j.AssertionFailedError;

/** Starts programs and talks to them, for the tests of rules about processes. */
final class Watched {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private Watched() {}

  /**
   * Gives a test a program to start, and names the rule in any failure. Closing the program kills
   * its processes, and so ends blocked reads.
   */
  static void check(String rule, Executable program, ThrowingConsumer<Executable> test)
      throws IOException {
    try (program) {
      assertTimeoutPreemptively(PATIENCE, () -> test.accept(program), "waiting for the program");
    } catch (AssertionError e) {
      throw new AssertionFailedError("broken rule: " + rule + " (" + e.getMessage() + ")", e);
    }
  }

  /** Starts a program, through the command whose words are given, if any. */
  static Process start(Executable program, String... launcher) throws IOException {
    List<String> command = new ArrayList<>(List.of(launcher));
    command.addAll(program.command());
    return program.workspace().start(new ProcessBuilder(command));
  }

  static Process startOnTerminal(Executable program) throws IOException {
    String line =
        program.command().stream()
            .map(word -> "'" + word.replace("'", "'\\''") + "'")
            .collect(joining(" "));
    return program.workspace().start(new ProcessBuilder("script", "-qfc", line, "/dev/null"));
  }

  static void send(Process process, byte... bytes) throws IOException {
    process.getOutputStream().write(bytes);
    process.getOutputStream().flush();
  }

  static void signal(ProcessHandle process, String name) throws IOException, InterruptedException {
    String kill = "kill -s " + name + " " + process.pid();
    assertEquals(0, new ProcessBuilder("/bin/sh", "-c", kill).start().waitFor(), kill);
  }

  static String errors(Process process) throws IOException {
    return new String(process.getErrorStream().readAllBytes(), UTF_8);
  }
}
