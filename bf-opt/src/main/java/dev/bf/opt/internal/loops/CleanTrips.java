package dev.bf.opt.internal.loops;

import dev.bf.ir.Statement;
import dev.bf.opt.internal.symbolic.Algebra;
import dev.bf.opt.internal.symbolic.CleanRun;
import dev.bf.opt.internal.symbolic.Effect;
import dev.bf.opt.internal.symbolic.Guard;
import dev.bf.opt.internal.symbolic.Path;
import dev.bf.opt.internal.symbolic.Value;
import java.util.List;
import java.util.Optional;

/**
 * Works out when compiling what many trips of a loop do if the cells that they meet are all zero.
 * That pays where a loop keeps coming back to such a state, as one does that counts in digits
 * spread along the tape.
 */
final class CleanTrips {
  private static final int MIN_TRIPS = 15;
  private static final int MAX_TRIPS = 256;
  private static final int MAX_CELLS = 24;

  private CleanTrips() {}

  /** The longest leap that ends just before a trip meets a new cell. */
  static Optional<Leap> leap(Statement.Loop loop, Algebra algebra) {
    // A leap is of no use if the loop's cell is seldom large enough for it.
    long maxRange = algebra.cellSize().mask() >>> 2;
    CleanRun run = new CleanRun(loop, algebra);
    int best = 0;
    for (int trips = 0; trips < MAX_TRIPS && trips <= 2 * best + 3; trips++) {
      int met = run.met().size();
      if (met > MAX_CELLS || run.range() > maxRange || !run.trip()) {
        break;
      }
      best = run.met().size() > met ? trips : best;
    }
    if (best < MIN_TRIPS) {
      return Optional.empty();
    }
    run = new CleanRun(loop, algebra);
    for (int trips = 0; trips < best; trips++) {
      run.trip();
    }
    Guard guard = new Guard(algebra);
    guard.require(new Path.Test(run.counterFails(), true));
    run.met().forEach(offset -> guard.require(new Path.Test(Value.cell(offset), true)));
    Optional<Effect> effect = run.changes().ifSmall();
    return guard
        .conditions()
        .flatMap(conditions -> effect.map(it -> new Leap(conditions, List.of(), it)));
  }
}
