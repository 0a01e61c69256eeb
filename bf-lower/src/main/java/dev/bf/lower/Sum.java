package dev.bf.lower;

import dev.bf.ir.CellSize;
import dev.bf.ir.Expression;
import dev.bf.ir.Operator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** An expression as a constant plus multiples of other expressions. */
public final class Sum {
  /** The factor is the one of least magnitude that wraps to the right value. */
  public record Term(Expression expression, long factor) {}

  private final List<Term> terms = new ArrayList<>(4);
  private long constant;
  private final CellSize size;

  /** Takes an expression apart. */
  public Sum(Expression expression, CellSize size) {
    this.size = size;
    add(expression, 1);
  }

  /** The multiples, in the expression's order. */
  public List<Term> terms() {
    return Collections.unmodifiableList(terms);
  }

  /** The constant, as the signed number of least magnitude. */
  public long constant() {
    return constant;
  }

  /** Whether a sum would take an expression apart. */
  public static boolean isLinear(Expression expression) {
    return expression instanceof Expression.Binary binary
        && (binary.operator() == Operator.ADD
            || binary.operator() == Operator.SUBTRACT
            || (binary.operator() == Operator.MULTIPLY
                && (binary.left() instanceof Expression.Constant
                    || binary.right() instanceof Expression.Constant)));
  }

  /**
   * Expressions of which one at least is not zero exactly if this one is not. A sum of comparisons
   * whose least or greatest value is zero comes apart into those comparisons.
   */
  static List<Expression> alternatives(Expression expression, CellSize size) {
    Sum sum = new Sum(expression, size);
    int positive = 0;
    for (Term term : sum.terms) {
      if (Math.abs(term.factor()) != 1 || !isComparison(term.expression())) {
        return List.of(expression);
      }
      positive += term.factor() > 0 ? 1 : 0;
    }
    boolean leastIsZero = sum.constant == sum.terms.size() - positive;
    boolean greatestIsZero = sum.constant == -positive;
    boolean mayWrap = sum.terms.size() > Byte.MAX_VALUE;
    if (mayWrap || !(leastIsZero || greatestIsZero)) {
      return List.of(expression);
    }
    List<Expression> alternatives = new ArrayList<>();
    for (Term term : sum.terms) {
      boolean counts = (term.factor() > 0) == leastIsZero;
      alternatives.add(counts ? term.expression() : Expression.isZero(term.expression()));
    }
    return alternatives;
  }

  /** Whether an expression is a comparison, and so zero or one. */
  public static boolean isComparison(Expression expression) {
    return expression instanceof Expression.Binary binary && binary.operator().isComparison();
  }

  private void add(Expression expression, long factor) {
    if (expression instanceof Expression.Constant number) {
      constant = size.signed(constant + factor * number.value());
    } else if (!(expression instanceof Expression.Binary binary) || !isLinear(binary)) {
      terms.add(new Term(expression, size.signed(factor)));
    } else if (binary.operator() != Operator.MULTIPLY) {
      add(binary.left(), factor);
      add(binary.right(), binary.operator() == Operator.ADD ? factor : -factor);
    } else if (binary.right() instanceof Expression.Constant number) {
      multiple(binary.left(), factor * number.value());
    } else {
      multiple(binary.right(), factor * ((Expression.Constant) binary.left()).value());
    }
  }

  /** A multiple of a sum stays whole: taken apart it would need more multiplications. */
  private void multiple(Expression expression, long factor) {
    if (expression instanceof Expression.Constant) {
      add(expression, factor);
    } else {
      terms.add(new Term(expression, size.signed(factor)));
    }
  }

  /** Takes out a term that is just this cell, and says whether there was one. */
  public boolean removeCell(int offset) {
    for (int i = 0; i < terms.size(); i++) {
      Term term = terms.get(i);
      if (term.factor() == 1
          && term.expression() instanceof Expression.Cell cell
          && cell.offset() == offset) {
        terms.remove(i);
        return true;
      }
    }
    return false;
  }

  /** Whether some term is added, not subtracted. */
  public boolean hasPositiveTerm() {
    for (Term term : terms) {
      if (term.factor() > 0) {
        return true;
      }
    }
    return false;
  }

  /** Changes the sign of every part. */
  public void negate() {
    constant = size.signed(-constant);
    for (int i = 0; i < terms.size(); i++) {
      terms.set(i, new Term(terms.get(i).expression(), size.signed(-terms.get(i).factor())));
    }
  }
}
