package dev.bf.api;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Runs a task on a worker thread, while the calling thread watches the clocks and its own
 * interrupt. A worker that is stuck in one of the host's streams is interrupted and left behind.
 */
final class Supervisor implements Callable<StopReason> {
  private static final long LOOK_MILLIS = 10;
  private static final long LEAST_CPU_WAIT_NANOS = 1_000_000;

  /** How long a stopped run waits for the output stream to take its last bytes. */
  private static final long WRITE_GRACE_MILLIS = 500;

  private final RunContext run;
  private final PreparedProgram.Task task;

  private volatile @Nullable Thread worker;

  /** Where the worker was when it was stopped. */
  private volatile StackTraceElement[] stack = {};

  Supervisor(RunContext run, PreparedProgram.Task task) {
    this.run = run;
    this.task = task;
  }

  StackTraceElement[] stack() {
    return stack;
  }

  StopReason supervise(long stackBytes) throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      return StopReason.INTERRUPTED;
    }
    FutureTask<StopReason> work = Workers.start(this, stackBytes);
    try {
      return await(work);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof UncheckedIOException failure) {
        throw failure.getCause();
      }
      throw Workers.rethrow(e);
    }
  }

  @Override
  public StopReason call() {
    worker = Thread.currentThread();
    run.cpu().start();
    try {
      task.execute();
      return StopReason.FINISHED;
    } catch (Halt halt) {
      stack = halt.getStackTrace();
      return halt.reason();
    } finally {
      run.cpu().stop();
      run.flush();
    }
  }

  /** A thread's processor time runs no faster than the clock, so a wait for the rest is safe. */
  private StopReason await(FutureTask<StopReason> work) throws ExecutionException {
    long start = System.nanoTime();
    while (true) {
      long time = run.limits().time().toNanos() - (System.nanoTime() - start);
      long cpu = run.limits().cpu().toNanos() - run.cpu().nanos();
      if (time < 0 || cpu < 0) {
        return stop(work, cpu < 0 ? StopReason.CPU_LIMIT : StopReason.TIME_LIMIT);
      }
      try {
        return work.get(Math.min(time, Math.max(cpu, LEAST_CPU_WAIT_NANOS)), NANOSECONDS);
      } catch (TimeoutException e) {
        // The next round tells which limit that was, if either.
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return stop(work, StopReason.INTERRUPTED);
      }
    }
  }

  private StopReason stop(FutureTask<StopReason> work, StopReason reason)
      throws ExecutionException {
    run.cancel(reason);
    task.alert();
    boolean interrupted = Thread.interrupted();
    long reportingMillis = 0;
    try {
      while (run.activity() != RunContext.Activity.READING
          && reportingMillis < WRITE_GRACE_MILLIS) {
        try {
          return work.get(LOOK_MILLIS, MILLISECONDS);
        } catch (TimeoutException e) {
          task.alert();
          reportingMillis += run.activity() == RunContext.Activity.REPORTING ? LOOK_MILLIS : 0;
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
      stack = Objects.requireNonNull(worker).getStackTrace();
      work.cancel(true);
      return reason;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
