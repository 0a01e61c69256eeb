package dev.bf.lab.trace;

import dev.bf.lab.trace.Round.Leap;
import dev.bf.lab.trace.RoundRecorder.Range;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Learns the usual paths through hot loops, such as those that multiply and divide, and does at
 * once the rounds that repeat one. A loop in which that gains nothing is tried ever more seldom.
 *
 * <p>The optimiser's closed forms cannot serve: they hold modulo the cell size, and so hide the
 * round in which a cell first wraps.
 */
final class Leaps {
  /** A shorter leap takes longer than its rounds would. */
  private static final int WORTHWHILE_ROUNDS = 8;

  /** In a division: to the first time that the divisor runs out, and then to the last. */
  private static final int LEAPS_IN_A_ROW = 2;

  private static final int MAX_WAIT = 1 << 24;
  private static final int MAX_PATHS = 6;

  /** Formulas could overflow on more, so rounds that use a larger value are not leapt. */
  private static final long MAX_VALUE = 0xFFFF_FFFFL;

  private final TraceCode code;
  private final long largest;
  private final Map<Integer, History> loops = new HashMap<>();
  private Range range;

  Leaps(TraceCode code, long largest) {
    this.code = code;
    this.largest = largest;
    range = new Range(largest & MAX_VALUE, false);
  }

  /** Once a wraparound has been noted, rounds that wrap have nothing new in them. */
  void allowWrapping() {
    range = new Range(range.largest(), range.largest() == largest);
  }

  /**
   * Leaps if the loop that opens at an instruction allows it.
   *
   * @param at the index of the loop's cell
   * @param low the index of the first cell that the run has used
   * @param high that of the last
   * @return how many rounds the loop should make before the next attempt
   */
  int attempt(int open, long[] cells, int at, int low, int high) {
    History loop = loops.computeIfAbsent(open, unused -> new History());
    IntToLongFunction tape =
        offset ->
            offset < low - at || offset > high - at || (cells[at + offset] & ~MAX_VALUE) != 0
                ? Round.UNUSED
                : cells[at + offset];
    long rounds = 0;
    for (int count = 0; count < LEAPS_IN_A_ROW && cells[at] != 0; count++) {
      Leap leap = findLeap(loop, open, tape);
      if (leap == null) {
        break;
      }
      int[] offsets = leap.path().offsets();
      for (int cell = 0; cell < offsets.length; cell++) {
        cells[at + offsets[cell]] += leap.rounds() * leap.steps()[cell];
      }
      rounds += leap.rounds();
    }
    loop.wait = rounds >= WORTHWHILE_ROUNDS ? 0 : Math.min(MAX_WAIT, loop.wait + loop.wait / 4 + 1);
    return loop.wait;
  }

  private @Nullable Leap findLeap(History loop, int open, IntToLongFunction tape) {
    for (Round path : loop.paths) {
      Leap leap = path.leap(tape);
      if (leap != null) {
        return leap;
      }
    }
    // Recording costs as much as thousands of rounds, so only misses 1, 2, 4, 8… lead to it.
    Leap leap =
        Long.bitCount(++loop.misses) == 1 ? RoundRecorder.findLeap(code, open, range, tape) : null;
    if (leap != null) {
      loop.remember(leap.path());
    }
    return leap;
  }

  private static final class History {
    final List<Round> paths = new ArrayList<>();
    long misses;
    int wait;

    void remember(Round path) {
      if (paths.size() == MAX_PATHS) {
        paths.remove(MAX_PATHS - 1);
      }
      paths.add(0, path);
    }
  }
}
