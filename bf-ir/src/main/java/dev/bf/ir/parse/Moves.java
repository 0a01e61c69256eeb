package dev.bf.ir.parse;

import dev.bf.ir.Expression;
import dev.bf.ir.Machine;
import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.ir.TapeKind;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Makes one move of all those between two uses of a cell, across calls too. So however far a source
 * passes over an edge and back, the pointer does not.
 */
final class Moves {
  private final Machine machine;
  private final boolean stepwise;
  private final Moves[] procedures;

  private final List<Statement> out = new ArrayList<>();
  private final List<Statement> steps = new ArrayList<>();
  private int pending;

  /**
   * Whether the moves before the first statement are left to the caller, as those at the end are.
   */
  private final boolean called;

  private int lead;

  private Moves(Machine machine, boolean stepwise, Moves[] procedures, boolean called) {
    this.machine = machine;
    this.stepwise = stepwise;
    this.procedures = procedures;
    this.called = called;
  }

  /** If stepwise, runs of moves that stay within the overhang are kept as they are. */
  static Program join(Program program, boolean stepwise) {
    Moves[] procedures = new Moves[program.procedures().size()];
    Moves prototype = new Moves(program.machine(), stepwise, procedures, false);
    // A huge program's equal procedures are one object, and stay so.
    IdentityHashMap<List<Statement>, Moves> done = new IdentityHashMap<>();
    IdentityHashMap<Moves, List<Statement>> frozen = new IdentityHashMap<>();
    for (int index = procedures.length - 1; index > 0; index--) {
      procedures[index] =
          done.computeIfAbsent(program.procedures().get(index), body -> prototype.of(body, true));
    }
    procedures[0] = prototype.of(program.procedures().get(0), false);
    if (procedures[0].keepsSteps()) {
      procedures[0].flush();
    }
    List<List<Statement>> bodies = new ArrayList<>();
    for (Moves procedure : procedures) {
      bodies.add(frozen.computeIfAbsent(procedure, it -> List.copyOf(it.out)));
    }
    return program.withProcedures(bodies);
  }

  private Moves of(List<Statement> block, boolean isCalled) {
    Moves moves = new Moves(machine, stepwise, procedures, isCalled);
    for (Statement statement : block) {
      moves.add(statement);
    }
    return moves;
  }

  private void add(Statement statement) {
    if (statement instanceof Statement.Move move) {
      step(move);
    } else if (statement instanceof Statement.Call call) {
      Moves callee = procedures[call.procedure()];
      step(new Statement.Move(callee.lead, Span.NONE));
      if (!callee.out.isEmpty()) {
        flush();
        out.add(call);
      }
      step(new Statement.Move(callee.pending, Span.NONE));
    } else if (statement instanceof Statement.Probe && machine.tape() == TapeKind.BOUNDED) {
      // A probe uses no cell, and off the tape it has nothing to show.
      Span none = Span.NONE;
      List<Statement> visit =
          List.of(new Statement.Move(pending, none), statement, new Statement.Move(-pending, none));
      Expression off = new Expression.Outside(-pending, machine.tapeSize() - 1 - pending);
      out.add(new Statement.If(off, List.of(), visit, none));
    } else {
      flush();
      out.add(statement.mapBlocks(this::body));
    }
  }

  private List<Statement> body(List<Statement> block) {
    Moves body = of(block, false);
    body.flush();
    return body.out;
  }

  private void step(Statement.Move move) {
    if (move.distance() != 0) {
      pending += move.distance();
      steps.add(move);
    }
  }

  private boolean keepsSteps() {
    long way = 0;
    for (Statement step : steps) {
      way += Math.abs(step.effects().distance());
    }
    return stepwise && way <= Machine.OVERHANG;
  }

  private void flush() {
    if (called && out.isEmpty()) {
      lead = pending;
    } else if (keepsSteps()) {
      out.addAll(steps);
    } else if (pending != 0) {
      Span span = steps.get(0).span().union(steps.get(steps.size() - 1).span());
      out.add(new Statement.Move(pending, span));
    }
    pending = 0;
    steps.clear();
  }
}
