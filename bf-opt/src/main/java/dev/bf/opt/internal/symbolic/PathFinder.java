package dev.bf.opt.internal.symbolic;

import dev.bf.ir.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Follows a block along each outcome of its tests for zero. On one path the pointer is always
 * known, however the brackets move it.
 */
public final class PathFinder extends Evaluator {
  private static final int MAX_PATHS = 64;
  private static final int MAX_TESTS = 10;

  private final int maxSteps;
  private final Algebra algebra;
  private final List<Boolean> outcomes;
  private final List<Path.Test> tests = new ArrayList<>();
  private int longestScan;

  private PathFinder(
      int maxSteps, Algebra algebra, IntFunction<Value> initial, List<Boolean> outcomes) {
    super(algebra, initial);
    this.maxSteps = maxSteps;
    this.algebra = algebra;
    this.outcomes = outcomes;
  }

  /** The short paths through a block that only compute; none if there are too many to follow. */
  public static List<Path> paths(
      List<Statement> block, int maxSteps, Algebra algebra, IntFunction<Value> initial) {
    List<Path> paths = new ArrayList<>();
    // Each walk replays these outcomes, and takes "zero" at any test beyond them.
    List<Boolean> outcomes = new ArrayList<>();
    for (int walks = 0; walks < MAX_PATHS; walks++) {
      PathFinder finder = new PathFinder(maxSteps, algebra, initial, outcomes);
      if (finder.run(block) && finder.tests.size() <= MAX_TESTS) {
        paths.add(new Path(finder.tests, finder.changes(), finder.pointer, finder.longestScan));
      }
      int last = outcomes.lastIndexOf(true);
      if (last < 0) {
        return paths;
      }
      outcomes.subList(last, outcomes.size()).clear();
      outcomes.add(false);
    }
    return List.of();
  }

  @Override
  boolean run(Statement statement) {
    if (tests.size() > MAX_TESTS) {
      return false;
    }
    if (statement instanceof Statement.If branch) {
      return run(decideZero(branch.condition().accept(this)) ? branch.otherwise() : branch.then());
    }
    if (statement instanceof Statement.Loop loop) {
      return runLoop(loop);
    }
    return super.run(statement);
  }

  /** A loop that stands for an if runs once, and a scan a few times. Longer runs are given up. */
  private boolean runLoop(Statement.Loop loop) {
    boolean scans = true;
    for (Statement statement : loop.body()) {
      scans &= statement.blocks().isEmpty();
    }
    int start = pointer;
    for (int steps = 1; !decideZero(load(loop.offset())); steps++) {
      if (steps > (scans && pointer != start ? maxSteps : 1) || !run(loop.body())) {
        return false;
      }
      longestScan = Math.max(longestScan, steps);
    }
    return true;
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
    return decideZero(value) ? Value.ONE : Value.ZERO;
  }

  private boolean decideZero(Value value) {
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
    if (value.isConstant()) {
      return value.isZero();
    }
    if (tests.size() == outcomes.size()) {
      outcomes.add(true);
    }
    boolean zero = outcomes.get(tests.size());
    tests.add(new Path.Test(value, zero));
    return zero;
  }
}
