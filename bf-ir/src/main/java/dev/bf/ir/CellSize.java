package dev.bf.ir;

/** The width of a cell. Cells are unsigned and wrap. */
public enum CellSize {
  /** One byte. */
  BITS_8(8),
  /** Two bytes. */
  BITS_16(16),
  /** Four bytes. */
  BITS_32(32),
  /** Eight bytes; values of 2^63 and more are negative {@code long}s. */
  BITS_64(64);

  private final int bits;

  CellSize(int bits) {
    this.bits = bits;
  }

  /** The size with this many bits: 8, 16, 32 or 64. */
  public static CellSize ofBits(int bits) {
    for (CellSize size : values()) {
      if (size.bits == bits) {
        return size;
      }
    }
    throw new IllegalArgumentException("a cell has 8, 16, 32 or 64 bits, not " + bits);
  }

  /** The width in bits. */
  public int bits() {
    return bits;
  }

  /** The width in bytes. */
  public int bytes() {
    return bits / Byte.SIZE;
  }

  /** The largest value, all of whose bits are set. */
  public long mask() {
    return -1L >>> -bits;
  }

  /** The value as a cell holds it. */
  public long wrap(long value) {
    return value & mask();
  }

  /** The value of least magnitude that wraps to the same cell: -1 for 255 in eight bits. */
  public long signed(long value) {
    return value << -bits >> -bits;
  }

  /** The number that gives 1 when multiplied by an odd one, in cells of any size. */
  public static long inverse(long odd) {
    // Each round of Newton's method doubles the bits that are right.
    long inverse = odd;
    for (int bits = 3; bits < Long.SIZE; bits *= 2) {
      inverse *= 2 - odd * inverse;
    }
    return inverse;
  }
}
