package dev.bf.api;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;

/** The library's threads, which keep neither the JVM nor a caller's thread-local values alive. */
final class Workers implements ThreadFactory {
  /** What a worker needs beside the program's calls: for streams, and to generate code. */
  private static final long SPARE_STACK = 2 << 20;

  private static final long POOLED_STACK = 2 * SPARE_STACK;
  private static final long IDLE_SECONDS = 5;

  private static final Executor POOL =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          IDLE_SECONDS,
          SECONDS,
          new SynchronousQueue<>(),
          new Workers(POOLED_STACK));

  private final long stackBytes;

  private Workers(long stackBytes) {
    this.stackBytes = stackBytes;
  }

  /** Starts work on a thread that has room for a program's calls. */
  static <T> FutureTask<T> start(Callable<T> work, long programStack) {
    FutureTask<T> task = new FutureTask<>(work);
    if (programStack + SPARE_STACK <= POOLED_STACK) {
      POOL.execute(task);
    } else {
      new Workers(programStack + SPARE_STACK).newThread(task).start();
    }
    return task;
  }

  /** The result of some work. If the caller stops waiting for it, the worker is interrupted. */
  static <T> T finishWithin(Duration limit, Callable<T> work)
      throws TimeoutException, InterruptedException {
    FutureTask<T> task = start(work, 0);
    try {
      return task.get(NANOSECONDS.convert(limit), NANOSECONDS);
    } catch (ExecutionException e) {
      throw rethrow(e);
    } finally {
      task.cancel(true);
    }
  }

  /** Throws what a worker threw. */
  static RuntimeException rethrow(ExecutionException failure) {
    Throwables.throwIfUnchecked(Objects.requireNonNull(failure.getCause()));
    return failure.getCause() instanceof IOException checked
        ? new UncheckedIOException(checked)
        : new IllegalStateException(failure);
  }

  @Override
  public Thread newThread(Runnable work) {
    Thread thread = new Thread(null, work, "brainfuck", stackBytes, false);
    thread.setDaemon(true);
    return thread;
  }
}
