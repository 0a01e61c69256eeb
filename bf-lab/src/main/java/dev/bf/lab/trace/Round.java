package dev.bf.lab.trace;

import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One path through a loop's body, which ends on the cell where it began, and neither reads nor
 * writes. A path also fixes which additions wrap, so all is affine in the cells at its start.
 *
 * @param offsets the cells that it uses, in the order of their numbers
 * @param results what it leaves in each
 * @param guards the path is taken if none of these is negative
 */
@SuppressWarnings("ArrayRecordComponent") // They are used in the hottest code, and never compared.
record Round(int[] offsets, Affine[] results, Affine[] guards) {
  /** The value of a cell that the run has not used yet, or that is too large for formulas. */
  static final long UNUSED = -1;

  /**
   * How often in a row a loop will take this path and change the cells by the same steps. If the
   * second round repeats the steps of the first, so do all later ones, and each guard runs out at a
   * steady rate.
   *
   * @param tape the value at each offset from the loop's cell
   * @return null if not even once, or for ever
   */
  @Nullable Leap leap(IntToLongFunction tape) {
    long[] cells = new long[offsets.length];
    for (int cell = 0; cell < cells.length; cell++) {
      cells[cell] = tape.applyAsLong(offsets[cell]);
      if (cells[cell] == UNUSED) {
        return null;
      }
    }
    long[] room = new long[guards.length];
    for (int guard = 0; guard < guards.length; guard++) {
      room[guard] = guards[guard].valueAt(cells);
      if (room[guard] < 0) {
        return null;
      }
    }
    long[] steps = new long[cells.length];
    for (int cell = 0; cell < cells.length; cell++) {
      steps[cell] = results[cell].valueAt(cells) - cells[cell];
    }
    for (int cell = 0; cell < cells.length; cell++) {
      if (results[cell].changeBy(steps) != steps[cell]) {
        return null;
      }
    }
    long rounds = Long.MAX_VALUE;
    for (int guard = 0; guard < guards.length; guard++) {
      long rate = -guards[guard].changeBy(steps);
      // Most rates are 1, and a division costs more than all the rest.
      long more = rate == 1 ? room[guard] : rate > 0 ? room[guard] / rate : rounds - 1;
      rounds = Math.min(rounds, more + 1);
    }
    return rounds == Long.MAX_VALUE ? null : new Leap(this, steps, rounds);
  }

  /** So many rounds along one path, each of which adds the same step to each of its cells. */
  record Leap(Round path, long[] steps, long rounds) {}
}
