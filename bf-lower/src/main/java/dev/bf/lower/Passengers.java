package dev.bf.lower;

import dev.bf.ir.CellSize;
import dev.bf.ir.Expression;
import dev.bf.ir.Expression.Binary;
import dev.bf.ir.Expression.Cell;
import dev.bf.ir.Expression.Constant;
import dev.bf.ir.Lowered;
import dev.bf.ir.Operator;
import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lifts the passengers of a {@link Convoy} off the tape, carries them in locals for as long as the
 * cells ahead are zero, and puts them down. The walk itself follows, and does what is left.
 */
final class Passengers {
  /** The most cells that one round tests. */
  private static final int TESTS = 16;

  /** The furthest that a round of many iterations goes, in cells. */
  private static final int LONGEST_ROUND = TapeLayout.SLACK / 4;

  /** From this stride on, each store that is saved would have dirtied a cache line of its own. */
  private static final int FAR_BYTES = 64;

  private final Convoy convoy;
  private final Walk walk;
  private final CellSize size;
  private final Span span;

  /** The offset of each local's passenger. */
  private final List<Integer> seats;

  private Passengers(Convoy convoy, CellSize size, Span span) {
    this.convoy = convoy;
    this.size = size;
    this.span = span;
    walk = convoy.walk;
    seats = List.copyOf(convoy.passengers.keySet());
  }

  static Program lift(Program program, boolean exactSteps) {
    CellSize size = program.machine().cellSize();
    return HeadStarts.add(
        program,
        (walk, checks, span) -> {
          Convoy convoy = Convoy.of(walk, size);
          return convoy == null
              ? null
              : new Passengers(convoy, size, span).ride(checks, exactSteps);
        });
  }

  private @Nullable Statement ride(List<Statement> checks, boolean exactSteps) {
    List<Expression> exits = new ArrayList<>();
    List<Statement> round = new ArrayList<>();
    int iterations = Math.min(TESTS / convoy.ahead.size(), LONGEST_ROUND / Math.abs(walk.stride));
    if (iterations < 2 || !planMany(iterations, exits, round)) {
      iterations = 1;
      exits.clear();
      round.clear();
      if (!planOne(exits, round)) {
        return null;
      }
    }
    for (int iteration = 0; iteration < iterations; iteration++) {
      for (int cell : convoy.ahead) {
        exits.add(new Cell(cell + iteration * walk.stride));
      }
    }
    if (exactSteps) {
      // An exit that is never taken is just a step.
      Statement step = new Lowered.Leave(List.of(new Constant(0)), span);
      round.addAll(0, Collections.nCopies(iterations - 1, step));
    }
    round.add(new Statement.Move(iterations * walk.stride, span));
    round.addAll(checks);
    return lifted(new Lowered.Until(exits, false, round, span));
  }

  /** Plans rounds of one iteration, if those save enough over a walk's own {@link Carries}. */
  private boolean planOne(List<Expression> exits, List<Statement> round) {
    List<Integer> order = convoy.updateOrder();
    if (order == null || (seats.size() < 2 && Math.abs(walk.stride) < FAR_BYTES / size.bytes())) {
      return false;
    }
    exits.add(Expression.isZero(place(walk.condition)));
    for (int cell : order) {
      keep(cell, convoy.passengers.getOrDefault(cell, LinearForm.cell(cell)), round);
    }
    round.addAll(convoy.otherWork);
    return true;
  }

  /** Plans rounds of many iterations, if each only adds constants to the passengers. */
  private boolean planMany(int iterations, List<Expression> exits, List<Statement> round) {
    if (!convoy.otherWork.isEmpty() || !seats.contains(walk.condition)) {
      return false;
    }
    for (Map.Entry<Integer, LinearForm> passenger : convoy.passengers.entrySet()) {
      int cell = passenger.getKey();
      LinearForm next = settled(passenger.getValue());
      if (passenger.getValue().factors.isEmpty()) {
        exits.add(
            new Binary(Operator.NOT_EQUAL, place(cell), new Constant(size.wrap(next.constant))));
        if (cell == walk.condition && next.constant == 0) {
          return false;
        }
      } else if (!next.isOffsetFrom(cell)
          || (cell == walk.condition && Math.abs(next.constant) != 1)) {
        return false;
      } else {
        if (cell == walk.condition) {
          LinearForm left = new LinearForm();
          left.add(LinearForm.cell(cell), -next.constant, size);
          exits.add(
              new Binary(Operator.LESS, left.spelt(this::place, size), new Constant(iterations)));
        }
        next.constant = size.signed(next.constant * iterations);
        keep(cell, next, round);
      }
    }
    return true;
  }

  /** A form once every passenger that is set to a constant holds it. */
  private LinearForm settled(LinearForm form) {
    LinearForm result = new LinearForm();
    result.constant = form.constant;
    for (Map.Entry<Integer, Long> term : form.factors.entrySet()) {
      LinearForm itself = LinearForm.cell(term.getKey());
      LinearForm next = convoy.passengers.getOrDefault(term.getKey(), itself);
      result.add(next.factors.isEmpty() ? next : itself, term.getValue(), size);
    }
    return result;
  }

  private void keep(int cell, LinearForm value, List<Statement> round) {
    if (!value.isOffsetFrom(cell) || value.constant != 0) {
      round.add(new Lowered.Keep(seats.indexOf(cell), value.spelt(this::place, size), span));
    }
  }

  private Statement lifted(Statement ride) {
    List<Expression> loads = new ArrayList<>();
    List<Statement> code = new ArrayList<>();
    for (int cell : seats) {
      loads.add(new Cell(cell));
      code.add(new Statement.Assign(cell, new Constant(0), span));
    }
    code.add(ride);
    for (int cell : seats) {
      code.add(new Statement.Assign(cell, place(cell), span));
    }
    Statement scope = new Lowered.With(0, loads, code, span);
    return new Statement.If(new Cell(walk.condition), List.of(scope), List.of(), span);
  }

  private Expression place(int cell) {
    return seats.contains(cell) ? new Expression.Local(seats.indexOf(cell)) : new Cell(cell);
  }
}
