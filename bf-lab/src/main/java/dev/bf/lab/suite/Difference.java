package dev.bf.lab.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HexFormat;

/** Shows people where an output first goes wrong. */
final class Difference {
  /** The bytes that are shown on each side of the place. */
  private static final int CONTEXT = 32;

  private static final int LONGEST_CHARACTER = 4;

  private Difference() {}

  /** A headline, then both versions of the line with a caret under the place. They must differ. */
  static String between(byte[] expected, byte[] actual) {
    int mismatch = Arrays.mismatch(expected, actual);
    int line = 1;
    int lineStart = 0;
    for (int index = 0; index < mismatch; index++) {
      if (expected[index] == '\n') {
        line++;
        lineStart = index + 1;
      }
    }
    int place = Math.max(lineStart, startOfCharacter(expected, mismatch));
    int from = Math.max(lineStart, startOfCharacter(expected, place - CONTEXT));
    String before = (from > lineStart ? "..." : "") + '"' + escape(expected, from, place);
    return headline(expected, actual, mismatch)
        + (" at line " + line + ", byte " + mismatch)
        + ("\nexpected: " + before + restOfLine(expected, place))
        + ("\nactual:   " + before + restOfLine(actual, place))
        + ("\n          " + " ".repeat(before.codePointCount(0, before.length())) + "^");
  }

  private static String headline(byte[] expected, byte[] actual, int mismatch) {
    boolean early = mismatch == actual.length;
    if (!early && mismatch < expected.length) {
      return "the output differs";
    }
    byte[] longer = early ? expected : actual;
    if (longer.length == mismatch + 1 && longer[mismatch] == '\n') {
      return "only the " + (early ? "expected" : "actual") + " output ends in a line feed,";
    }
    return early ? "the output ends too soon," : "the output goes on past its end,";
  }

  private static String restOfLine(byte[] bytes, int from) {
    int limit = Math.min(bytes.length, startOfCharacter(bytes, from + CONTEXT));
    for (int index = from; index < limit; index++) {
      if (bytes[index] == '\n') {
        return escape(bytes, from, index + 1) + '"';
      }
    }
    return escape(bytes, from, limit) + (limit < bytes.length ? "\"..." : "\"");
  }

  private static int startOfCharacter(byte[] bytes, int index) {
    int start = index;
    while (start > 0 && index - start < LONGEST_CHARACTER - 1 && continuesCharacter(bytes, start)) {
      start--;
    }
    return start;
  }

  private static boolean continuesCharacter(byte[] bytes, int index) {
    return index < bytes.length && (bytes[index] & 0xC0) == 0x80;
  }

  /** Visible characters of UTF-8 stay, and all else is escaped as in C. */
  private static String escape(byte[] bytes, int from, int to) {
    StringBuilder text = new StringBuilder();
    for (int index = from; index < to; ) {
      int length = Math.min(LONGEST_CHARACTER, to - index);
      int character = new String(bytes, index, length, UTF_8).codePointAt(0);
      int special = "\n\r\t\\\"".indexOf(character);
      if (special >= 0) {
        text.append('\\').append("nrt\\\"".charAt(special));
        index++;
      } else if (isVisible(character)) {
        text.appendCodePoint(character);
        index += Character.toString(character).getBytes(UTF_8).length;
      } else {
        text.append("\\x").append(HexFormat.of().toHexDigits(bytes[index++]));
      }
    }
    return text.toString();
  }

  private static boolean isVisible(int character) {
    int type = Character.getType(character);
    return character == ' '
        || (character != '\uFFFD'
            && !Character.isSpaceChar(character)
            && type != Character.CONTROL
            && type != Character.FORMAT
            && type != Character.UNASSIGNED);
  }
}
