package dev.bf.ir;

/** How {@code .} and {@code ,} turn a cell into bytes, and bytes into a cell. */
public enum Encoding {
  /** One byte, the cell's lowest. */
  BYTES,
  /** One code point. Whatever is none, or does not fit the cell, becomes U+FFFD. */
  UTF_8;

  /** The encoding that users call {@code bytes} or {@code utf-8}. */
  public static Encoding ofLabel(String label) {
    for (Encoding encoding : values()) {
      if (encoding.label().equals(label)) {
        return encoding;
      }
    }
    throw new IllegalArgumentException("expected bytes or utf-8, not " + label);
  }

  /** The name that users know this encoding by. */
  public String label() {
    return this == BYTES ? "bytes" : "utf-8";
  }
}
