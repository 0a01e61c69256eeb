package dev.bf.playground;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntToLongFunction;

/**
 * The latest moments of a run, and the one on show. A command changes only the cell under the
 * pointer, so a moment needs to hold no other.
 */
final class History {
  private final int[] places;
  private final int[] pointers;
  private final long[] values;

  /** Cells as they were at the moment on show. The others are as the run has them. */
  private final Map<Integer, Long> earlier = new HashMap<>();

  private long latest = -1;
  private long shown = -1;

  History(int moments) {
    places = new int[moments];
    pointers = new int[moments];
    values = new long[moments];
  }

  /** Adds a moment, and shows it. The latest must be on show. */
  void add(int place, int pointer, long value) {
    shown = ++latest;
    places[slot()] = place;
    pointers[slot()] = pointer;
    values[slot()] = value;
  }

  boolean atLatest() {
    return shown == latest;
  }

  boolean canGoBack() {
    return shown > Math.max(0, latest - places.length + 1);
  }

  /** Shows the next moment, or with -1 the one before. */
  void move(int direction) {
    shown += direction;
    earlier.put(pointer(), value());
    if (atLatest()) {
      earlier.clear();
    }
  }

  /** Where the next command starts. */
  int place() {
    return places[slot()];
  }

  int pointer() {
    return pointers[slot()];
  }

  /** The cell under the pointer. */
  long value() {
    return values[slot()];
  }

  long cell(int position, IntToLongFunction latestCells) {
    return earlier.getOrDefault(position, latestCells.applyAsLong(position));
  }

  private int slot() {
    return (int) (shown % places.length);
  }
}
