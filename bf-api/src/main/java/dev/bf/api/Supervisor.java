package dev.bf.api;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;

/**
 * Runs a task on a worker thread, while the calling thread watches the clock and its own interrupt.
 * A worker that is stuck in one of the host's streams is interrupted and left behind.
 */
final class Supervisor implements Callable<StopReason> {
  private static final long LOOK_MILLIS = 10;

  /** How long a stopped run waits for the output stream to take its last bytes. */
  private static final long WRITE_GRACE_MILLIS = 500;

  private final RunContext run;
  private final PreparedProgram.Task task;

  private Supervisor(RunContext run, PreparedProgram.Task task) {
    this.run = run;
    this.task = task;
  }

  static StopReason supervise(RunContext run, PreparedProgram.Task task, long stackBytes)
      throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      return StopReason.INTERRUPTED;
    }
    Supervisor supervisor = new Supervisor(run, task);
    FutureTask<StopReason> work = Workers.start(supervisor, stackBytes);
    try {
      return supervisor.await(work);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof UncheckedIOException failure) {
        throw failure.getCause();
      }
      throw Workers.rethrow(e);
    }
  }

  @Override
  public StopReason call() {
    try {
      task.execute();
      return StopReason.FINISHED;
    } catch (Halt halt) {
      return halt.reason();
    } finally {
      run.flush();
    }
  }

  private StopReason await(FutureTask<StopReason> work) throws ExecutionException {
    try {
      return work.get(run.limits().time().toNanos(), NANOSECONDS);
    } catch (TimeoutException e) {
      return stop(work, StopReason.TIME_LIMIT);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return stop(work, StopReason.INTERRUPTED);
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
          reportingMillis += run.activity() == RunContext.Activity.REPORTING ? LOOK_MILLIS : 0;
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
      work.cancel(true);
      return reason;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
