package dev.bf.backend.elf.internal.code;

/** The size of an integer operand. */
public enum Width {
  BYTE(1),
  WORD(2),
  DWORD(4),
  QWORD(8);

  private final int bytes;

  Width(int bytes) {
    this.bytes = bytes;
  }

  /** The width of 1, 2, 4 or 8 bytes. */
  public static Width of(int bytes) {
    return bytes <= 2 ? (bytes == 1 ? BYTE : WORD) : (bytes == 4 ? DWORD : QWORD);
  }

  /** The width at which registers compute with such values. */
  public Width inRegister() {
    return this == QWORD ? QWORD : DWORD;
  }

  /** The size in bytes. */
  public int bytes() {
    return bytes;
  }
}
