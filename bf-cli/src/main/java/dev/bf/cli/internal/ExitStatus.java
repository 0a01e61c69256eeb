package dev.bf.cli.internal;

import dev.bf.ir.Failure;

/** The statuses that {@code bf} exits with. */
final class ExitStatus {
  static final int SUCCESS = 0;

  /** A bad source, a file that cannot be read or written, or a failed test, check or comparison. */
  static final int FAILURE = 1;

  static final int USAGE = 2;

  /** The program ran out of tape, or into a limit. */
  static final int STOPPED = 3;

  /** What a shell reports for a death by SIGPIPE. */
  static final int CLOSED_PIPE = Failure.CLOSED_PIPE_STATUS;

  private ExitStatus() {}
}
