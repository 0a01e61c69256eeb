package dev.bf.lab.profile;

import dev.bf.api.StopReason;
import dev.bf.ir.LoopKind;
import dev.bf.ir.Span;
import dev.bf.opt.Level;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the work of one run went.
 *
 * @param level how far the program that ran was optimised
 * @param stop why the run ended; the counts hold up to there
 * @param commands how many commands of the source it executed; null if it was optimised at {@link
 *     Level#O2} or stopped
 * @param loops the loops that went round at least once, hottest first
 */
public record RunProfile(Level level, StopReason stop, @Nullable Long commands, List<Loop> loops) {
  /** Copies the list. */
  public RunProfile {
    loops = List.copyOf(loops);
  }

  /** The iterations of all loops together. */
  public long iterations() {
    return loops.stream().mapToLong(Loop::iterations).sum();
  }

  /**
   * One loop of the source.
   *
   * @param span its text
   * @param kind how the optimiser classifies it
   * @param outcome what full optimisation makes of it
   * @param entries how often it was reached
   * @param iterations how often it went round
   * @param share its part of all loops' work, from 0 to 1. Work is iterations times the statements
   *     in the body, without those of inner loops, and with half of those under an if.
   */
  public record Loop(
      Span span, LoopKind kind, Outcome outcome, long entries, long iterations, double share) {}

  /** What is left of a loop after full optimisation, from the least to the most. */
  public enum Outcome {
    /** No control flow: its effect is computed directly, or was when compiling. */
    STRAIGHT_LINE,
    /** A jump to where an earlier search ended. */
    JUMP,
    /** One test. */
    IF,
    /** A formula behind a check of what it assumes. The loop runs only where the check fails. */
    FORMULA,
    /** A search of the tape. */
    SCAN,
    /** A loop. */
    LOOP
  }
}
