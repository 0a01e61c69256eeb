package dev.bf.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bf.ir.Span;
import java.util.List;
import java.util.Optional;

/** How a run ended, and what it had done by then. */
public final class RunResult {
  private static final double NANOS = 1e9;

  /** The result of a run that was interrupted before its program was compiled. */
  static final RunResult UNSTARTED =
      new RunResult(StopReason.INTERRUPTED, Aftermath.NONE, 0, 0, 0, new byte[0], List.of());

  private final StopReason stop;
  private final Aftermath aftermath;
  private final long compileNanos;
  private final long wallNanos;
  private final long outputBytes;
  private final byte[] output;
  private final List<LoopCount> loops;

  RunResult(
      StopReason stop,
      Aftermath aftermath,
      long compileNanos,
      long wallNanos,
      long outputBytes,
      byte[] output,
      List<LoopCount> loops) {
    this.stop = stop;
    this.aftermath = aftermath;
    this.compileNanos = compileNanos;
    this.wallNanos = wallNanos;
    this.outputBytes = outputBytes;
    this.output = output;
    this.loops = List.copyOf(loops);
  }

  RunResult withOutput(byte[] bytes) {
    return new RunResult(stop, aftermath, compileNanos, wallNanos, outputBytes, bytes, loops);
  }

  /** Why the run ended. */
  public StopReason stop() {
    return stop;
  }

  /** Whether the program reached its end. */
  public boolean finished() {
    return stop == StopReason.FINISHED;
  }

  /**
   * The innermost loop that was running when the run was stopped, of those left after optimising.
   * It is empty if the run finished, or was in no loop.
   */
  public Optional<Span> stoppedIn() {
    return finished() || aftermath.loop().isEmpty()
        ? Optional.empty()
        : Optional.of(aftermath.loop());
  }

  /** The steps taken: see {@link Limits#steps}. */
  public long steps() {
    return aftermath.steps();
  }

  /** The time on the clock that loading took, and any bytecode that this run had to generate. */
  public double compileSeconds() {
    return compileNanos / NANOS;
  }

  /** The run's time on the clock, as {@link Limits#time} counts it. */
  public double wallSeconds() {
    return wallNanos / NANOS;
  }

  /** The run's processor time, as {@link Limits#cpu} counts it; see {@link RunOptions#timed}. */
  public double cpuSeconds() {
    return aftermath.cpuNanos() / NANOS;
  }

  /**
   * The length of the stretch of tape that the optimised program is known to have used. It takes in
   * the starting cell, and every cell that is not zero at the end. Of the cells that were cleared
   * again, the interpreter sees each that the pointer reached; native code sees them to within
   * 4,096 bytes at each end; and bytecode sees them only where its array had to grow.
   */
  public long tapeCells() {
    return aftermath.tapeCells();
  }

  /** How many bytes the program wrote. */
  public long outputBytes() {
    return outputBytes;
  }

  /** What the program wrote; nothing, if that went to a stream. */
  public byte[] output() {
    return output.clone();
  }

  /** The {@link #output} as UTF-8. */
  public String text() {
    return new String(output, UTF_8);
  }

  /** The counts of all loops, if the program was loaded for profiling. */
  public List<LoopCount> loops() {
    return loops;
  }

  @Override
  public String toString() {
    return stop.label() + " after " + steps() + " steps and " + outputBytes + " bytes";
  }
}
