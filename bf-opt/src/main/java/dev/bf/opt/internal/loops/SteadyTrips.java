package dev.bf.opt.internal.loops;

import dev.bf.ir.Expression;
import dev.bf.ir.Statement;
import dev.bf.opt.internal.symbolic.Algebra;
import dev.bf.opt.internal.symbolic.Effect;
import dev.bf.opt.internal.symbolic.Guard;
import dev.bf.opt.internal.symbolic.Path;
import dev.bf.opt.internal.symbolic.PathFinder;
import dev.bf.opt.internal.symbolic.Progression;
import dev.bf.opt.internal.symbolic.Scheduler;
import dev.bf.opt.internal.symbolic.Speller;
import dev.bf.opt.internal.symbolic.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;

/**
 * Finds the ways through a loop's body that keep being taken until some counter reaches zero, as
 * between two borrows of a number that spans several cells. All trips up to then are one {@link
 * Leap}, and the body as written does what happens there.
 */
final class SteadyTrips {
  private static final int MAX_SCAN_STEPS = 3;
  private static final int MAX_CHOICES = 3;
  private static final int MAX_LEAPS = 2;
  private static final int MAX_COST = 80;
  private static final int MAX_BOUND = 12;

  private final Algebra algebra;
  private final int counter;
  private final Path path;
  private final Guard guard;

  /** The cells that each trip leaves at a constant, and that the next one reads. */
  private final Set<Integer> scratch = new TreeSet<>();

  private SteadyTrips(Algebra algebra, int counter, Path path) {
    this.algebra = algebra;
    this.counter = counter;
    this.path = path;
    guard = new Guard(algebra);
  }

  /** The leaps of a loop, along the ways that assume least. */
  static List<Leap> leaps(Statement.Loop loop, Algebra algebra) {
    // Only once a way is known do its counters show, whose comparisons then come out false.
    Set<Set<Integer>> choices = new LinkedHashSet<>();
    for (Path path : balancedPaths(loop, Set.of(), algebra)) {
      if (choices.size() < MAX_CHOICES) {
        choices.add(countersOf(path));
      }
    }
    choices.remove(Set.<Integer>of());
    List<Leap> leaps = new ArrayList<>();
    for (Set<Integer> counters : choices) {
      Optional<Leap> leap = Optional.empty();
      for (Path path :
          leaps.size() < MAX_LEAPS ? balancedPaths(loop, counters, algebra) : List.<Path>of()) {
        if (leap.isEmpty() && countersOf(path).containsAll(counters)) {
          leap = new SteadyTrips(algebra, loop.offset(), path).leap();
        }
      }
      leap.ifPresent(leaps::add);
    }
    return leaps;
  }

  /** The cells that a path changes by a formula of their own value alone. */
  private static Set<Integer> countersOf(Path path) {
    Set<Integer> counters = new HashSet<>();
    for (int offset : path.effect().changed()) {
      Value value = path.effect().get(offset);
      if (!value.isConstant() && !value.reads(cell -> cell != offset)) {
        counters.add(offset);
      }
    }
    return counters;
  }

  private static List<Path> balancedPaths(
      Statement.Loop loop, Set<Integer> counters, Algebra algebra) {
    List<Path> paths =
        new ArrayList<>(
            PathFinder.steady(loop.body(), MAX_SCAN_STEPS, algebra, counters::contains));
    paths.removeIf(path -> path.move() != 0);
    paths.sort((left, right) -> left.tests().size() - right.tests().size());
    return paths;
  }

  private Optional<Leap> leap() {
    List<Path.Test> tests = new ArrayList<>(path.tests());
    tests.add(new Path.Test(path.effect().get(counter), false));
    findScratch(tests);
    IntFunction<Value> clean =
        cell -> scratch.contains(cell) ? path.effect().get(cell) : Value.cell(cell);
    Effect trip = new Effect(algebra);
    for (int offset : path.effect().changed()) {
      Value value = algebra.substitute(path.effect().get(offset), clean);
      if (scratch.contains(offset)) {
        guard.require(new Path.Test(algebra.subtract(Value.cell(offset), value), true));
      } else {
        trip.set(offset, value);
      }
    }
    tests.replaceAll(test -> new Path.Test(algebra.substitute(test.value(), clean), test.zero()));
    return Progression.of(trip).flatMap(progression -> leap(progression, trip, tests));
  }

  private void findScratch(List<Path.Test> tests) {
    List<Value> formulas = new ArrayList<>();
    tests.forEach(test -> formulas.add(test.value()));
    for (int offset : path.effect().changed()) {
      formulas.add(path.effect().get(offset));
    }
    for (int offset : path.effect().changed()) {
      for (Value formula : path.effect().get(offset).isConstant() ? formulas : List.<Value>of()) {
        if (formula.reads(cell -> cell == offset)) {
          scratch.add(offset);
        }
      }
    }
  }

  /** Each test either bounds the number of trips or, if no trip changes it, goes into the guard. */
  private Optional<Leap> leap(Progression progression, Effect trip, List<Path.Test> tests) {
    Set<Value> bounds = new TreeSet<>();
    for (Path.Test test : tests) {
      if (!test.value().reads(trip::changes)) {
        guard.require(test);
        continue;
      }
      Optional<Value> bound =
          progression.tripsToZero(test.zero() ? algebra.isZero(test.value()) : test.value());
      if (bound.isEmpty() || bound.get().size() > MAX_BOUND) {
        return Optional.empty();
      }
      bounds.add(bound.get());
    }
    for (Value bound : List.copyOf(bounds)) {
      // Unless it is zero, a bound is higher than the one that is one less.
      if (bounds.contains(algebra.add(bound, -1))) {
        bounds.remove(bound);
        if (!bound.isCell(counter)) {
          guard.require(new Path.Test(bound, false));
        }
      }
    }
    if (bounds.isEmpty()) {
      return Optional.empty();
    }
    List<Expression> spelt = new ArrayList<>();
    Effect effect = advance(progression, bounds, spelt);
    return effect.ifSmall().isEmpty() || Scheduler.cost(effect) > MAX_COST
        ? Optional.empty()
        : guard.conditions().map(conditions -> new Leap(conditions, spelt, effect));
  }

  /** The effect of as many trips as the least bound. Adds the bounds that it leaves to the code. */
  private Effect advance(Progression progression, Set<Value> bounds, List<Expression> spelt) {
    if (bounds.size() == 1 && !progression.hasResults()) {
      return progression.advance(new Effect(algebra), bounds.iterator().next());
    }
    bounds.forEach(bound -> spelt.add(new Speller(algebra).spell(bound)));
    return progression.hasResults()
        ? progression.advanceBeyond(algebra.add(Value.unknown(), -1))
        : progression.advance(new Effect(algebra), Value.unknown());
  }
}
