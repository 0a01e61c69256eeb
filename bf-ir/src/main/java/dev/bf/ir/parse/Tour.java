package dev.bf.ir.parse;

import dev.bf.ir.Expression;
import dev.bf.ir.Operator;
import dev.bf.ir.Statement;
import java.util.IdentityHashMap;
import java.util.List;

/** Where a block of commands, as the parser makes them, may go. */
final class Tour {
  /** The offsets of the cells that it may use, unless it drifts. */
  Interval hull = Interval.NONE;

  /** The sum of its own moves. */
  long distance;

  /** Whether loops within it may take the pointer further, that way. */
  boolean driftsLeft;

  boolean driftsRight;

  boolean hasLoops;

  /** Whether it is sure to end, and nothing shows before then. */
  boolean quiet = true;

  /** Whether its own commands change the first cell by an odd amount. */
  private boolean odd;

  private boolean onlyLooks = true;
  private boolean movesLeft;
  private boolean movesRight;

  private Tour() {}

  boolean drifts() {
    return driftsLeft || driftsRight;
  }

  boolean isBalanced() {
    return !drifts() && distance == 0;
  }

  /** Whether a loop over this block is balanced and {@link #quiet}. */
  boolean countsDown() {
    return isBalanced() && quiet && !hasLoops && odd;
  }

  /** Whether it only tests cells, and moves one way. */
  boolean isSearch() {
    return onlyLooks && !(movesLeft && movesRight);
  }

  private void add(Statement statement, Cache cache) {
    if (statement instanceof Statement.Move move) {
      distance += move.distance();
      movesLeft |= move.distance() < 0;
      movesRight |= move.distance() > 0;
    } else if (statement instanceof Statement.Call) {
      driftsLeft = true;
      driftsRight = true;
      onlyLooks = false;
      quiet = false;
    } else if (statement instanceof Statement.Loop loop) {
      Tour body = cache.of(loop);
      hull = hull.or(body.hull.or(Interval.ZERO).plus(distance));
      driftsLeft |= body.driftsLeft || body.distance < 0;
      driftsRight |= body.driftsRight || body.distance > 0;
      hasLoops = true;
      onlyLooks &= body.onlyLooks;
      movesLeft |= body.movesLeft;
      movesRight |= body.movesRight;
      quiet &= body.countsDown();
    } else {
      hull = usesCell(statement) ? hull.or(Interval.of(distance)) : hull;
      quiet &= statement instanceof Statement.Assign;
      onlyLooks = false;
      odd ^= distance == 0 && addsOddAmount(statement);
    }
  }

  /** Whether a statement begins by using the cell at the pointer. */
  static boolean usesCell(Statement statement) {
    return !(statement instanceof Statement.Move
        || statement instanceof Statement.Call
        || statement instanceof Statement.If);
  }

  private static boolean addsOddAmount(Statement statement) {
    return statement instanceof Statement.Assign assign
        && assign.value() instanceof Expression.Binary change
        && (change.operator() == Operator.ADD || change.operator() == Operator.SUBTRACT)
        && change.right() instanceof Expression.Constant amount
        && amount.value() % 2 != 0;
  }

  /** Remembers the tours of loops' bodies, so that nested ones are summed up once. */
  static final class Cache {
    private final IdentityHashMap<Statement, Tour> known = new IdentityHashMap<>();

    Tour of(Statement.Loop loop) {
      Tour tour = known.get(loop);
      if (tour == null) {
        tour = of(loop.body());
        known.put(loop, tour);
      }
      return tour;
    }

    Tour of(List<Statement> block) {
      Tour tour = new Tour();
      for (Statement statement : block) {
        tour.add(statement, this);
      }
      return tour;
    }
  }
}
