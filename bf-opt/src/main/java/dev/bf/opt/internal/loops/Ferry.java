package dev.bf.opt.internal.loops;

import dev.bf.ir.CellSize;
import dev.bf.ir.Expression;
import dev.bf.ir.Operator;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.ir.Verifier;
import dev.bf.opt.internal.analysis.Increments;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntSupplier;

/**
 * Solves a loop that carries a value between marks one unit at a time. Every trip adds the same
 * amounts to the same cells, so one trip shows how the counter changes, whichever of those cells
 * happen to be one. If it falls by one, the other trips are a multiplication.
 */
public final class Ferry {
  private Ferry() {}

  /**
   * A loop that does the same, given one whose every trip ends where it began.
   *
   * @param unused gives the index of a temporary that is not in use
   */
  public static Statement.Loop solve(Statement.Loop loop, CellSize size, IntSupplier unused) {
    if (!onlyCarries(loop.body(), size) || unused.getAsInt() == Verifier.MAX_TEMPORARIES) {
      return loop;
    }
    Span span = loop.span();
    Expression counter = new Expression.Cell(loop.offset());
    Expression tripsLeft = new Expression.Temporary(unused.getAsInt());
    List<Statement> rest = new ArrayList<>();
    for (Statement statement : loop.body()) {
      rest.add(statement.rewritten(0, sum -> times((Expression.Binary) sum, tripsLeft)));
    }
    List<Statement> body = new ArrayList<>();
    Expression oneLess =
        new Expression.Binary(Operator.SUBTRACT, counter, new Expression.Constant(1));
    body.add(new Statement.Let(unused.getAsInt(), oneLess, span));
    body.addAll(loop.body());
    Expression fell = new Expression.Binary(Operator.EQUAL, counter, tripsLeft);
    body.add(new Statement.If(fell, rest, List.of(), span));
    return new Statement.Loop(loop.offset(), body, span);
  }

  private static boolean onlyCarries(List<Statement> body, CellSize size) {
    boolean counts = false;
    for (Statement statement : body) {
      if (statement instanceof Statement.Assign assign) {
        OptionalLong amount = Increments.amount(assign, assign.offset());
        if (amount.isEmpty()) {
          return false;
        }
        counts |= size.signed(amount.getAsLong()) == -1;
      } else if (!(statement instanceof Statement.Seek || statement instanceof Statement.Move)) {
        return false;
      }
    }
    return counts;
  }

  private static Expression times(Expression.Binary increment, Expression trips) {
    Expression amount =
        increment.right() instanceof Expression.Constant unit && unit.value() == 1
            ? trips
            : new Expression.Binary(Operator.MULTIPLY, trips, increment.right());
    return new Expression.Binary(increment.operator(), increment.left(), amount);
  }
}
