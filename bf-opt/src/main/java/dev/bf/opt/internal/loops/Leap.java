package dev.bf.opt.internal.loops;

import dev.bf.ir.Expression;
import dev.bf.ir.Operator;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.opt.internal.symbolic.Effect;
import dev.bf.opt.internal.symbolic.Scheduler;
import dev.bf.opt.internal.symbolic.Speller;
import java.util.ArrayList;
import java.util.List;

/**
 * Many trips of a loop at once, after which the loop still has one to go.
 *
 * @param conditions expressions of which none may be zero, in the order to try them
 * @param bounds the least of these is the number of trips, unless the effect has that itself
 * @param effect what the trips do, with their number as the unknown; it is never zero
 */
record Leap(List<Expression> conditions, List<Expression> bounds, Effect effect) {
  /** The code, for the start of the loop's body. */
  List<Statement> code(Span span) {
    List<Statement> code = new ArrayList<>();
    Expression least = Speller.UNKNOWN;
    Expression next = new Expression.Temporary(1);
    for (Expression bound : bounds) {
      if (code.isEmpty()) {
        code.add(new Statement.Let(0, bound, span));
      } else {
        Expression lower = new Expression.Binary(Operator.LESS, next, least);
        code.add(new Statement.Let(1, bound, span));
        code.add(new Statement.Let(0, new Expression.Select(lower, next, least), span));
      }
    }
    List<Statement> trips = Scheduler.statementsWithUnknown(effect, span);
    code.addAll(code.isEmpty() ? trips : List.of(new Statement.If(least, trips, List.of(), span)));
    for (int index = conditions.size() - 1; index >= 0; index--) {

      code = List.of(new Statement.If(conditions.get(index), code, List.of(), span));
    }
    return code;
  }
}
