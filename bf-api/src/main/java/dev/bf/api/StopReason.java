package dev.bf.api;

import java.util.Locale;

/** Why a run ended. */
public enum StopReason {
  /** The program reached its end. */
  FINISHED,
  /** The pointer left the machine's tape. */
  TAPE_EXHAUSTED,
  /** The time ran out. */
  TIME_LIMIT,
  /** The program used up its processor time, or was sure to. */
  CPU_LIMIT,
  /** The program needed one step more than it was allowed. */
  STEP_LIMIT,
  /** The program tried to write one byte more than it was allowed. */
  OUTPUT_LIMIT,
  /** The calling thread was interrupted. Its interrupt status is still set. */
  INTERRUPTED;

  /** The reason in words, such as {@code time limit}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
