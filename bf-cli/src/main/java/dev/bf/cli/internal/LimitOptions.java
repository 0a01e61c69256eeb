package dev.bf.cli.internal;

import dev.bf.api.Deadline;
import dev.bf.api.Limits;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The limits on a run. */
final class LimitOptions {
  // Reading and compiling each get as long as the run, but enough for a cold JVM on a busy machine.
  private static final int LEAST_READING_SECONDS = 2;
  private static final int LEAST_COMPILING_SECONDS = 10;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "Stop the program after this long. Fractions are allowed.")
  @Nullable Double seconds;

  @Option(
      names = "--max-steps",
      paramLabel = "N",
      description = "Stop it after this many loop iterations, of those left after optimising.")
  @Nullable Long steps;

  @Option(
      names = "--max-output",
      paramLabel = "BYTES",
      description = "Stop it if it writes more than this.")
  @Nullable Long bytes;

  boolean any() {
    return seconds != null || steps != null || bytes != null;
  }

  Limits limits() {
    Limits limits = Limits.NONE;
    if (seconds != null) {
      limits = limits.withTime(timeout(seconds));
    }
    if (steps != null) {
      limits = limits.withSteps(notNegative("--max-steps", steps));
    }
    if (bytes != null) {
      limits = limits.withOutput(notNegative("--max-output", bytes));
    }
    return limits;
  }

  <T> T readInTime(Deadline.Work<T> reading) throws IOException, InterruptedException {
    return inTime("reading the source", LEAST_READING_SECONDS, reading);
  }

  <T> T compileInTime(Deadline.Work<T> compiling) throws IOException, InterruptedException {
    return inTime("compiling", LEAST_COMPILING_SECONDS, compiling);
  }

  private <T> T inTime(String activity, int leastSeconds, Deadline.Work<T> step)
      throws IOException, InterruptedException {
    if (seconds == null) {
      return step.call();
    }
    try {
      return Deadline.within(timeout(Math.max(seconds, leastSeconds)), step);
    } catch (TimeoutException e) {
      throw CommandException.tooSlow(activity);
    }
  }

  static Duration timeout(double seconds) {
    return duration("--timeout", seconds);
  }

  static Duration duration(String option, double seconds) {
    if (Double.isNaN(seconds) || seconds <= 0) {
      throw CommandException.usage(option + " must be more than zero seconds");
    }
    return Duration.ofNanos((long) Math.ceil(seconds * 1e9));
  }

  private static long notNegative(String option, long value) {
    if (value < 0) {
      throw CommandException.usage(option + " cannot be negative");
    }
    return value;
  }
}
