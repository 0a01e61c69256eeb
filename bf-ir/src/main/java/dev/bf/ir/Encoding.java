package dev.bf.ir;

import java.nio.charset.StandardCharsets;

/** How {@code .} and {@code ,} turn a cell into bytes, and bytes into a cell. */
public enum Encoding {
  /** One byte, the cell's lowest. */
  BYTES,
  /** One code point. Whatever is none, or does not fit the cell, becomes U+FFFD. */
  UTF_8;

  /** U+FFFD. */
  public static final int REPLACEMENT = 0xFFFD;

  /** The encoding that users call {@code bytes} or {@code utf-8}. */
  public static Encoding ofLabel(String label) {
    return Labels.find(values(), Encoding::label, label);
  }

  /** The bytes that {@code .} writes for a cell. */
  public byte[] encode(long cell) {
    if (this == BYTES) {
      return new byte[] {(byte) cell};
    }
    boolean valid =
        cell >= 0
            && cell <= Character.MAX_CODE_POINT
            && (cell < Character.MIN_SURROGATE || cell > Character.MAX_SURROGATE);
    return String.valueOf(Character.toChars(valid ? (int) cell : REPLACEMENT))
        .getBytes(StandardCharsets.UTF_8);
  }

  /** The name that users know this encoding by. */
  public String label() {
    return this == BYTES ? "bytes" : "utf-8";
  }
}
