package dev.bf.lab.trace;

import java.util.Arrays;
import java.util.Collections;
import java.util.Map;

/**
 * A balanced loop that counts its own cell by one, and adds a fixed amount to each of the others.
 */
final class Transfer {
  private final int[] offsets;
  private final int[] amounts;
  private final int step;
  private final int lowest;
  private final int highest;

  /** The loop that adds these amounts at these offsets, its own among them. */
  Transfer(Map<Integer, Integer> changes) {
    offsets = changes.keySet().stream().mapToInt(offset -> offset).filter(it -> it != 0).toArray();
    amounts = Arrays.stream(offsets).map(offset -> changes.getOrDefault(offset, 0)).toArray();
    step = changes.getOrDefault(0, 0);
    lowest = Collections.min(changes.keySet());
    highest = Collections.max(changes.keySet());
  }

  /** Whether all its cells lie between two offsets. */
  boolean staysWithin(int from, int to) {
    return lowest >= from && highest <= to;
  }

  /** How many rounds bring its cell to zero. */
  long rounds(long[] cells, int at, long largest) {
    return (step < 0 ? cells[at] : -cells[at]) & largest;
  }

  /** How many rounds it makes before it ends or a cell wraps. */
  long roundsWithoutWrapping(long[] cells, int at, long largest) {
    long rounds = room(cells[at], step, largest);
    for (int index = 0; index < offsets.length; index++) {
      long room = room(cells[at + offsets[index]], amounts[index], largest);
      int stride = Math.abs(amounts[index]);
      long most = stride == 1 ? room : Long.divideUnsigned(room, stride);
      rounds = Long.compareUnsigned(rounds, most) <= 0 ? rounds : most;
    }
    return rounds;
  }

  /**
   * How far a cell can go in a direction without wrapping. Like all counts here, it is unsigned.
   */
  static long room(long cell, int direction, long largest) {
    return (direction < 0 ? cell : ~cell) & largest;
  }

  /** Does so many rounds at once. */
  void run(long[] cells, int at, long rounds, long largest) {
    cells[at] = (cells[at] + rounds * step) & largest;
    for (int index = 0; index < offsets.length; index++) {
      int cell = at + offsets[index];
      cells[cell] = (cells[cell] + rounds * amounts[index]) & largest;
    }
  }
}
