package dev.bf.api;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeoutException;

/** Limits the time of work other than a run, such as reading a source or compiling it. */
public final class Deadline {
  private Deadline() {}

  /** Does work on a daemon thread, which is interrupted if the caller stops waiting for it. */
  public static <T> T within(Duration limit, Work<T> work)
      throws IOException, TimeoutException, InterruptedException {
    try {
      return Workers.finishWithin(limit, work::call);
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    }
  }

  /** Work that gives a result. */
  @FunctionalInterface
  public interface Work<T> {
    /** Does it. */
    T call() throws IOException;
  }
}
