package dev.bf.api;

import dev.bf.ir.Execution;
import dev.bf.ir.Span;
import dev.bf.ir.Tape;
import dev.bf.jvm.JvmHost;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** A running program's view of the world: buffered streams, limits and cancellation. */
final class RunContext implements JvmHost {
  private static final int BUFFER_BYTES = 1 << 14;

  private final InputStream in;
  private final OutputStream out;
  private final RunOptions options;
  private final CpuClock cpu;
  private final int flushAt;
  private final boolean unbuffered;
  private final CountDownLatch cancellation = new CountDownLatch(1);

  private final byte[] input = new byte[BUFFER_BYTES];
  private int inputAt;
  private int inputEnd;

  private final byte[] output = new byte[BUFFER_BYTES];
  private int pending;
  private int room;
  private long written;
  private boolean unflushed;
  private long generatingNanos;

  private volatile @Nullable StopReason cancelled;
  private volatile Activity activity = Activity.COMPUTING;

  RunContext(InputStream in, OutputStream out, RunOptions options, boolean inProcess) {
    this.in = in;
    this.out = out;
    this.options = options;
    cpu = new CpuClock(inProcess && (options.timed() || options.limits().limitsCpu()));
    flushAt = options.flushing() == RunOptions.Flushing.EACH_LINE ? '\n' : -1;
    unbuffered = options.flushing() == RunOptions.Flushing.EACH_BYTE;
  }

  Limits limits() {
    return options.limits();
  }

  RunOptions.Flushing flushing() {
    return options.flushing();
  }

  /** The worker's processor time, which stays zero if the program runs in another process. */
  CpuClock cpu() {
    return cpu;
  }

  @Override
  public void generating(boolean begins) {
    if (begins) {
      cpu.stop();
      generatingNanos -= System.nanoTime();
    } else {
      generatingNanos += System.nanoTime();
      cpu.start();
    }
  }

  /** The time on the clock that has gone into generating code. */
  long generatingNanos() {
    return generatingNanos;
  }

  /** The bytes handed to the output stream. */
  long written() {
    return written;
  }

  @Override
  public int read() {
    while (inputAt == inputEnd) {
      fill();
    }
    return inputEnd < 0 ? END : input[inputAt++] & 0xFF;
  }

  /** The next bytes of input, for an engine that has its own buffer; none at the end. */
  byte[] readSome() {
    do {
      fill();
    } while (inputEnd == 0);
    return Arrays.copyOf(input, Math.max(0, inputEnd));
  }

  private void fill() {
    flush();
    activity = Activity.READING;
    try {
      poll();
      inputAt = 0;
      inputEnd = in.read(input);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      activity = Activity.COMPUTING;
    }
    poll();
  }

  @Override
  public void write(int value) {
    if (pending == room) {
      makeRoom();
    }
    output[pending++] = (byte) value;
    if (value == flushAt || unbuffered) {
      handOver(!unbuffered);
      poll();
    }
  }

  private void makeRoom() {
    handOver(!unbuffered);
    poll();
    room = (int) Math.min(BUFFER_BYTES, limits().output() - written);
    if (room == 0) {
      throw new Halt(StopReason.OUTPUT_LIMIT);
    }
  }

  /** Passes on output that an engine has buffered and limited itself. */
  void writeAll(byte[] bytes) {
    handOver(bytes, bytes.length, !unbuffered);
  }

  void flush() {
    handOver(true);
  }

  private void handOver(boolean flush) {
    handOver(output, pending, flush);
  }

  private void handOver(byte[] bytes, int count, boolean flush) {
    if (count == 0 && !(flush && unflushed)) {
      return;
    }
    unflushed = !flush;
    pending = 0;
    room = 0;
    written += count;
    activity = Activity.REPORTING;
    try {
      out.write(bytes, 0, count);
      if (flush) {
        out.flush();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      activity = Activity.COMPUTING;
    }
  }

  @Override
  public void probe(Span span, int pointer, Tape tape) {
    ProbeListener listener = options.probes();
    if (listener == null) {
      return;
    }
    flush();
    poll();
    activity = Activity.REPORTING;
    try {
      listener.probe(span, pointer, tape);
    } finally {
      activity = Activity.COMPUTING;
    }
    poll();
  }

  @Override
  public Halt halt(Execution.Stop reason) {
    if (reason == Execution.Stop.HANG) {
      return hang();
    }
    poll();
    return new Halt(
        reason == Execution.Stop.OUT_OF_STEPS ? StopReason.STEP_LIMIT : StopReason.TAPE_EXHAUSTED);
  }

  /** Stands for an endless loop: it uses up the steps or the processor time, or else sleeps. */
  Halt hang() {
    flush();
    if (limits().limitsSteps()) {
      return new Halt(StopReason.STEP_LIMIT);
    }
    if (limits().limitsCpu()) {
      return new Halt(StopReason.CPU_LIMIT);
    }
    try {
      cancellation.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    poll();
    return new Halt(StopReason.INTERRUPTED);
  }

  /** Halts the run if it has been cancelled. */
  @Override
  public void poll() {
    StopReason reason = cancelled;
    if (reason != null) {
      throw new Halt(reason);
    }
  }

  /** Asks the run to stop. Another thread calls this. */
  void cancel(StopReason reason) {
    cancelled = reason;
    cancellation.countDown();
  }

  Activity activity() {
    return activity;
  }

  /** What the worker is doing. In the host's code, which may block, it has no output pending. */
  enum Activity {
    COMPUTING,
    READING,
    REPORTING
  }
}
