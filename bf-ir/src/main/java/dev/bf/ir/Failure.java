package dev.bf.ir;

/**
 * How a program that cannot go on ends, in the same words on every target and engine.
 *
 * @param status the exit status
 * @param message the line for standard error, to which a colon and a reason may be added
 */
public record Failure(int status, String message) {
  /** A read failed, other than by the end of the input. */
  public static final Failure CANNOT_READ = new Failure(1, "cannot read the input");

  /** A write failed, other than by a closed pipe. */
  public static final Failure CANNOT_WRITE = new Failure(1, "cannot write the output");

  /** The system has no room for the tape. */
  public static final Failure NO_MEMORY =
      new Failure(3, "tape exhausted: not enough memory to reserve it; lower --tape-size");

  /** The exit status after the output's pipe has closed, for which there is no message. */
  public static final int CLOSED_PIPE_STATUS = 141;

  /** The pointer left a machine's tape. */
  public static Failure tapeExhausted(Machine machine) {
    if (machine.tape() != TapeKind.ENDLESS) {
      return new Failure(
          3, "tape exhausted: the program used a cell outside 0 to " + (machine.tapeSize() - 1));
    }
    return new Failure(
        3,
        "tape exhausted: the program went more than "
            + machine.tapeSize()
            + " cells from its start; raise --tape-size");
  }

  /** This failure with its reason. */
  public Failure because(String reason) {
    return new Failure(status, message + ": " + reason);
  }
}
