package dev.bf.ir.parse;

/** The whole numbers from one to another: positions of the pointer, or offsets from it. */
record Interval(long low, long high) {
  /** Further than all moves of a source together. */
  static final long FAR = 1L << 40;

  static final Interval NONE = new Interval(FAR, -FAR);
  static final Interval ALL = new Interval(-FAR, FAR);
  static final Interval ZERO = of(0);

  static Interval of(long number) {
    return new Interval(number, number);
  }

  boolean isEmpty() {
    return low > high;
  }

  boolean contains(Interval other) {
    return other.isEmpty() || (low <= other.low && other.high <= high);
  }

  Interval plus(long distance) {
    return isEmpty() ? this : new Interval(low + distance, high + distance);
  }

  Interval and(Interval other) {
    Interval both = new Interval(Math.max(low, other.low), Math.min(high, other.high));
    return both.isEmpty() ? NONE : both;
  }

  /** The least interval that holds both. */
  Interval or(Interval other) {
    return new Interval(Math.min(low, other.low), Math.max(high, other.high));
  }
}
