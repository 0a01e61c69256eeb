package dev.bf.spi;

import dev.bf.ir.CellSize;
import dev.bf.ir.Expression;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.ir.Verifier;
import dev.bf.lower.Sum;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a walk so that its iterations do not talk through memory.
 *
 * <p>A cell that one iteration writes and the next one uses is <em>carried</em>: as a constant, or
 * in a register or a local that is a <em>stand-in</em> for a cell far beyond the walk's reach. If
 * the next iteration overwrites it, only the last iteration's store is made, after the loop.
 */
public final class Carries {
  /** The most stand-ins that a walk gets, each of which also takes one temporary. */
  public static final int MAX_STAND_INS = 3;

  /** Beyond any walk's reach, and far from the small offsets even modulo 64. */
  private static final int FIRST_STAND_IN = (1 << 27) - 32;

  /**
   * A carried cell. The backend loads each stand-in from its cell before the first iteration.
   *
   * @param offset the cell, as the iteration that uses it sees it
   * @param value a constant, or the stand-in
   * @param storedAfterLoop whether the iterations leave the cell's store to the end
   */
  public record Carry(int offset, Expression value, boolean storedAfterLoop) {}

  private final List<Carry> all = new ArrayList<>();
  private final Walk walk;
  private final CellSize size;

  /** Plans a walk for a target that can spare so many registers. */
  public Carries(Walk walk, int registers, CellSize size) {
    this.walk = walk;
    this.size = size;
    int used = 0;
    for (int i = 0; i < walk.body.size(); i++) {
      if (walk.body.get(i) instanceof Statement.Assign assign && isLastWrite(assign, i)) {
        int offset = assign.offset() - walk.stride();
        boolean overwritten = walk.lastWrites.containsKey(offset);
        boolean read = walk.reads.contains(offset);
        if (assign.value() instanceof Expression.Constant) {
          if (overwritten || read) {
            all.add(new Carry(offset, assign.value(), overwritten));
          }
        } else if (read && used < Math.min(registers, MAX_STAND_INS)) {
          all.add(new Carry(offset, new Expression.Cell(FIRST_STAND_IN + used++), overwritten));
        }
      }
    }
  }

  /** The cells that are carried. */
  public List<Carry> all() {
    return List.copyOf(all);
  }

  private boolean isLastWrite(Statement.Assign assign, int index) {
    return walk.lastWrites.getOrDefault(assign.offset(), -1) == index;
  }

  /** Whether a constant is carried. The first iteration then needs code that does without it. */
  public boolean hasConstants() {
    for (Carry carry : all) {
      if (carry.value() instanceof Expression.Constant) {
        return true;
      }
    }
    return false;
  }

  /** The carry that an iteration receives as the cell at an offset. */
  private @Nullable Carry into(int offset) {
    for (Carry carry : all) {
      if (carry.offset() == offset) {
        return carry;
      }
    }
    return null;
  }

  /** What to test after an iteration and its move: the walk ends if any of these is not zero. */
  public List<Expression> exitTests() {
    Map<Integer, Expression> known = new HashMap<>();
    for (Carry carry : all) {
      known.put(carry.offset(), carry.value());
    }
    List<Expression> tests = new ArrayList<>();
    tests.add(Expression.isZero(substitute(new Expression.Cell(walk.condition), known)));
    if (walk.guard != null) {
      tests.addAll(Sum.alternatives(substitute(walk.guard, known), size));
    }
    return tests;
  }

  /** The stores that the iterations left out. */
  public List<Statement> storesAfterLoop() {
    List<Statement> stores = new ArrayList<>();
    for (Carry carry : all) {
      if (carry.storedAfterLoop()) {
        stores.add(new Statement.Assign(carry.offset(), carry.value(), Span.NONE));
      }
    }
    return stores;
  }

  /** An iteration without its move. The first one finds no constants carried to it. */
  public List<Statement> iteration(boolean first) {
    List<Statement> result = new ArrayList<>();
    Map<Integer, Expression> known = new HashMap<>();
    for (Carry carry : all) {
      if (carry.value() instanceof Expression.Cell) {
        // The stand-in may get the next iteration's value while this one's is still needed.
        int index = Verifier.MAX_TEMPORARIES + result.size();
        result.add(new Statement.Let(index, carry.value(), Span.NONE));
        known.put(carry.offset(), new Expression.Temporary(index));
      } else if (!first) {
        known.put(carry.offset(), carry.value());
      }
    }
    for (int i = 0; i < walk.body.size(); i++) {
      if (walk.body.get(i) instanceof Statement.Assign assign) {
        Expression value = substitute(assign.value(), known);
        known.remove(assign.offset());
        Carry carry = isLastWrite(assign, i) ? into(assign.offset() - walk.stride()) : null;
        if (carry != null) {
          if (carry.value() instanceof Expression.Cell standIn) {
            result.add(new Statement.Assign(standIn.offset(), value, Span.NONE));
          }
          value = carry.value();
          known.put(assign.offset(), value);
        }
        if (carry == null || !carry.storedAfterLoop()) {
          result.add(new Statement.Assign(assign.offset(), value, Span.NONE));
        }
      } else if (walk.body.get(i) instanceof Statement.Let let) {
        result.add(new Statement.Let(let.index(), substitute(let.value(), known), Span.NONE));
      }
    }
    return result;
  }

  private Expression substitute(Expression expression, Map<Integer, Expression> known) {
    if (expression instanceof Expression.Cell cell) {
      return known.getOrDefault(cell.offset(), cell);
    } else if (expression instanceof Expression.Binary binary) {
      Expression left = substitute(binary.left(), known);
      Expression right = substitute(binary.right(), known);
      return binary.operator().isComparison()
              && left instanceof Expression.Constant first
              && right instanceof Expression.Constant second
          ? new Expression.Constant(binary.operator().apply(first.value(), second.value(), size))
          : new Expression.Binary(binary.operator(), left, right);
    } else if (expression instanceof Expression.Select select) {
      Expression condition = substitute(select.condition(), known);
      Expression then = substitute(select.then(), known);
      Expression otherwise = substitute(select.otherwise(), known);
      if (condition instanceof Expression.Constant constant) {
        return constant.value() != 0 ? then : otherwise;
      }
      return new Expression.Select(condition, then, otherwise);
    }
    return expression;
  }
}
