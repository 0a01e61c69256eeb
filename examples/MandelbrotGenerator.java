import java.util.Arrays;

/**
 * Writes {@code mandelbrot.bf}: {@code java MandelbrotGenerator.java | bf fmt - > mandelbrot.bf}.
 *
 * <p>A cell is its index on the tape, and a number is an array of cells, lowest digit first.
 */
public final class MandelbrotGenerator {
  private static final String INTRODUCTION =
      """
      [ Draws the Mandelbrot set. It is written by MandelbrotGenerator.java: edit that instead.

        For each point c it repeats z = z * z + c, starting from z = c, until z is 2 or more from
        the origin. The number of rounds picks the character. With z = x + iy and c = a + ib, the
        new x is x * x - y * y + a, and the new y is (x + y) * (x + y) - x * x - y * y + b.

        A number is four hexadecimal digits in two's complement, one in each cell, with three of
        them after the point. No cell ever wraps around, so cells of any size will do.
      ]
      """;

  private static final int BASE = 16;
  private static final int DIGITS = 4;
  private static final int ONE = BASE * BASE * BASE;

  private static final int COLUMNS = 79;
  private static final int ROWS = 33;
  private static final int COLUMN_STEP = ONE / 28;
  private static final int ROW_STEP = ONE / 14;
  private static final int LEFT = -59 * COLUMN_STEP;
  private static final int TOP = -(ROWS / 2) * ROW_STEP;

  /** The character for each number of rounds. The last is for points that never escape. */
  private static final String SHADES = "   ..,,::;;--==++**ooxx%%%%&&&&#";

  private final StringBuilder text = new StringBuilder(INTRODUCTION.strip());
  private int pointer;
  private int cellsInUse;

  // The cells of a division. The countdown has two more after it, for its test for zero.
  private final int dividend = cell();
  private final int remainder = cell();
  private final int countdown = cells(3)[0];
  private final int quotient = cell();

  private final int spare = cell();
  private final int counter = cell();
  private final int[] magnitude = cells(DIGITS);
  private final int[] product = cells(2 * DIGITS);
  private final int escaped = cell();

  private final int[] xx = cells(DIGITS);
  private final int[] yy = cells(DIGITS);
  private final int[] sum = cells(DIGITS);
  private final int[] x = cells(DIGITS);
  private final int[] y = cells(DIGITS);
  private final int[] a = cells(DIGITS);
  private final int[] b = cells(DIGITS);

  private final int rounds = cell();
  private final int roundsToGo = cell();
  private final int ink = cell();
  private final int columnsToGo = cell();
  private final int rowsToGo = cell();

  private MandelbrotGenerator() {}

  /** Writes the program to standard output. */
  public static void main(String[] arguments) {
    MandelbrotGenerator generator = new MandelbrotGenerator();
    generator.picture();
    System.out.print(generator.text.append('\n'));
  }

  private void picture() {
    comment("Set b to the top of the picture");
    addConstant(b, TOP);
    add(rowsToGo, ROWS);
    comment("For each row");
    times(rowsToGo, this::row);
  }

  private void row() {
    comment("Set a to the left edge");
    addConstant(a, LEFT);
    add(columnsToGo, COLUMNS);
    comment("For each column");
    times(columnsToGo, this::point);
    comment("Write a line feed and move b down");
    add(ink, '\n');
    writeInk();
    clear(a);
    addConstant(b, ROW_STEP);
    carry(b);
  }

  private void point() {
    comment("Start from z = c");
    addTo(x, a);
    addTo(y, b);
    add(roundsToGo, SHADES.length() - 1);
    comment("For each round");
    times(roundsToGo, this::round);
    comment("Write the shade that the number of rounds picks");
    add(ink, SHADES.charAt(0));
    shade(1);
    writeInk();
    comment("Clear z and move a right");
    clear(x);
    clear(y);
    addConstant(a, COLUMN_STEP);
    carry(a);
  }

  private void round() {
    comment("Add x and y");
    addTo(sum, x);
    addTo(sum, y);
    carry(sum);
    comment("Square x; it has escaped if it is 2 or more from zero");
    takeMagnitude(x);
    escapeFrom(2, magnitude);
    squareMagnitude(xx);
    comment("Square y in the same way");
    takeMagnitude(y);
    escapeFrom(2, magnitude);
    squareMagnitude(yy);
    comment("The new y starts as the square of their sum");
    takeMagnitude(sum);
    squareMagnitude(y);
    comment("Add the squares; z has escaped if they reach 4");
    addTo(sum, xx);
    addTo(sum, yy);
    carry(sum);
    escapeFrom(4, sum);
    comment("Finish the new y");
    subtractFrom(y, sum);
    addTo(y, b);
    carry(y);
    comment("Work out the new x");
    addTo(x, xx);
    clear(xx);
    subtractFrom(x, yy);
    addTo(x, a);
    carry(x);
    comment("Count the round unless z has escaped; in that case it was the last");
    add(rounds, 1);
    loop(
        escaped,
        () -> {
          clear(escaped, roundsToGo);
          add(rounds, -1);
        });
  }

