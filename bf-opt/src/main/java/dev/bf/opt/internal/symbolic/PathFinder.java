package dev.bf.opt.internal.symbolic;

import dev.bf.ir.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Follows a block along each outcome of its tests for zero. */
public final class PathFinder extends Follower {
  private static final int MAX_PATHS = 64;
  private static final int MAX_TESTS = 10;
  private static final int MAX_STEADY_PATHS = 32;
  private static final int MAX_STEADY_TESTS = 20;

  private final int maxSteps;

  /** If set, comparisons within formulas do not fork: those of these cells are taken to fail. */
  private final @Nullable IntPredicate counters;

  private final List<Boolean> outcomes;
  private final List<Path.Test> tests = new ArrayList<>();
  private int longestScan;

  private PathFinder(
      int maxSteps,
      Algebra algebra,
      IntFunction<Value> initial,
      @Nullable IntPredicate counters,
      List<Boolean> outcomes) {
    super(algebra, initial);
    this.maxSteps = maxSteps;
    this.counters = counters;
    this.outcomes = outcomes;
  }

  /** The short paths through a block that only compute; none if there are too many to follow. */
  public static List<Path> paths(
      List<Statement> block, int maxSteps, Algebra algebra, IntFunction<Value> initial) {
    return find(block, maxSteps, algebra, initial, null);
  }

  /**
   * The first such paths on which no formula finds a counter equal to anything, and no nest is
   * entered.
   */
  public static List<Path> steady(
      List<Statement> block, int maxSteps, Algebra algebra, IntPredicate counters) {
    return find(block, maxSteps, algebra, Value::cell, counters);
  }

  private static List<Path> find(
      List<Statement> block,
      int maxSteps,
      Algebra algebra,
      IntFunction<Value> initial,
      @Nullable IntPredicate counters) {
    List<Path> paths = new ArrayList<>();
    // Each walk replays these outcomes, and takes "zero" at any test beyond them.
    List<Boolean> outcomes = new ArrayList<>();
    for (int walks = 0; walks < (counters == null ? MAX_PATHS : MAX_STEADY_PATHS); walks++) {
      PathFinder finder = new PathFinder(maxSteps, algebra, initial, counters, outcomes);
      if (finder.run(block) && !finder.hasTooManyTests()) {
        paths.add(new Path(finder.tests, finder.changes(), finder.pointer, finder.longestScan));
      }
      int last = outcomes.lastIndexOf(true);
      if (last < 0) {
        return paths;
      }
      outcomes.subList(last, outcomes.size()).clear();
      outcomes.add(false);
    }
    return counters == null ? List.of() : paths;
  }

  private boolean hasTooManyTests() {
    return tests.size() > (counters == null ? MAX_TESTS : MAX_STEADY_TESTS);
  }

  @Override
  boolean run(Statement statement) {
    return !hasTooManyTests() && super.run(statement);
  }

  /** A loop that stands for an if runs once, and a scan a few times. Longer runs are given up. */
  @Override
  boolean follows(Statement loop, int step, boolean hasMoved) {
    boolean scans = true;
    for (List<Statement> body : loop.blocks()) {
      for (Statement statement : body) {
        scans &= statement.blocks().isEmpty();
      }
    }
    longestScan = Math.max(longestScan, step);
    return step <= (scans && hasMoved ? maxSteps : 1) && (scans || counters == null);
  }

  /** The stores, less those that write what a test has shown to be there. */
  private Effect changes() {
    Effect effect = effect();
    for (Path.Test test : tests) {
      for (int offset : effect.changed()) {
        Value stored = effect.get(offset);
        if (test.zero()
            && stored.isConstant()
            && algebra.subtract(Value.cell(offset), stored).equals(test.value())) {
          effect.set(offset, Value.cell(offset));
        }
      }
    }
    return effect;
  }

  @Override
  Value isZero(Value value) {
    if (counters != null && !value.reads(counters)) {
      return algebra.isZero(value);
    }
    return decide(value, counters == null) ? Value.ONE : Value.ZERO;
  }

  @Override
  boolean decideZero(Value value) {
    return decide(value, true);
  }

  /**
   * Whether a value is zero on this path. Unless that is tried too, a new test finds it not to be.
   */
  private boolean decide(Value value, boolean triesZero) {
    for (Path.Test test : tests) {
      if (!test.zero() && algebra.excludesZero(test.value(), value)) {
        return false;
      }
      // A value that is a constant away from a zero is that constant.
      for (int sign = -1; sign <= 1; sign += 2) {
        Value gap = algebra.addMultiple(value, test.value(), sign);
        if (gap.isZero() || (gap.isConstant() && test.zero())) {
          return gap.isZero() && test.zero();
        }
      }
    }
    Value truth = value.isTwoValued() ? algebra.isNonZero(value) : value;
    if (truth.isConstant()) {
      return truth.isZero();
    }
    if (tests.size() == outcomes.size()) {
      outcomes.add(triesZero);
    }
    boolean zero = outcomes.get(tests.size());
    tests.add(new Path.Test(value, zero));
    return zero;
  }
}
