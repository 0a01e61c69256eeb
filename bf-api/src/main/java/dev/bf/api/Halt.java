package dev.bf.api;

/** Unwinds a run that must stop before its end. Its stack trace tells where bytecode was. */
final class Halt extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final StopReason reason;

  Halt(StopReason reason) {
    super(null, null, false, true);
    this.reason = reason;
  }

  StopReason reason() {
    return reason;
  }
}
