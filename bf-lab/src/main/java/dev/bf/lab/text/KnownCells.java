package dev.bf.lab.text;

import dev.bf.ir.CellSize;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.TreeMap;

/** The values that cells have whenever a run reaches some place in the source. */
final class KnownCells {
  /** Past this many, all are forgotten, so that memory does not grow with the source. */
  private static final int MAX_CELLS = 4096;

  private final CellSize size;
  private final NavigableMap<Integer, Long> values = new TreeMap<>();
  private int pointer;

  // Cells outside this range that have no entry are still zero. It starts empty.
  private int lowestUnknown = Integer.MAX_VALUE;
  private int highestUnknown = Integer.MIN_VALUE;

  KnownCells(CellSize size) {
    this.size = size;
  }

  /** The value of the cell under the pointer, if it is known. */
  OptionalLong current() {
    Long value = values.get(pointer);
    if (value != null) {
      return OptionalLong.of(value);
    }
    boolean untouched = pointer < lowestUnknown || pointer > highestUnknown;
    return untouched ? OptionalLong.of(0) : OptionalLong.empty();
  }

  void move(int distance) {
    pointer += distance;
  }

  void add(int amount) {
    current().ifPresent(value -> set(value + amount));
  }

  void set(long value) {
    if (values.size() == MAX_CELLS) {
      forgetAll();
    }
    values.put(pointer, size.wrap(value));
  }

  /** Forgets the cells from one offset to another. */
  void forget(int from, int to) {
    values.subMap(pointer + from, true, pointer + to, true).clear();
    lowestUnknown = Math.min(lowestUnknown, pointer + from);
    highestUnknown = Math.max(highestUnknown, pointer + to);
  }

  /** Forgets all that the loop at the pointer may change. */
  void forget(LoopEffect loop) {
    if (loop.isBalanced()) {
      forget(loop.lowest(), loop.highest());
    } else {
      forgetAll();
    }
  }

  private void forgetAll() {
    values.clear();
    lowestUnknown = Integer.MIN_VALUE;
    highestUnknown = Integer.MAX_VALUE;
  }
}
