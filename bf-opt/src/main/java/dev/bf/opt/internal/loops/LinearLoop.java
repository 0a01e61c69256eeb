package dev.bf.opt.internal.loops;

import dev.bf.opt.internal.symbolic.Algebra;
import dev.bf.opt.internal.symbolic.Effect;
import dev.bf.opt.internal.symbolic.Progression;
import dev.bf.opt.internal.symbolic.Value;
import java.util.Optional;

/**
 * The total effect of a loop whose body only computes, and does the same on each trip.
 *
 * @param effect what the loop does, if it is entered and ends
 * @param coversNoTrips whether both formulas are also right when the loop is skipped
 * @param endless a formula that is not zero just when the loop, once entered, never ends
 */
public record LinearLoop(Effect effect, boolean coversNoTrips, Value endless) {
  /** Scratch cells are clean after one trip, and copies of them after two. */
  private static final int MAX_SPECIAL_TRIPS = 2;

  /** Solves {@code while [counter] { trip }}. */
  static Optional<LinearLoop> solve(Effect trip, int counter) {
    return solve(trip, counter, MAX_SPECIAL_TRIPS);
  }

  private static Optional<LinearLoop> solve(Effect trip, int counter, int specialTrips) {
    if (trip.get(counter).isZero()) {
      return Optional.of(new LinearLoop(trip, false, Value.ZERO));
    }
    Optional<LinearLoop> solved =
        Progression.of(trip).flatMap(progression -> solveByCounter(progression, counter));
    if (solved.isEmpty()) {
      solved = solveByTest(trip, counter);
    }
    if (solved.isEmpty()) {
      solved = solveByPairs(trip, counter);
    }
    if (solved.isEmpty() && specialTrips > 0) {
      solved = solveAfterFirstTrip(trip, counter, specialTrips - 1);
    }
    if (solved.isEmpty() || solved.get().effect.ifSmall().isEmpty()) {
      return Optional.empty();
    }
    solved.get().effect.set(counter, Value.ZERO);
    return solved;
  }

  /** The tested cell may be a flag, which each trip computes from the real counters. */
  private static Optional<LinearLoop> solveByTest(Effect trip, int counter) {
    Algebra algebra = trip.algebra();
    Value test = trip.get(counter);
    Effect notLast = new Effect(algebra);
    for (int offset : trip.changed()) {
      notLast.set(offset, algebra.assumeNonZero(trip.get(offset), test));
    }
    return Progression.of(notLast)
        .flatMap(
            progression ->
                progression
                    .tripsToZero(test)
                    .map(trips -> progression.advance(new Effect(algebra), trips).then(trip)))
        .map(total -> new LinearLoop(total, false, Value.ZERO));
  }

  private static Optional<LinearLoop> solveByCounter(Progression progression, int counter) {
    Algebra algebra = progression.algebra();
    Value cell = Value.cell(counter);
    long step = progression.constantStep(cell).orElse(0);
    if (step == 0) {
      return Optional.empty();
    }
    Value trips = progression.tripsToZero(cell, step);
    Value endless = algebra.remainder(cell, algebra.constant(Long.lowestOneBit(step)));
    return Optional.of(
        progression.hasResults()
            ? new LinearLoop(progression.advanceBeyond(algebra.add(trips, -1)), false, endless)
            : new LinearLoop(progression.advance(new Effect(algebra), trips), true, endless));
  }

  /** A flag that toggles, as in halving, is back where it was after two trips. */
  private static Optional<LinearLoop> solveByPairs(Effect trip, int counter) {
    Algebra algebra = trip.algebra();
    Value test = trip.get(counter);
    if (!test.isCellPlusConstant(counter) || test.constant() % 2 == 0) {
      return Optional.empty();
    }
    return trip.then(trip)
        .ifSmall()
        .flatMap(Progression::of)
        .filter(pairs -> !pairs.hasResults())
        .map(
            pairs -> {
              Value trips = pairs.tripsToZero(Value.cell(counter), test.constant());
              Value two = algebra.constant(2);
              Effect even = pairs.advance(new Effect(algebra), algebra.divide(trips, two));
              Effect total = even.then(trip).orElse(algebra.remainder(trips, two), even);
              return new LinearLoop(total, true, Value.ZERO);
            });
  }

  /** Cells that a second trip leaves as the first did are constants for the rest of the loop. */
  private static Optional<LinearLoop> solveAfterFirstTrip(
      Effect trip, int counter, int specialTrips) {
    Algebra algebra = trip.algebra();
    Effect later = new Effect(algebra);
    for (int offset : trip.changed()) {
      Value value = trip.get(offset);
      if (!trip.evaluate(value).equals(value)) {
        later.set(
            offset,
            algebra.substitute(
                value, cell -> trip.get(cell).isConstant() ? trip.get(cell) : Value.cell(cell)));
      }
    }
    if (later.sameAs(trip)) {
      return Optional.empty();
    }
    return solve(later, counter, specialTrips)
        .map(
            rest -> {
              LinearLoop any = rest.coveringNoTrips(counter);
              return new LinearLoop(trip.then(any.effect), false, trip.evaluate(any.endless));
            });
  }

  /** This solution, made right for a loop that is skipped: such a loop does nothing, and ends. */
  private LinearLoop coveringNoTrips(int counter) {
    if (coversNoTrips) {
      return this;
    }
    Algebra algebra = effect.algebra();
    Value entered = Value.cell(counter);
    return new LinearLoop(
        effect.orElse(entered, new Effect(algebra)),
        true,
        algebra.select(entered, endless, Value.ZERO));
  }
}
