package dev.bf.chain;

/** A chain cannot build a program. The message is one line for the user. */
public final class ChainException extends Exception {
  private static final long serialVersionUID = 1L;

  private final Reason reason;

  /** A failure for this reason. */
  public ChainException(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  /** Why it failed. */
  public Reason reason() {
    return reason;
  }

  /** Why a build fails. */
  public enum Reason {
    /** This machine lacks what builds or runs the target, or the target lacks the cells. */
    MISSING_TOOL,
    /** The backend or its toolchain refused the program. */
    FAILED,
    /** The toolchain was stopped at its time limit. */
    TIME_LIMIT
  }
}
