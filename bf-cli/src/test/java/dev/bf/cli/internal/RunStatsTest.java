package dev.bf.cli.internal;

import static dev.bf.cli.internal.Result.run;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunStatsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"auto", "jvm", "interpreter"})
  void reportsAStoppedRun(String engine) throws IOException {
    Path file = folder.resolve("stats.json");
    Result result =
        run("abcd", "--engine=" + engine, "--max-output=2", "--stats=" + file, "-e", ",\n [.>,]");
    assertEquals(
        List.of("<code>:2:2: stopped in this loop", "bf: output limit reached; raise --max-output"),
        result.err().lines().toList());
    RunStats stats = new Gson().fromJson(Files.readString(file), RunStats.class);
    assertEquals(
        List.of("output limit", "<code>:2:2", 3L, 2L, 3L),
        List.of(
            stats.stop(),
            stats.stoppedIn(),
            stats.steps(),
            stats.outputBytes(),
            stats.tapeCells()));
  }

  @Test
  void aDashIsStandardError() {
    Result result = run("a", "--stats=-", "-e", ",[.[-]]");
    assertEquals(List.of(0, "a"), List.of(result.status(), result.out()));
    assertEquals("finished", new Gson().fromJson(result.err(), RunStats.class).stop());
  }

  @Test
  void theSourceIsNotOverwritten() throws IOException {
    Path source = Files.writeString(folder.resolve("a.bf"), "+.");
    assertEquals(1, run("", "--stats=" + source, source.toString()).status());
    assertEquals("+.", Files.readString(source));
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "jvm", "interpreter"})
  void debuggingShowsTheTapeAtTheStop(String engine) {
    Result result =
        run("", "--engine=" + engine, "--debug", "--max-steps=2", "-O0", "-e", "+[>++]");
    String tape = "<code>:1:2: pointer 2, cells -6 to 10: 0 0 0 0 0 0 1 2 [2] 0 0 0 0 0 0 0 0";
    assertEquals(
        List.of(tape, "<code>:1:2: stopped in this loop"), result.err().lines().limit(2).toList());
    assertTrue(result.err().contains("step limit"));
  }
}
