package dev.bf.chain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.condition.OS.WINDOWS;

import dev.bf.chain.ChainException.Reason;
import dev.bf.chain.Run.Ending;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;

@DisabledOnOs(WINDOWS)
class WorkspaceTest {
  private static final Duration LIMIT = Duration.ofMinutes(1);

  private final Workspace workspace = Workspace.create();

  WorkspaceTest() throws IOException {}

  @BeforeAll
  static void hasTheTools() {
    assumeTrue(
        Stream.of("sh", "cat", "sleep").allMatch(Tools::isInstalled), "needs sh, cat and sleep");
  }

  @AfterEach
  void close() throws IOException {
    workspace.close();
  }

  @Test
  void keepsOutputErrorsAndStatusApart() throws Exception {
    byte[] input = new byte[1 << 20];
    input[12_345] = -1;

    Run run = workspace.run(shell("cat; echo oops >&2; exit 7"), input, LIMIT);

    assertArrayEquals(input, run.output());
    assertEquals("exit status 7: oops", run.summary());
  }

  @Test
  @Timeout(60)
  void theTimeLimitKillsChildrenTooAndKeepsTheOutputSoFar() throws Exception {
    Run run = workspace.run(shell("sleep 600 & echo $!; wait"), new byte[0], Duration.ofSeconds(1));

    assertEquals(Ending.TIME_LIMIT, run.ending());
    long child = Long.parseLong(new String(run.output(), UTF_8).strip());
    // A dead process that nobody has reaped yet has no command.
    assertFalse(ProcessHandle.of(child).flatMap(it -> it.info().command()).isPresent());
  }

  @Test
  void endlessOutputIsCutOff() throws Exception {
    Run run = workspace.run(List.of("cat", "/dev/zero"), new byte[0], LIMIT);

    assertEquals(Ending.OUTPUT_LIMIT, run.ending());
  }

  @Test
  void aToolIsMissingOrFails() {
    assertEquals(Reason.MISSING_TOOL, failure(List.of("no-such-compiler")).reason());
    assertEquals("sh: exit status 1: bad", failure(shell("echo bad >&2; false")).getMessage());
  }

  @Test
  void closingEndsProcessesAndRemovesTheFolder() throws IOException {
    Process process = workspace.start(new ProcessBuilder("sleep", "600"));
    Files.writeString(workspace.folder().resolve("file"), "");

    workspace.close();

    assertFalse(process.isAlive());
    assertFalse(Files.exists(workspace.folder().getParent()));
  }

  private ChainException failure(List<String> command) {
    return assertThrows(ChainException.class, () -> workspace.runTool(command, LIMIT));
  }

  private static List<String> shell(String script) {
    return List.of("sh", "-c", script);
  }
}
