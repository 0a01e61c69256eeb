package dev.bf.opt.internal.symbolic;

/** Orders arrays as {@code Arrays.compare} does, which the browser's class library lacks. */
final class Lexicographic {
  private Lexicographic() {}

  static int compare(long[] left, long[] right) {
    for (int index = 0; index < left.length && index < right.length; index++) {
      if (left[index] != right[index]) {
        return Long.compare(left[index], right[index]);
      }
    }
    return left.length - right.length;
  }

  @SuppressWarnings("ReferenceEquality") // Terms are shared, and need no walk to equal themselves.
  static <T extends Comparable<T>> int compare(T[] left, T[] right) {
    int order = 0;
    for (int index = 0; order == 0 && index < left.length && index < right.length; index++) {
      order = left[index] == right[index] ? 0 : left[index].compareTo(right[index]);
    }
    return order != 0 ? order : left.length - right.length;
  }
}