  /** Each round that is left takes the ink one shade further. */
  private void shade(int index) {
    if (index < SHADES.length()) {
      times(
          rounds,
          () -> {
            add(ink, SHADES.charAt(index) - SHADES.charAt(index - 1));
            shade(index + 1);
          });
    }
  }

  private void writeInk() {
    emit(ink, ".");
    clear(ink);
  }

  // Numbers. Adding leaves digits that are too large, until carry puts them right.

  private void addConstant(int[] number, int value) {
    int rest = value;
    for (int digit : number) {
      add(digit, Math.floorMod(rest, BASE));
      rest = Math.floorDiv(rest, BASE);
    }
  }

  private void addTo(int[] target, int[] number) {
    for (int place = 0; place < DIGITS; place++) {
      copy(number[place], target[place]);
    }
  }

  /** Adds the two's complement of a number, which is left zero. */
  private void subtractFrom(int[] target, int[] number) {
    for (int place = 0; place < DIGITS; place++) {
      int digit = target[place];
      add(digit, place == 0 ? BASE : BASE - 1);
      times(number[place], () -> add(digit, -1));
    }
  }

  private void carry(int[] number) {
    for (int digit : number) {
      move(digit, dividend);
      keepDigit(digit);
    }
    clear(dividend);
  }

  /** Moves the dividend's low digit to a cell, and leaves the carry as the next dividend. */
  private void keepDigit(int digit) {
    divide(BASE);
    move(remainder, digit);
    move(quotient, dividend);
  }

  /** Moves a number's distance from zero to {@link #magnitude}. */
  private void takeMagnitude(int[] number) {
    wholeMultiples(BASE / 2, number);
    move(quotient, counter);
    times(
        counter,
        () -> {
          subtractFrom(magnitude, number);
          carry(magnitude);
        });
    for (int place = 0; place < DIGITS; place++) {
      move(number[place], magnitude[place]);
    }
  }

  private void escapeFrom(int limit, int[] number) {
    wholeMultiples(limit, number);
    move(quotient, escaped);
  }

  /** Sets the quotient to how often a divisor goes into a number's whole part. */
  private void wholeMultiples(int divisor, int[] number) {
    copy(number[DIGITS - 1], dividend);
    divide(divisor);
    clear(remainder);
  }

  /** Long multiplication. A product of digits, a digit and a carry together fit in a byte. */
  private void squareMagnitude(int[] target) {
    for (int row = 0; row < DIGITS; row++) {
      for (int place = 0; place < DIGITS; place++) {
        int factor = magnitude[place];
        copy(magnitude[row], counter);
        times(counter, () -> copy(factor, dividend));
        move(product[row + place], dividend);
        keepDigit(product[row + place]);
      }
      move(dividend, product[row + DIGITS]);
    }
    clear(magnitude);
    for (int place = 0; place < product.length; place++) {
      int kept = place - (DIGITS - 1);
      if (kept >= 0 && kept < DIGITS) {
        move(product[place], target[kept]);
      } else {
        clear(product[place]);
      }
    }
  }

  // Cells.

  /** Counts the dividend into the remainder, which is poured back each time it is full. */
  private void divide(int divisor) {
    add(countdown, divisor);
    times(
        dividend,
        () -> {
          add(remainder, 1);
          add(countdown, -1);
          ifZero(
              countdown,
              () -> {
                move(remainder, countdown);
                add(quotient, 1);
              });
        });
    clear(countdown);
  }

  /** The two cells after the tested one must be zero. */
  private void ifZero(int cell, Runnable body) {
    int flag = cell + 1;
    add(flag, 1);
    emit(cell, "[>-]>[-");
    pointer = flag;
    body.run();
    emit(flag + 1, "]");
  }

  private void copy(int from, int to) {
    move(from, to, spare);
    move(spare, from);
  }

  private void move(int from, int... targets) {
    times(from, () -> Arrays.stream(targets).forEach(target -> add(target, 1)));
  }

  private void clear(int... cells) {
    for (int cell : cells) {
      emit(cell, "[-]");
    }
  }

  private void add(int cell, int amount) {
    if (amount != 0) {
      emit(cell, (amount > 0 ? "+" : "-").repeat(Math.abs(amount)));
    }
  }

  /** Runs the body once for each unit in a cell, which is left zero. */
  private void times(int cell, Runnable body) {
    loop(
        cell,
        () -> {
          add(cell, -1);
          body.run();
        });
  }

  private void loop(int cell, Runnable body) {
    emit(cell, "[");
    body.run();
    emit(cell, "]");
  }

  private int cell() {
    return cellsInUse++;
  }

  private int[] cells(int count) {
    int[] cells = new int[count];
    Arrays.setAll(cells, index -> cell());
    return cells;
  }

  // Text.

  /** Moves the pointer to a cell, and writes commands for it. */
  private void emit(int cell, String commands) {
    String moves = (cell > pointer ? ">" : "<").repeat(Math.abs(cell - pointer));
    pointer = cell;
    text.append(moves).append(commands);
  }

  private void comment(String words) {
    text.append("\n\n").append(words).append('\n');
  }
}
