package dev.bf.testkit.fuzz;

import dev.bf.ir.Encoding;
import dev.bf.ir.Machine;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.IntUnaryOperator;
import java.util.random.RandomGenerator;

/**
 * What a generated program hopes to read. A letter after each comma names the kind, so that the
 * input suits the idiom wherever the read happens, and still misses now and then.
 */
final class InputKind {
  private static final int[] EDGES = {0, 1, 2, 127, 128, 129, 254, 255};

  // The bytes at which UTF-8's rules change.
  private static final int[] FIRST_BYTES = {
    0xC1, 0xC2, 0xC3, 0xC4, 0xDF, 0xE0, 0xED, 0xEF, 0xF0, 0xF4, 0xF5
  };
  private static final int[] LATER_BYTES = {0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0};

  private InputKind() {}

  /** The bytes for each comma in turn. For UTF-8 many are sequences, whole or damaged. */
  static IntUnaryOperator bytes(String code, Machine machine, RandomGenerator random) {
    Deque<Integer> waiting = new ArrayDeque<>();
    return comma -> {
      if (waiting.isEmpty() && machine.io() == Encoding.UTF_8 && random.nextInt(4) == 0) {
        int first =
            random.nextBoolean()
                ? random.nextInt(0x80, 0x100)
                : FIRST_BYTES[random.nextInt(FIRST_BYTES.length)];
        waiting.add(first);
        for (int more = Integer.numberOfLeadingZeros(~first << 24) - random.nextInt(9, 20) / 9;
            more > 0;
            more--) {
          waiting.add(
              random.nextBoolean()
                  ? random.nextInt(0x80, 0xC0)
                  : LATER_BYTES[random.nextInt(LATER_BYTES.length)]);
        }
      }
      return waiting.isEmpty() ? draw(code, comma, random) : waiting.remove();
    };
  }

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
