package dev.bf.ir.parse;

import dev.bf.ir.Machine;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import java.util.List;

/** Keeps the pointer on a ring: a move that would leave it goes the other way round instead. */
final class RingEdges extends Edges {
  private final int size;

  RingEdges(Machine machine, boolean stepwise, Interval start) {
    super(machine, stepwise, start);
    size = machine.tapeSize();
    position = start.and(tape);
  }

  @Override
  Interval anywhere() {
    return tape;
  }

  @Override
  void addStretch(List<Statement> stretch, Tour tour) {
    Interval hull = tour.hull.or(Interval.ZERO).or(Interval.of(tour.distance));
    Interval end = position.plus(tour.distance);
    if (!stepwise && fits(hull)) {
      out.addAll(stretch);
    } else if (!careful && stretch.size() > 1 && mayFit(hull)) {
      addVersions(hull, stretch, () -> addWrapping(stretch));
    } else {
      addWrapping(stretch);
    }
    position = wrapped(end);
  }

  private void addWrapping(List<Statement> stretch) {
    Interval unwrapped = position;
    for (Statement statement : stretch) {
      if (statement instanceof Statement.Move move) {
        addMove(move);
        unwrapped = unwrapped.plus(move.distance());
      } else if (statement instanceof Statement.Loop loop) {
        addBalanced(loop, tours.of(loop));
      } else {
        out.add(statement);
      }
      position = wrapped(unwrapped);
    }
  }

  /** Where on the ring some positions are. */
  private Interval wrapped(Interval positions) {
    Interval turned = positions.plus(-Math.floorDiv(positions.low(), (long) size) * size);
    return tape.contains(turned) ? turned : tape;
  }

  private void addMove(Statement.Move move) {
    int shorter = move.distance() % size;
    List<Statement> straight = List.of(new Statement.Move(shorter, move.span()));
    List<Statement> around =
        List.of(new Statement.Move(shorter - Integer.signum(shorter) * size, move.span()));
    Interval target = Interval.of(shorter);
    if (fits(target)) {
      out.addAll(straight);
    } else if (mayFit(target)) {
      out.add(unlessFits(target, around, straight));
    } else {
      out.addAll(around);
    }
  }

  private void addBalanced(Statement.Loop loop, Tour body) {
    Interval start = position;
    if (!stepwise && fits(body.hull)) {
      out.add(loop);
    } else if (!stepwise && !body.hasLoops && mayFit(body.hull)) {
      addVersions(body.hull, List.of(loop), () -> out.add(rewritten(loop, start)));
    } else {
      out.add(rewritten(loop, start));
    }
  }

  @Override
  void addTravel(Statement.Loop loop, Tour body) {
    if (!stepwise
        && !body.drifts()
        && Interval.ZERO.contains(body.hull)
        && Math.abs(body.distance) <= Math.min(size, Machine.OVERHANG)) {
      // It uses only the cell that it tests, so it stops on the zeros beyond the edge.
      Statement turn = new Statement.Move(body.distance > 0 ? -size : size, Span.NONE);
      List<Statement> lap = List.of(loop, unlessFits(Interval.ZERO, List.of(turn), List.of()));
      out.add(loop);
      out.add(
          unlessFits(
              Interval.ZERO, List.of(turn, new Statement.Loop(0, lap, loop.span())), List.of()));
    } else {
      out.add(rewritten(loop, tape));
    }
    position = tape;
  }
}
