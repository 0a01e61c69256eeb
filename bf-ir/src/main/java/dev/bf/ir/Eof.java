package dev.bf.ir;

import java.util.Locale;

/** What a read leaves in its cell at the end of input. */
public enum Eof {
  /** The cell keeps its value. */
  UNCHANGED,
  /** The cell becomes zero. */
  ZERO,
  /** All of the cell's bits become set. */
  MINUS_ONE;

  /** The mode that users call {@code unchanged}, {@code zero} or {@code minus-one}. */
  public static Eof ofLabel(String label) {
    return Labels.find(values(), Eof::label, label);
  }

  /** What a read stores in a cell, given the byte that it got, or -1 at the end of input. */
  public long afterRead(long cell, int input) {
    if (input >= 0 || this == MINUS_ONE) {
      return input;
    }
    return this == ZERO ? 0 : cell;
  }

  /** The name that users know this mode by. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
