package dev.bf.cli.internal;

import dev.bf.api.StopReason;
import dev.bf.ir.Failure;
import dev.bf.ir.Machine;

/** Ends a command with one line on standard error and an exit status. */
final class CommandException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int status;

  CommandException(int status, String message) {
    super(message);
    this.status = status;
  }

  static CommandException usage(String message) {
    return new CommandException(ExitStatus.USAGE, message);
  }

  /** Ends the command if its program was stopped. */
  static void requireFinished(StopReason reason, Machine machine) {
    if (reason != StopReason.FINISHED) {
      throw stopped(reason, machine);
    }
  }

  static CommandException stopped(StopReason reason, Machine machine) {
    String message =
        switch (reason) {
          case TAPE_EXHAUSTED -> Failure.tapeExhausted(machine).message();
          case TIME_LIMIT -> timeLimit("running");
          case CPU_LIMIT -> reason.label() + " reached; raise --max-cpu";
          case STEP_LIMIT -> reason.label() + " reached; raise --max-steps";
          case OUTPUT_LIMIT -> reason.label() + " reached; raise --max-output";
          case FINISHED, INTERRUPTED -> reason.label();
        };
    return new CommandException(ExitStatus.STOPPED, message);
  }

  static CommandException tooSlow(String activity) {
    return new CommandException(ExitStatus.STOPPED, timeLimit(activity));
  }

  private static String timeLimit(String activity) {
    return "time limit reached while " + activity + "; raise --timeout";
  }

  int status() {
    return status;
  }
}
