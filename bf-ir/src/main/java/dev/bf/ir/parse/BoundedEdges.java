package dev.bf.ir.parse;

import dev.bf.ir.Expression;
import dev.bf.ir.Machine;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import java.util.List;

/**
 * Stops a run that uses a cell off a bounded tape. The stop may come early or late by any code that
 * is {@linkplain Tour#quiet quiet}, which lets one check serve many commands.
 *
 * <p>The cells beyond the edges are zeros. So a loop that is entered stands on the tape, and one
 * that tests a cell beyond ends there: a check after it serves for all its tests.
 */
final class BoundedEdges extends Edges {
  /** Whether a loop has just ended, on a cell that is yet to be checked. */
  private boolean owing;

  /** Whether a loop that counts a cell down ends soon even if no pass solves it. */
  private final boolean countsAreShort;

  BoundedEdges(Machine machine, boolean stepwise, Interval start) {
    super(machine, stepwise, start);
    countsAreShort = machine.cellSize().bits() <= Short.SIZE;
  }

  @Override
  Interval anywhere() {
    return Interval.ALL;
  }

  @Override
  void addStretch(List<Statement> stretch, Tour tour) {
    Interval owed = owing ? Interval.ZERO : Interval.NONE;
    Interval hull = tour.hull.or(owed);
    owing = false;
    Interval afterOneCheck = position.and(fitting(sureHull(stretch, 0).or(owed)));
    if (!careful && tour.hasLoops && mayFit(hull) && !fitting(hull).contains(afterOneCheck)) {
      addVersions(hull, stretch, () -> addChecked(stretch, owed));
    } else {
      addChecked(stretch, owed);
    }
  }

  private void addChecked(List<Statement> stretch, Interval owed) {
    if (!fits(owed)) {
      check(stepwise ? owed : sureHull(stretch, 0).or(owed));
    }
    for (int index = 0; index < stretch.size(); index++) {
      Statement statement = stretch.get(index);
      if (Tour.usesCell(statement) && !fits(Interval.ZERO)) {
        check(stepwise ? Interval.ZERO : sureHull(stretch, index));
      }
      if (statement instanceof Statement.Loop loop) {
        addBalanced(loop, tours.of(loop));
      } else {
        out.add(statement);
        position = position.plus(statement.effects().distance());
      }
    }
  }

  /** The cells that a stretch is sure to use from an index on, before anything shows. */
  private Interval sureHull(List<Statement> stretch, int start) {
    Interval hull = Interval.NONE;
    long offset = 0;
    for (Statement statement : stretch.subList(start, stretch.size())) {
      hull = Tour.usesCell(statement) ? hull.or(Interval.of(offset)) : hull;
      if (statement instanceof Statement.Move move) {
        offset += move.distance();
      } else if (!(statement instanceof Statement.Assign
          || (statement instanceof Statement.Loop loop && tours.of(loop).countsDown()))) {
        break;
      }
    }
    return hull;
  }

  private void addBalanced(Statement.Loop loop, Tour body) {
    Interval start = position;
    if (fits(body.hull)) {
      out.add(loop);
    } else if (!stepwise && body.quiet && !body.hasLoops) {
      List<Statement> check = block(() -> check(body.hull));
      out.add(new Statement.If(new Expression.Cell(0), check, List.of(), Span.NONE));
      out.add(loop);
    } else {
      out.add(rewritten(loop, start));
    }
    position = start;
  }

  @Override
  void addTravel(Statement.Loop loop, Tour body) {
    Interval reached =
        new Interval(
            body.driftsLeft || body.distance < 0 ? -Interval.FAR : position.low(),
            body.driftsRight || body.distance > 0 ? Interval.FAR : position.high());
    Interval starts = reached.and(tape);
    if (!stepwise && body.isSearch()) {
      out.add(loop);
    } else if (stepwise || !endsBeyondItsCells(body)) {
      out.add(rewritten(loop, starts));
    } else {
      // Only the first rounds can be near the edge that it goes away from.
      long behind =
          body.distance > 0 ? Math.min(body.hull.low(), 0) : Math.max(body.hull.high(), 0);
      Interval cell = Interval.of(behind);
      position = position.and(tape);
      if (fits(cell)) {
        out.add(loop);
      } else if (mayFit(cell)) {
        addVersions(cell, List.of(loop), () -> out.add(rewritten(loop, starts)));
      } else {
        out.add(rewritten(loop, starts));
      }
    }
    position = reached;
    owing = true;
  }

  /**
   * Whether a loop that uses a cell past the edge ahead is sure to end past it, quietly and soon.
   */
  private boolean endsBeyondItsCells(Tour body) {
    long ahead =
        body.distance > 0 ? body.hull.high() - body.distance : body.distance - body.hull.low();
    // One that changes the cell that it tests next goes on through the margin, counting all the
    // way.
    return body.quiet
        && !body.drifts()
        && (body.hasLoops ? countsAreShort && ahead < 0 : ahead <= 0);
  }

  private void check(Interval offsets) {
    Statement stop = new Statement.Exhaust(Span.NONE);
    out.add(mayFit(offsets) ? unlessFits(offsets, List.of(stop), List.of()) : stop);
    position = position.and(fitting(offsets));
  }
}
