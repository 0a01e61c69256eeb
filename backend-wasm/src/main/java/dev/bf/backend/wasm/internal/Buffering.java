package dev.bf.backend.wasm.internal;

/** Who gathers a module's output into larger pieces. */
public enum Buffering {
  /** The module does, unless it writes to a terminal. */
  ON,
  /** Nobody does: each byte is written at once. */
  OFF,
  /**
   * The host does. Each byte is written at once, and a busy program keeps writing no bytes, because
   * a host without threads has no other chance to pass on what it holds.
   */
  HOST
}
