package dev.bf.testkit.fuzz;

import com.google.common.base.CharMatcher;
import java.util.Random;

/** Small changes that keep a program's brackets balanced. They turn idioms into near misses. */
final class Mutations {
  private static final CharMatcher COMMANDS = CharMatcher.anyOf("+-<>[].,");
  private static final String[] INSERTS = {
    "+", "-", "+", "-", ">", "<", ".", ",z", "[-]", ">+<", "<->", ">>-<<", ">[-]<"
  };
  private static final int EXCERPT_LENGTH = 400;

  private Mutations() {}

  /** The code without its comments. */
  static String commands(String code) {
    return COMMANDS.retainFrom(code);
  }

  /** The code with left and right swapped. */
  static String mirror(String code) {
    return code.replace('<', '|').replace('>', '<').replace('|', '>');
  }

  /** The code with one command added, removed, reversed, or swapped with the next. */
  static String mutate(String code, Random random) {
    StringBuilder text = new StringBuilder(code);
    int index = random.nextInt(code.length() + 1);
    int command = index < code.length() ? "+-<>".indexOf(code.charAt(index)) : -1;
    switch (command < 0 ? 0 : random.nextInt(4)) {
      case 0 -> text.insert(index, INSERTS[random.nextInt(INSERTS.length)]);
      case 1 -> text.deleteCharAt(index);
      case 2 -> text.setCharAt(index, "-+><".charAt(command));
      default ->
          text.deleteCharAt(index).insert(Math.min(index + 1, text.length()), code.charAt(index));
    }
    return text.toString();
  }

  /** The code with numbers in place of its first reads, so that its start can be worked out. */
  static String fixInput(String code, Random random) {
    int end = random.nextInt(2 * code.length() + 1);
    StringBuilder text = new StringBuilder();
    int depth = 0;
    for (int index = 0; index < code.length(); index++) {
      char command = code.charAt(index);
      depth += nesting(command);
      if (command == ',' && depth == 0 && index < end) {
        text.append("[-]").append("+".repeat(Math.max(0, InputKind.draw(code, index, random))));
      } else {
        text.append(command);
      }
    }
    return text.toString();
  }

  /** How a command changes the depth of loops. */
  static int nesting(char command) {
    return command == '[' ? 1 : command == ']' ? -1 : 0;
  }

  /** A short program whole; of a long one, a stretch that runs on cells filled from the input. */
  static String excerpt(String code, Random random) {
    if (code.length() <= EXCERPT_LENGTH) {
      return code;
    }
    StringBuilder text = new StringBuilder();
    for (int cell = 0; cell < 8; cell++) {
      text.append(random.nextBoolean() ? ",n>" : ",z>");
    }
    text.append("<".repeat(random.nextInt(1, 9)));
    return text + scrap(code, EXCERPT_LENGTH, random);
  }

  /** A stretch of at most so many commands, with its brackets matched. */
  static String scrap(String code, int length, Random random) {
    StringBuilder text = new StringBuilder();
    int start = random.nextInt(Math.max(1, code.length() - length));
    int depth = 0;
    for (char command :
        code.substring(start, Math.min(code.length(), start + length)).toCharArray()) {
      if (command != ']' || depth > 0) {
        text.append(command);
        depth += nesting(command);
      }
    }
    return text + "[-]]".repeat(depth);
  }
}
