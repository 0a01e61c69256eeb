package dev.bf.ir;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A value of the cell's width, unsigned. Evaluating one has no effect and cannot fail, so a backend
 * may evaluate its parts in any order, and both arms of a {@link Select}.
 */
public sealed interface Expression {
  /** Calls the visitor's method for this kind of node. */
  <R> R accept(Visitor<R> visitor);

  /** The expressions directly inside this one. */
  default List<Expression> operands() {
    return List.of();
  }

  /** This expression with each of its {@link #operands} rewritten. */
  default Expression mapOperands(UnaryOperator<Expression> rewrite) {
    return this;
  }

  /** This expression with a distance added to the offset of each cell. */
  default Expression shifted(int by) {
    if (this instanceof Outside outside) {
      return new Outside(outside.first() - by, outside.last() - by);
    }
    return this instanceof Cell cell
        ? new Cell(cell.offset() + by)
        : mapOperands(operand -> operand.shifted(by));
  }

  /** Shows the action the offset of each cell that this expression reads. */
  default void forEachCell(IntConsumer action) {
    if (this instanceof Cell cell) {
      action.accept(cell.offset());
    }
    for (Expression operand : operands()) {
      operand.forEachCell(action);
    }
  }

  /** An expression that is 1 if this one is zero, and else 0. */
  static Expression isZero(Expression expression) {
    return new Binary(Operator.EQUAL, expression, new Constant(0));
  }

  /** What this expression tests for zero, if it is such a test as {@link #isZero} makes. */
  default @Nullable Expression negated() {
    return this instanceof Binary test
            && test.operator() == Operator.EQUAL
            && test.right() instanceof Constant constant
            && constant.value() == 0
        ? test.left()
        : null;
  }

  /** Adds the index of each temporary that this expression uses to a set. */
  default void addTemporariesTo(BitSet indices) {
    if (this instanceof Temporary temporary) {
      indices.set(temporary.index());
    }
    for (Expression operand : operands()) {
      operand.addTemporariesTo(indices);
    }
  }

  /** A number, already {@linkplain CellSize#wrap wrapped}. */
  record Constant(long value) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.constant(this);
    }
  }

  /** What the cell at an offset from the pointer holds now. */
  record Cell(int offset) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.cell(this);
    }
  }

  /** The value that the latest {@link Statement.Let} gave this temporary. */
  record Temporary(int index) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.temporary(this);
    }
  }

  /** What a local of a {@link Lowered.With} holds now. */
  record Local(int index) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.local(this);
    }
  }

  /**
   * 1 unless the pointer is at one of these positions, counted from the start, and else 0. It is
   * only ever the whole condition of an if, whose first arm is rare, or a whole exit of a loop.
   */
  record Outside(int first, int last) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.outside(this);
    }
  }

  /** An operator applied to two values. */
  record Binary(Operator operator, Expression left, Expression right) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.binary(this);
    }

    @Override
    public List<Expression> operands() {
      return List.of(left, right);
    }

    @Override
    public void forEachCell(IntConsumer action) {
      left.forEachCell(action);
      right.forEachCell(action);
    }

    @Override
    public void addTemporariesTo(BitSet indices) {
      left.addTemporariesTo(indices);
      right.addTemporariesTo(indices);
    }

    @Override
    public Binary mapOperands(UnaryOperator<Expression> rewrite) {
      return new Binary(operator, rewrite.apply(left), rewrite.apply(right));
    }
  }

  /** {@code then} if the condition is not zero, else {@code otherwise}. */
  record Select(Expression condition, Expression then, Expression otherwise) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.select(this);
    }

    @Override
    public List<Expression> operands() {
      return List.of(condition, then, otherwise);
    }

    @Override
    public Select mapOperands(UnaryOperator<Expression> rewrite) {
      return new Select(rewrite.apply(condition), rewrite.apply(then), rewrite.apply(otherwise));
    }
  }

  /**
   * One method for each kind of expression.
   *
   * @param <R> what the visitor makes of a node
   */
  interface Visitor<R> {
    /** Visits a number. */
    R constant(Constant constant);

    /** Visits a cell. */
    R cell(Cell cell);

    /** Visits a temporary. */
    R temporary(Temporary temporary);

    /** Visits a local; override it to ask lowering for them. */
    default R local(Local local) {
      throw new UnsupportedOperationException(getClass().getName() + " does not handle locals");
    }

    /** Visits a test of the pointer; override it to accept {@link Feature#EDGES}. */
    default R outside(Outside outside) {
      throw new UnsupportedOperationException(getClass().getName() + " does not handle EDGES");
    }

    /** Visits an operation. */
    R binary(Binary binary);

    /** Visits a choice. */
    R select(Select select);
  }
}
