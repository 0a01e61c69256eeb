package dev.bf.ir;

import java.util.Arrays;

/** The text of a program, with the name that messages call it by. */
public final class Source {
  /** The most characters that a source may have. */
  public static final int MAX_LENGTH = 128 << 20;

  /** How many characters lie between two counts of code points that are kept. */
  private static final int BLOCK = 256;

  private final String name;
  private final String text;
  private final Dialect dialect;

  // Built on first use: most sources never need a position.
  private volatile int[] lineStarts = {};
  private volatile int[] codePointsBefore = {};

  /** A source in the dialect that its name's extension stands for. */
  public Source(String name, String text) {
    this(name, text, Dialect.ofFileName(name));
  }

  /** A source in a given dialect. */
  public Source(String name, String text, Dialect dialect) {
    this.name = name;
    this.text = text;
    this.dialect = dialect;
  }

  /** The file's name, or a stand-in for text that came from elsewhere. */
  public String name() {
    return name;
  }

  /** The text, comments and all. */
  public String text() {
    return text;
  }

  /** How the text spells its commands. */
  public Dialect dialect() {
    return dialect;
  }

  /** The line and column of the character at an index. */
  public Position position(int index) {
    int line = lineOf(index);
    return new Position(line + 1, codePoints(index) - codePoints(lineStarts()[line]) + 1);
  }

  /** The line alone. */
  public int line(int index) {
    return lineOf(index) + 1;
  }

  /** The index at which the line around an index starts. */
  int lineStart(int index) {
    return lineStarts()[lineOf(index)];
  }

  /** The code points before an index. A whole program may be one line, so counts are kept. */
  private int codePoints(int index) {
    if (codePointsBefore.length == 0) {
      int[] counts = new int[text.length() / BLOCK + 1];
      for (int block = 1; block < counts.length; block++) {
        counts[block] = counts[block - 1] + codePointsStarting((block - 1) * BLOCK, block * BLOCK);
      }
      codePointsBefore = counts;
    }
    return codePointsBefore[index / BLOCK] + codePointsStarting(index - index % BLOCK, index);
  }

  private int codePointsStarting(int from, int to) {
    // The character before may be the first half of a pair.
    int before = Math.min(from, 1);
    return text.codePointCount(from - before, to) - before;
  }

  private int lineOf(int index) {
    int found = Arrays.binarySearch(lineStarts(), index);
    return found >= 0 ? found : -found - 2;
  }

  private int[] lineStarts() {
    if (lineStarts.length == 0) {
      int count = 1;
      for (int index = 0; index < text.length(); index++) {
        count += endsLine(index) ? 1 : 0;
      }
      int[] starts = new int[count];
      int line = 1;
      for (int index = 0; index < text.length(); index++) {
        if (endsLine(index)) {
          starts[line++] = index + 1;
        }
      }
      lineStarts = starts;
    }
    return lineStarts;
  }

  private boolean endsLine(int index) {
    char character = text.charAt(index);
    return character == '\n' || (character == '\r' && !text.startsWith("\n", index + 1));
  }

  /**
   * A place in a source, as an editor counts it.
   *
   * @param line the line, from 1
   * @param column the column in code points, from 1
   */
  public record Position(int line, int column) {
    @Override
    public String toString() {
      return line + ":" + column;
    }
  }
}
