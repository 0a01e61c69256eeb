package dev.bf.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bf.api.OutputFile;
import dev.bf.api.RunResult;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What {@code --stats} writes. */
record RunStats(
    String stop,
    @Nullable String stoppedIn,
    long steps,
    double compileSeconds,
    double wallSeconds,
    double cpuSeconds,
    long outputBytes,
    long tapeCells) {
  static RunStats of(RunResult result, @Nullable String place, long optimizingNanos) {
    return new RunStats(
        result.stop().label(),
        place,
        result.steps(),
        rounded(optimizingNanos / 1e9 + result.compileSeconds()),
        rounded(result.wallSeconds()),
        rounded(result.cpuSeconds()),
        result.outputBytes(),
        result.tapeCells());
  }

  /** To milliseconds, so that no number gets an exponent. */
  private static double rounded(double seconds) {
    return Math.round(seconds * 1000) / 1000.0;
  }

  /** Writes to a file, or to standard error for {@code -}. */
  void write(String file, StandardStreams io) throws IOException {
    String text = Json.of(this);
    if (file.equals(SourceOptions.STANDARD_STREAM)) {
      io.err().println(text);
    } else {
      OutputFile.write(Path.of(file), false, out -> out.write((text + "\n").getBytes(UTF_8)));
    }
  }
}
