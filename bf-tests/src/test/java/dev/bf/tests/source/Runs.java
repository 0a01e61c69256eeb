package dev.bf.tests.source;

import static java.util.stream.Collectors.joining;

import dev.bf.ir.IrText;
import dev.bf.ir.Program;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Long straight-line runs of copies, swaps and tests on adjacent cells, as generators write for
 * numbers of several cells. A C compiler turns these into vector code.
 */
final class Runs {
  private static final int CELLS = 32;
  private static final int RUNS = 40;
  private static final int ROUNDS = 20;

  private final Random random;

  Runs(long seed) {
    random = new Random(seed);
  }

  /** Each run has a procedure of its own, and works on fresh input, of which it writes all. */
  Program program(int bits) {
    StringBuilder text = new StringBuilder("machine " + bits + " zero 1000\nprocedure 0 {\n");
    text.append("[-1] = " + ROUNDS + "\nwhile [-1] {\n[-1] = [-1] - 1\n");
    for (int run = 0; run < RUNS; run++) {
      text.append("call 1\ncall " + (run + 3) + "\ncall 2\n");
    }
    text.append("}\n}\nprocedure 1 {\n" + each(CELLS, "read [%d]\n"::formatted));
    text.append("}\nprocedure 2 {\n" + each(CELLS, "write [%d]\n"::formatted) + "}\n");
    for (int run = 0; run < RUNS; run++) {
      text.append("procedure " + (run + 3) + " {\n" + each(1 + run / 2, step -> step()) + "}\n");
    }
    return IrText.parse(text.toString());
  }

  /** Half of it is zeros, so that tests go both ways. */
  byte[] input() {
    byte[] input = new byte[CELLS * RUNS * ROUNDS];
    for (int index = 0; index < input.length; index++) {
      input[index] = (byte) (random.nextBoolean() ? 0 : random.nextInt());
    }
    return input;
  }

  private String step() {
    int width = 2 << random.nextInt(3);
    int to = random.nextInt(CELLS - width);
    int from = random.nextInt(CELLS - width);
    String pattern =
        switch (random.nextInt(5)) {
          case 0 -> "[%1$d] = [%2$d]\n";
          case 1 -> "[%1$d] = [%1$d] + [%2$d]\n[%2$d] = 0\n";
          case 2 -> "t0 = [%1$d]\n[%1$d] = [%2$d]\n[%2$d] = t0\n";
          case 3 -> "[%1$d] = [%1$d] < [%2$d]\n";
          default -> "";
        };
    return pattern.isEmpty()
        ? "[" + to + "] = 0" + each(width, cell -> " + ([" + (from + cell) + "] == 0)") + "\n"
        : each(width, cell -> pattern.formatted(to + cell, from + cell));
  }

  private static String each(int count, IntFunction<String> text) {
    return IntStream.range(0, count).mapToObj(text).collect(joining());
  }
}
