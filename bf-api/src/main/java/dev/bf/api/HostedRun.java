package dev.bf.api;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.bf.ir.Span;
import dev.bf.spi.HostedBackend;
import dev.bf.spi.HostedBackend.Ending;
import dev.bf.spi.HostedBackend.Finding;
import dev.bf.spi.HostedBackend.Setting;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** One run of a {@linkplain HostedBackend hosted} executable, whose messages the worker serves. */
final class HostedRun implements PreparedProgram.Task {
  /** A process that was asked to stop and has not by then is suspended, or as good as. */
  private static final long PATIENCE_NANOS = SECONDS.toNanos(5);

  private static final long MICROS = 1_000_000;

  private final HostedProgram program;
  private final RunContext run;

  private @Nullable Process process;
  private @Nullable Long askedAt;
  private @Nullable ByteBuffer findings;

  HostedRun(HostedProgram program, RunContext run) {
    this.program = program;
    this.run = run;
  }

  @Override
  public void execute() {
    // The child is killed if the thread that started it ends, and this one outlasts the run.
    Process child = ChildProcess.start(program.executable(), Redirect.PIPE, Redirect.PIPE);
    if (child == null) {
      throw new ConfigurationException("the native engine needs a TMPDIR that allows execution");
    }
    synchronized (this) {
      process = child;
    }
    boolean began = receive(child.getInputStream()) != null;
    run.poll();
    if (!began) {
      throw new ConfigurationException("the native engine has no room for the tape");
    }
    send(child.getOutputStream(), settings());
    byte[] message;
    while ((message = receive(child.getInputStream())) != null) {
      if (message.length > 0) {
        run.writeAll(message);
      } else {
        send(child.getOutputStream(), run.readSome());
      }
    }
    StopReason stop = stopReason();
    if (stop != StopReason.FINISHED) {
      throw new Halt(stop);
    }
  }

  private byte[] settings() {
    Limits limits = run.limits();
    long micros = limits.limitsCpu() ? limits.cpu().toNanos() / 1000 + 1 : 0;
    int flushAt =
        switch (run.flushing()) {
          case WHEN_FULL -> -1;
          case EACH_LINE -> '\n';
          case EACH_BYTE -> HostedBackend.EVERY_BYTE;
        };
    return words(Setting.values().length * Long.BYTES)
        .putLong(Setting.STEPS.position(), limits.steps())
        .putLong(Setting.OUTPUT.position(), limits.output())
        .putLong(Setting.FLUSH_AT.position(), flushAt)
        .putLong(Setting.CPU_SECONDS.position(), micros / MICROS)
        .putLong(Setting.CPU_MICROSECONDS.position(), micros % MICROS)
        .array();
  }

  private static ByteBuffer words(int bytes) {
    return ByteBuffer.allocate(bytes).order(LITTLE_ENDIAN);
  }

  /** The next message, or null if the child has gone. */
  private static byte @Nullable [] receive(InputStream in) {
    try {
      byte[] length = in.readNBytes(Long.BYTES);
      return length.length < Long.BYTES
          ? null
          : in.readNBytes(ByteBuffer.wrap(length).order(LITTLE_ENDIAN).getInt());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void send(OutputStream out, byte[] message) {
    try {
      out.write(words(Long.BYTES + message.length).putLong(message.length).put(message).array());
      out.flush();
    } catch (IOException e) {
      // The child has stopped, and its findings say why.
    }
  }

  private StopReason stopReason() {
    reap();
    if (stepsLeft() < 0) {
      return StopReason.STEP_LIMIT;
    }
    return switch (ending()) {
      case FINISHED -> StopReason.FINISHED;
      case HANG -> run.hang().reason();
      case OUT_OF_TAPE -> StopReason.TAPE_EXHAUSTED;
      case OUT_OF_STEPS -> StopReason.STEP_LIMIT;
      case OUT_OF_OUTPUT -> StopReason.OUTPUT_LIMIT;
      case OUT_OF_CPU -> StopReason.CPU_LIMIT;
      case TERMINATED -> {
        run.poll();
        throw new UncheckedIOException(new IOException("the program's process was killed"));
      }
    };
  }

  /** It signals through the handle, since {@link Process#destroy} would also close the pipes. */
  @Override
  public synchronized void alert() {
    if (process == null) {
      return;
    }
    if (askedAt == null) {
      askedAt = System.nanoTime();
      process.toHandle().destroy();
    } else if (System.nanoTime() - askedAt > PATIENCE_NANOS) {
      process.toHandle().destroyForcibly();
    }
  }

  /** Takes the child's findings, which are all zero if it has none, and sees that it is gone. */
  private synchronized void reap() {
    Process child = process;
    if (child == null || findings != null) {
      return;
    }
    findings = words(Finding.BYTES);
    try {
      InputStream report = child.getErrorStream();
      while (report.available() == 0 && child.isAlive()) {
        alert();
        Uninterruptibles.sleepUninterruptibly(1, MILLISECONDS);
      }
      findings.put(report.readNBytes(Finding.BYTES));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      ChildProcess.kill(child);
    }
  }

  private synchronized long found(Finding finding) {
    return findings == null ? 0 : findings.getLong(finding.position());
  }

  private Ending ending() {
    return Ending.values()[(int) found(Finding.ENDING)];
  }

  private long stepsLeft() {
    long stride = found(Finding.SCAN_STRIDE);
    return found(Finding.STEPS_LEFT)
        - (stride == 0 ? 0 : Math.abs(found(Finding.SCAN_DISTANCE)) / stride);
  }

  @Override
  public Aftermath finish(StackTraceElement[] stack) {
    reap();
    long cpu = SECONDS.toNanos(found(Finding.CPU_SECONDS)) + found(Finding.CPU_NANOSECONDS);
    if (cpu == 0) {
      return Aftermath.NONE;
    }
    long limit = run.limits().steps();
    boolean usesAll = ending() == Ending.HANG && run.limits().limitsSteps();
    int cell = program.machine().cellSize().bytes();
    return new Aftermath(
        usesAll ? limit : Math.max(0, limit - Math.max(0, stepsLeft())),
        cpu,
        Math.floorDiv(found(Finding.HIGHEST_BYTE), cell)
            - Math.floorDiv(found(Finding.LOWEST_BYTE), cell)
            + 1,
        new Span((int) found(Finding.LOOP_START), (int) found(Finding.LOOP_END)));
  }
}
