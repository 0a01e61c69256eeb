package dev.bf.api;

import org.jspecify.annotations.Nullable;

/**
 * The settings of one run.
 *
 * @param limits what the run may use
 * @param flushing how soon output is handed to its stream
 * @param probes what to tell of each probe, if anything
 * @param timed whether a run in this process measures {@link RunResult#cpuSeconds} even with no
 *     limit on it, or else reports zero. Measuring slows the first run in a JVM.
 */
public record RunOptions(
    Limits limits, Flushing flushing, @Nullable ProbeListener probes, boolean timed) {
  /** No limits, full buffering, probes ignored, and the run timed. */
  public static final RunOptions DEFAULT =
      new RunOptions(Limits.NONE, Flushing.WHEN_FULL, null, true);

  /** These options with other limits. */
  public RunOptions withLimits(Limits others) {
    return new RunOptions(others, flushing, probes, timed);
  }

  /** These options with another rule for flushing. */
  public RunOptions withFlushing(Flushing rule) {
    return new RunOptions(limits, rule, probes, timed);
  }

  /** These options with flushing at each line feed on or off. */
  public RunOptions withLineFlush(boolean on) {
    return withFlushing(on ? Flushing.EACH_LINE : Flushing.WHEN_FULL);
  }

  /** These options with a listener for probes. */
  public RunOptions withProbes(ProbeListener listener) {
    return new RunOptions(limits, flushing, listener, timed);
  }

  /** When output is flushed, besides before a read and however the run ends. */
  public enum Flushing {
    /** When the buffer is full. */
    WHEN_FULL,
    /** At each line feed too. */
    EACH_LINE,
    /** Each byte is written to the stream at once, for the stream to pass on when it sees fit. */
    EACH_BYTE
  }
}
