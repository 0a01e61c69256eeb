package dev.bf.lower;

import dev.bf.ir.CellSize;
import dev.bf.ir.Expression;
import dev.bf.ir.Expression.Constant;
import dev.bf.ir.Expression.Local;
import dev.bf.ir.Lowered;
import dev.bf.ir.Operator;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Rewrites a walk so that its iterations do not talk through memory.
 *
 * <p>A cell that one iteration writes and the next one uses is <em>carried</em>, as a constant or
 * in a local. If the next iteration overwrites it, only the last iteration's store is made, after
 * the loop.
 */
final class Carries {
  private static final int MAX_LOCALS = 3;

  final Walk walk;

  /** The constant or local for each carried cell, as the iteration that uses it sees the cell. */
  private final Map<Integer, Expression> carried = new LinkedHashMap<>();

  private final List<Expression> loads = new ArrayList<>();
  private final int firstTemporary;
  private final CellSize size;

  /** Plans a walk. Each local may need one of the spare temporaries, which start at an index. */
  Carries(Walk walk, int firstTemporary, int spareTemporaries, CellSize size) {
    this.walk = walk;
    this.firstTemporary = firstTemporary;
    this.size = size;
    for (int index = 0; index < walk.body.size(); index++) {
      if (walk.body.get(index) instanceof Statement.Assign assign && isLastWrite(assign, index)) {
        int offset = assign.offset() - walk.stride;
        boolean read = walk.lastReads.containsKey(offset);
        if (assign.value() instanceof Constant) {
          if (read || isOverwritten(offset)) {
            carried.put(offset, assign.value());
          }
        } else if (read && loads.size() < Math.min(spareTemporaries, MAX_LOCALS)) {
          carried.put(offset, new Local(loads.size()));
          loads.add(new Expression.Cell(offset));
        }
      }
    }
  }

  private boolean isLastWrite(Statement.Assign assign, int index) {
    return walk.lastWrites.getOrDefault(assign.offset(), -1) == index;
  }

  private boolean isOverwritten(int offset) {
    return walk.lastWrites.containsKey(offset);
  }

  boolean isEmpty() {
    return carried.isEmpty();
  }

  /** Whether a constant is carried. The first iteration then needs code that does without it. */
  boolean hasConstants() {
    return carried.size() > loads.size();
  }

  /** What the locals start with. */
  List<Expression> loads() {
    return loads;
  }

  /** What to test between iterations: the walk ends if any of these is not zero. */
  List<Expression> exits() {
    List<Expression> exits = new ArrayList<>();
    exits.add(substitute(Expression.isZero(new Expression.Cell(walk.condition)), carried));
    if (walk.guard != null) {
      exits.addAll(Sum.alternatives(substitute(walk.guard, carried), size));
    }
    exits.removeIf(exit -> exit instanceof Constant constant && constant.value() == 0);
    return exits.isEmpty() ? List.of(new Constant(0)) : exits;
  }

  /** The stores that the iterations left out. */
  List<Statement> storesAfterLoop(Span span) {
    List<Statement> stores = new ArrayList<>();
    for (Map.Entry<Integer, Expression> carry : carried.entrySet()) {
      if (isOverwritten(carry.getKey())) {
        stores.add(new Statement.Assign(carry.getKey(), carry.getValue(), span));
      }
    }
    return stores;
  }

  /** An iteration with its move. The first one finds no constants carried to it. */
  List<Statement> iteration(boolean first, Span span) {
    List<Statement> out = new ArrayList<>();
    Map<Integer, Expression> known = new HashMap<>(carried);
    known.values().removeIf(value -> first && value instanceof Constant);
    for (int index = 0; index < walk.body.size(); index++) {
      Statement statement = walk.body.get(index).rewritten(0, value -> substitute(value, known));
      if (statement instanceof Statement.Assign assign) {
        addStore(assign, index, known, out);
      } else {
        out.add(statement);
      }
    }
    out.add(new Statement.Move(walk.stride, span));
    return out;
  }

  private void addStore(
      Statement.Assign assign, int index, Map<Integer, Expression> known, List<Statement> out) {
    known.remove(assign.offset());
    int next = assign.offset() - walk.stride;
    Expression carry = isLastWrite(assign, index) ? carried.get(next) : null;
    if (carry == null) {
      out.add(assign);
      return;
    }
    if (carry instanceof Local local) {
      if (known.get(next) instanceof Local received
          && received.index() == local.index()
          && walk.lastReads.getOrDefault(next, -1) > index) {
        // This iteration still needs the value that it received.
        int temporary = firstTemporary + local.index();
        out.add(new Statement.Let(temporary, local, assign.span()));
        known.put(next, new Expression.Temporary(temporary));
      }
      out.add(new Lowered.Keep(local.index(), assign.value(), assign.span()));
    }
    known.put(assign.offset(), carry);
    if (!isOverwritten(next)) {
      out.add(new Statement.Assign(assign.offset(), carry, assign.span()));
    }
  }

  private Expression substitute(Expression expression, Map<Integer, Expression> known) {
    if (expression instanceof Expression.Cell cell) {
      return known.getOrDefault(cell.offset(), cell);
    }
    Expression result = expression.mapOperands(operand -> substitute(operand, known));
    if (result instanceof Expression.Select select
        && select.condition() instanceof Constant condition) {
      return condition.value() != 0 ? select.then() : select.otherwise();
    }
    if (!(result instanceof Expression.Binary binary && binary.right() instanceof Constant right)) {
      return result;
    }
    Operator operator = binary.operator();
    if (right.value() == 0 && (operator == Operator.DIVIDE || operator == Operator.REMAINDER)) {
      // No divisor is ever zero, so the walk always ends before this iteration.
      return right;
    }
    return binary.left() instanceof Constant left
        ? new Constant(operator.apply(left.value(), right.value(), size))
        : result;
  }
}
