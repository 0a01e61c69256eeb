package dev.bf.lab.text;

import dev.bf.ir.Span;

/** Tells sentences from code. */
final class Prose {
  private static final String CLOSERS = ")\"'";

  private Prose() {}

  /**
   * Whether the full stop or comma at an index ends a word of the comment before it. A single
   * letter, or a command straight after it, marks code that is annotated with its cells' names.
   */
  static boolean isPunctuation(String text, int commentStart, int index) {
    int wordEnd = index;
    while (wordEnd > commentStart && CLOSERS.indexOf(text.charAt(wordEnd - 1)) >= 0) {
      wordEnd--;
    }
    if (wordEnd == commentStart || !Character.isLetterOrDigit(text.codePointBefore(wordEnd))) {
      return false;
    }
    int lineStart = wordEnd;
    while (lineStart > commentStart && text.charAt(lineStart - 1) != '\n') {
      lineStart--;
    }
    boolean codeFollows =
        index + 1 < text.length() && "<>+-[]".indexOf(text.charAt(index + 1)) >= 0;
    return !codeFollows && countLetters(text, new Span(lineStart, wordEnd)) > 1;
  }

  static int countLetters(String text, Span span) {
    return (int)
        text.substring(span.start(), span.end()).codePoints().filter(Character::isLetter).count();
  }
}
