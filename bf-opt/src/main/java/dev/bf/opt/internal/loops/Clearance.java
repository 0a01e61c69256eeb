package dev.bf.opt.internal.loops;

import dev.bf.ir.Expression;
import dev.bf.ir.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The positions from which one trip of a loop stays clear of the tape's edges, provided that the
 * loops within it run at most once. From there the trip is the same without its tests of the
 * pointer, which no formula can follow.
 */
final class Clearance {
  private long first = Integer.MIN_VALUE;
  private long last = Integer.MAX_VALUE;

  // How far the pointer may be from where the trip began.
  private long least;
  private long most;

  private Clearance() {}

  /** A loop as it runs when clear of the edges. */
  static Statement.Loop withoutTests(Statement.Loop loop) {
    return loop.mapBlocks(Clearance::withoutTests);
  }

  private static List<Statement> withoutTests(List<Statement> block) {
    List<Statement> out = new ArrayList<>(block.size());
    for (Statement statement : block) {
      if (statement instanceof Statement.If test
          && test.condition() instanceof Expression.Outside) {
        out.addAll(withoutTests(test.otherwise()));
      } else {
        out.add(statement.mapBlocks(Clearance::withoutTests));
      }
    }
    return out;
  }

  /** Runs some code in place of a loop from where that is clear; none if it is nowhere. */
  static Optional<Statement> guard(Statement.Loop loop, Statement code) {
    Clearance clear = new Clearance();
    clear.follow(loop.body());
    if (clear.first > clear.last || clear.first == Integer.MIN_VALUE) {
      return Optional.empty();
    }
    Expression outside = new Expression.Outside((int) clear.first, (int) clear.last);
    return Optional.of(new Statement.If(outside, List.of(loop), List.of(code), loop.span()));
  }

  private void follow(List<Statement> block) {
    for (Statement statement : block) {
      if (statement instanceof Statement.If test
          && test.condition() instanceof Expression.Outside outside) {
        first = Math.max(first, outside.first() - least);
        last = Math.min(last, outside.last() - most);
        follow(test.otherwise());
      } else if (statement instanceof Statement.If branch) {
        followEither(branch.then(), branch.otherwise());
      } else if (statement instanceof Statement.Loop loop) {
        followEither(loop.body(), List.of());
      } else if (statement instanceof Statement.Scan scan) {
        followEither(List.of(new Statement.Move(scan.stride(), scan.span())), List.of());
      } else {
        least += statement.effects().distance();
        most += statement.effects().distance();
      }
    }
  }

  private void followEither(List<Statement> one, List<Statement> other) {
    long[] before = {least, most};
    follow(one);
    long[] afterOne = {least, most};
    least = before[0];
    most = before[1];
    follow(other);
    least = Math.min(least, afterOne[0]);
    most = Math.max(most, afterOne[1]);
  }
}
