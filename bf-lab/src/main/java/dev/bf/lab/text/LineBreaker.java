package dev.bf.lab.text;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;

/**
 * Breaks a line of commands so that a loop is either all on one line, or has its {@code [} at the
 * end of one and its {@code ]} at the start of another. A single command may stay beside such a
 * bracket, as in {@code [-} and {@code >]}.
 */
final class LineBreaker {
  /** Indentation does not count. */
  private static final int WIDTH = 100;

  private final String line;
  private final List<String> pieces = new ArrayList<>();
  private int start;

  private LineBreaker(String line) {
    this.line = line;
  }

  /** The pieces of a line that neither starts nor ends with a blank. None would be broken again. */
  static List<String> pieces(String line) {
    return new LineBreaker(line).pieces();
  }

  private List<String> pieces() {
    BitSet whole = loopsToKeepWhole();
    for (int index = 0; index < line.length(); ) {
      char command = line.charAt(index);
      int end = whole.get(index) ? whole.nextClearBit(index) + 1 : index + 1;
      boolean opens = command == '[' && !whole.get(index);
      if (opens && isLone(skipBlanks(line, end), line.length())) {
        end = line.length();
      }
      if (end - start > WIDTH || (command == ']' && !isLone(start, index))) {
        breakAt(index);
      }
      if (opens) {
        breakAt(end);
      }
      index = skipBlanks(line, end);
    }
    breakAt(line.length());
    return pieces;
  }

  /** Marks each such loop, but for its {@code ]}. In a long line they are the innermost. */
  private BitSet loopsToKeepWhole() {
    BitSet whole = new BitSet();
    Deque<Integer> open = new ArrayDeque<>();
    for (int index = 0; index < line.length(); index++) {
      if (line.charAt(index) == '[') {
        if (line.length() > WIDTH) {
          open.clear();
        }
        open.push(index);
      } else if (line.charAt(index) == ']' && !open.isEmpty()) {
        int from = open.pop();
        if (index - from < WIDTH) {
          whole.set(from, index);
        }
      }
    }
    return whole;
  }

  /** Whether a stretch that starts with a command holds no other, and that one is no bracket. */
  private boolean isLone(int from, int to) {
    return from < to && "[]".indexOf(line.charAt(from)) < 0 && skipBlanks(line, from + 1) == to;
  }

  private void breakAt(int index) {
    if (index > start) {
      pieces.add(line.substring(start, index).strip());
      start = skipBlanks(line, index);
    }
  }

  static int skipBlanks(String text, int from) {
    int index = from;
    while (index < text.length() && isBlank(text.charAt(index))) {
      index++;
    }
    return index;
  }

  static boolean isBlank(char character) {
    return character == ' ' || character == '\t';
  }
}
