package dev.bf.cli.internal;

import com.google.common.base.Throwables;
import dev.bf.api.Limits;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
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

  <T> T readInTime(Step<T> reading) throws IOException, InterruptedException {
    return inTime("reading the source", LEAST_READING_SECONDS, reading);
  }

  <T> T compileInTime(Step<T> compiling) throws IOException, InterruptedException {
    return inTime("compiling", LEAST_COMPILING_SECONDS, compiling);
  }

  private <T> T inTime(String activity, int leastSeconds, Step<T> step)
      throws IOException, InterruptedException {
    if (seconds == null) {
      return step.call();
    }
    Duration allowed = timeout(Math.max(seconds, leastSeconds));
    FutureTask<T> task = new FutureTask<>(step);
    Thread worker = new Thread(task, activity);
    worker.setDaemon(true);
    worker.start();
    try {
      return task.get(allowed.toNanos(), TimeUnit.NANOSECONDS);
    } catch (TimeoutException e) {
      throw CommandException.tooSlow(activity);
    } catch (ExecutionException e) {
      Throwable cause = Objects.requireNonNull(e.getCause());
      Throwables.throwIfInstanceOf(cause, IOException.class);
      Throwables.throwIfUnchecked(cause);
      throw new IllegalStateException(e);
    } finally {
      task.cancel(true);
    }
  }

  static Duration timeout(double seconds) {
    if (Double.isNaN(seconds) || seconds <= 0) {
      throw CommandException.usage("--timeout must be more than zero seconds");
    }
    return Duration.ofNanos((long) Math.ceil(seconds * 1e9));
  }

  private static long notNegative(String option, long value) {
    if (value < 0) {
      throw CommandException.usage(option + " cannot be negative");
    }
    return value;
  }

  /** Work that comes before the run. */
  interface Step<T> extends Callable<T> {
    @Override
    T call() throws IOException;
  }
}
