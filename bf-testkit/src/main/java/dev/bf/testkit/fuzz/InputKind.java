package dev.bf.testkit.fuzz;

import java.util.random.RandomGenerator;

/**
 * What a generated program hopes to read. A letter after each comma names the kind, so that the
 * input suits the idiom wherever the read happens, and still misses now and then.
 */
final class InputKind {
  private static final int[] EDGES = {0, 1, 2, 127, 128, 129, 254, 255};

  private InputKind() {}

  /** A byte for the comma at an index, or -1 for the end of input. */
  static int draw(String code, int comma, RandomGenerator random) {
    return switch (comma + 1 < code.length() ? code.charAt(comma + 1) : 'n') {
      // Any byte.
      case 'b' -> random.nextBoolean() ? random.nextInt(256) : EDGES[random.nextInt(EDGES.length)];
      // A divisor.
      case 'd' -> random.nextInt(random.nextBoolean() ? 4 : 17);
      // Often the end of input.
      case 'e' -> random.nextInt(-1, 2);
      // A flag.
      case 'f' -> random.nextInt(2);
      // The marks of a long array, then of a short one: zero ends it.
      case 'l' -> random.nextInt(60) == 0 ? 0 : 1 + random.nextInt(3);
      case 'm' -> random.nextInt(5) == 0 ? 0 : 1 + random.nextInt(3);
      // A tiny number, so that sums often come to zero and loops end after a trip or two.
      case 't' -> random.nextInt(4);
      // A scratch cell, seldom dirty.
      case 'z' -> random.nextInt(8) == 0 ? 1 + random.nextInt(3) : 0;
      // A small number.
      default -> random.nextInt(random.nextBoolean() ? 5 : 24);
    };
  }
}
