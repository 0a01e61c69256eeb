package dev.bf.testkit.fuzz;

import dev.bf.ir.Machine;
import dev.bf.testkit.fuzz.Generator.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Makes programs of walks that are long enough for vectors, and tapes to try them on. The input
 * fills the tape and picks a walk, and the program prints what that has left.
 */
public final class WalkTrials {
  private static final int TAPES_PER_WALK = 8;
  private static final int STEPS = 50_000_000;

  /** How many cells are filled on each side of a walk's start. */
  private static final int SIDE = 300;

  private static final int[] STRIDES = {1, 2, 2, 3, 3, 4, 4, 5, 6, 8, 9, 70};

  /** A convoy carries cells along a way that is mostly empty; other walks follow marks. */
  private record Shape(String code, int stride, boolean convoy) {}

  private final SplittableRandom random;

  private WalkTrials(long seed) {
    random = new SplittableRandom(seed);
  }

  /** A program with so many walks, and what it does. */
  public static Sample of(long seed, Machine machine, int walks) {
    WalkTrials maker = new WalkTrials(seed);
    List<Shape> shapes = new ArrayList<>();
    StringBuilder input = new StringBuilder();
    for (int index = 0; index < walks; index++) {
      Shape shape = index % 2 == 0 ? maker.convoy() : maker.lanes();
      shapes.add(shape);
      for (int count = 0; count < TAPES_PER_WALK; count++) {
        String tape = maker.tape(shape);
        Trial alone = new Trial(program(List.of(shape)), machine, run(tape, 0, 1) + '\0', 1 << 18);
        if (Sample.of(alone).expected().ending() == Outcome.Ending.ENDS) {
          input.append(run(tape, index, walks));
        }
      }
    }
    return Sample.of(new Trial(program(shapes), machine, input + "\0", STEPS));
  }

  private static String program(List<Shape> shapes) {
    StringBuilder code = new StringBuilder(",[ ,[,>,]").append(go(-SIDE));
    shapes.forEach(shape -> code.append(",[,[").append(shape.code).append("]]"));
    return code + go(-3 * SIDE) + ".,[[-]>.,]" + go(-3 * SIDE) + ",]";
  }

  /** The input that runs one of the walks on a tape. */
  private static String run(String tape, int walk, int walks) {
    StringBuilder input = new StringBuilder("\1");
    tape.chars().forEach(cell -> input.append('\1').append((char) cell));
    input.append("\0".repeat(1 + walk)).append('\1').append(tape.charAt(SIDE));
    return input + "\0".repeat(walks - 1 - walk) + "\1".repeat(6 * SIDE) + '\0';
  }

  private String tape(Shape shape) {
    char[] cells = new char[2 * SIDE];
    int trips = random.nextInt(1, Math.min(SIDE / Math.abs(shape.stride), 256));
    int litter = random.nextBoolean() ? 0 : random.nextInt(4);
    for (int index = 0; index < cells.length; index++) {
      int cell = index - SIDE;
      boolean marks = cell % shape.stride == 0;
      if (shape.convoy) {
        boolean near = Math.abs(cell) < 4 || cell == -shape.stride;
        cells[index] = (char) (near || random.nextInt(100) < litter ? random.nextInt(4) : 0);
      } else if (!marks || cell / shape.stride != trips) {
        cells[index] = (char) random.nextInt(marks ? 2 : 0, 9);
      }
    }
    if (shape.convoy) {
      cells[SIDE + trips * shape.stride] = (char) random.nextInt(2);
      cells[SIDE] = (char) (random.nextInt(3) == 0 ? 1 : trips);
    }
    return new String(cells);
  }

  private Shape convoy() {
    int stride = stride();
    StringBuilder code = new StringBuilder(pick("-", "-", "-", "-", "--", "", "[-]+"));
    code.append(transfer(0, stride, "+"));
    for (int count = random.nextInt(4); count > 0; count--) {
      int cell = random.nextInt(-3, 4);
      code.append(
          switch (random.nextInt(8)) {
            case 0 -> go(cell) + "+" + go(-cell);
            case 1 -> transfer(cell, cell + stride, "++");
            case 2 -> transfer(-stride, 0, "+");
            case 3 -> transfer(cell, cell + 1, "+");
            default -> transfer(cell, cell + stride, "+");
          });
    }
    // Without a counter it is a search, which a one on the way ends.
    String end = random.nextInt(5) == 0 ? "-" : "";
    return new Shape(code + go(stride) + end, stride, true);
  }

  private Shape lanes() {
    int stride = stride();
    int width = Math.min(Math.abs(stride), 4);
    StringBuilder code = new StringBuilder();
    for (int count = random.nextInt(1, 4); count > 0; count--) {
      int cell = random.nextInt(width);
      int other = random.nextInt(width);
      code.append(
          switch (random.nextInt(6)) {
            case 0 -> go(cell) + pick("+", "-", "[-]", "[-]++") + go(-cell);
            case 1 -> transfer(cell + stride, cell, "+");
            case 2 -> transfer(cell, cell - stride, "+");
            case 3 -> transfer(cell, other + random.nextInt(-1, 2) * stride, "+");
            default -> transfer(cell, other, pick("+", "+", "++", "-"));
          });
    }
    return new Shape(code + go(stride), stride, false);
  }

  private int stride() {
    return STRIDES[random.nextInt(STRIDES.length)] * (random.nextBoolean() ? 1 : -1);
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static String transfer(int from, int to, String change) {
    String there = from == to ? "" : go(to - from) + change + go(from - to);
    return go(from) + "[-" + there + "]" + go(-from);
  }

  private static String go(int cells) {
    return (cells > 0 ? ">" : "<").repeat(Math.abs(cells));
  }
}
