package dev.bf.backend.elf.internal.code;

/** A test of the flags. Below and above are unsigned; less and greater are signed. */
public enum Condition {
  BELOW,
  NOT_BELOW,
  EQUAL,
  NOT_EQUAL,
  NOT_ABOVE,
  ABOVE,
  SIGN,
  NOT_SIGN,
  LESS,
  NOT_LESS,
  NOT_GREATER,
  GREATER;

  private static final Condition[] ALL = values();

  /** The condition that holds when this one does not. */
  public Condition negate() {
    return ALL[ordinal() ^ 1];
  }
}
