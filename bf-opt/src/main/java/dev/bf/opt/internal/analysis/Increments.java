package dev.bf.opt.internal.analysis;

import dev.bf.ir.CellSize;
import dev.bf.ir.Expression;
import dev.bf.ir.Operator;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.opt.internal.symbolic.Algebra;
import dev.bf.opt.internal.symbolic.Effect;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Builds and recognises the statement that adds a constant to a cell. */
public final class Increments {
  /**
   * Most of a program is a few of these sums, which it shares. They are immutable, so a race is
   * harmless.
   */
  private static final Expression.@Nullable Binary[] RECENT = new Expression.Binary[1 << 12];

  private Increments() {}

  public static Statement.Assign of(int offset, long amount, CellSize size, Span span) {
    boolean down = size.signed(amount) < 0;
    Operator operator = down ? Operator.SUBTRACT : Operator.ADD;
    long number = size.wrap(down ? -amount : amount);
    int slot = (offset * 31 + (int) size.signed(amount)) & (RECENT.length - 1);
    Expression.Binary sum = RECENT[slot];
    if (sum == null
        || sum.operator() != operator
        || !(sum.left() instanceof Expression.Cell cell && cell.offset() == offset)
        || !(sum.right() instanceof Expression.Constant constant && constant.value() == number)) {
      sum =
          new Expression.Binary(
              operator, new Expression.Cell(offset), new Expression.Constant(number));
      RECENT[slot] = sum;
    }
    return new Statement.Assign(offset, sum, span);
  }

  /** What a block does, if it only adds constants. */
  public static Optional<Effect> effectOf(List<Statement> block, Algebra algebra) {
    if (!block.isEmpty() && !(block.get(block.size() - 1) instanceof Statement.Assign)) {
      return Optional.empty();
    }
    Effect effect = new Effect(algebra);
    for (Statement statement : block) {
      int offset = statement instanceof Statement.Assign assign ? assign.offset() : 0;
      OptionalLong amount = amount(statement, offset);
      if (amount.isEmpty()) {
        return Optional.empty();
      }
      effect.set(offset, algebra.add(effect.get(offset), amount.getAsLong()));
    }
    return effect.ifSmall();
  }

  /** What a statement adds to the cell at an offset, if that is all it does. */
  public static OptionalLong amount(Statement statement, int offset) {
    if (statement instanceof Statement.Assign assign
        && assign.offset() == offset
        && assign.value() instanceof Expression.Binary binary
        && binary.left() instanceof Expression.Cell cell
        && cell.offset() == offset
        && binary.right() instanceof Expression.Constant constant) {
      return switch (binary.operator()) {
        case ADD -> OptionalLong.of(constant.value());
        case SUBTRACT -> OptionalLong.of(-constant.value());
        default -> OptionalLong.empty();
      };
    }
    return OptionalLong.empty();
  }
}
