package dev.bf.api;

import org.jspecify.annotations.Nullable;

/**
 * The settings of one run.
 *
 * @param limits what the run may use
 * @param flushing how soon output is handed to its stream
 * @param probes what to tell of each probe, if anything
 */
public record RunOptions(Limits limits, Flushing flushing, @Nullable ProbeListener probes) {
  /** No limits, full buffering, and probes ignored. */
  public static final RunOptions DEFAULT = new RunOptions(Limits.NONE, Flushing.WHEN_FULL, null);

  /** These options with other limits. */
  public RunOptions withLimits(Limits others) {
    return new RunOptions(others, flushing, probes);
  }

  /** These options with another rule for flushing. */
  public RunOptions withFlushing(Flushing rule) {
    return new RunOptions(limits, rule, probes);
  }

  /** These options with flushing at each line feed on or off. */
  public RunOptions withLineFlush(boolean on) {
    return withFlushing(on ? Flushing.EACH_LINE : Flushing.WHEN_FULL);
  }

  /** These options with a listener for probes. */
  public RunOptions withProbes(ProbeListener listener) {
    return new RunOptions(limits, flushing, listener);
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
