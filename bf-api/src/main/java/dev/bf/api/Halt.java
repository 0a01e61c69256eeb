package dev.bf.api;

/** Unwinds a run that must stop before its end. */
final class Halt extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final StopReason reason;

  Halt(StopReason reason) {
    super(null, null, false, false);
    this.reason = reason;
  }

  StopReason reason() {
    return reason;
  }
}
