package dev.bf.ir;

import java.util.Locale;

/** What lies at the ends of a tape. */
public enum TapeKind {
  /**
   * Nothing that a program may rely on. The tape's size is guaranteed on each side of the start.
   */
  ENDLESS,
  /**
   * A run stops at the first command that uses a cell before the start, or past the tape's size.
   */
  BOUNDED,
  /** The last cell is followed by the first. */
  RING;

  /** The kind that users call {@code endless}, {@code bounded} or {@code ring}. */
  public static TapeKind ofLabel(String label) {
    return Labels.find(values(), TapeKind::label, label);
  }

  /** The size that such a tape has unless the user gives one. */
  public int defaultSize() {
    return this == ENDLESS ? 1 << 26 : 30_000;
  }

  /** The largest size. A move around a ring must be no longer than one that a source can make. */
  public int maxSize() {
    return this == ENDLESS ? Machine.MAX_TAPE_SIZE : Source.MAX_LENGTH;
  }

  /** The name that users know this kind by. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
