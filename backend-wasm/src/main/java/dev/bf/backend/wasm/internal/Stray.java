package dev.bf.backend.wasm.internal;

/** How many cells past each of its limits the pointer may be. Less than zero is room to spare. */
record Stray(int left, int right) {
  static final Stray NONE = new Stray(0, 0);

  Stray moved(int distance) {
    return new Stray(left - distance, right + distance);
  }

  /** The bound where two paths join. */
  Stray or(Stray other) {
    return new Stray(Math.max(left, other.left), Math.max(right, other.right));
  }

  boolean isWithin(Stray other) {
    return left <= other.left && right <= other.right;
  }

  int furthest() {
    return Math.max(left, right);
  }
}
