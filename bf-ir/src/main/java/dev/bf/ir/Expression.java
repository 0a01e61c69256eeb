package dev.bf.ir;

import java.util.BitSet;
import java.util.List;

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
  record Constant(int value) implements Expression {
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

    /** Visits an operation. */
    R binary(Binary binary);

    /** Visits a choice. */
    R select(Select select);
  }
}
