package dev.bf.opt.internal.symbolic;

import dev.bf.ir.CellSize;
import dev.bf.ir.Expression;
import dev.bf.ir.Operator;
import dev.bf.ir.Verifier;
import dev.bf.opt.internal.symbolic.Atom.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Spells a formula as an expression, with no more operations than it needs. */
public class Speller {
  /** Where code holds the {@linkplain Value#unknown unknown}. */
  public static final Expression UNKNOWN = new Expression.Temporary(0);

  private final Algebra algebra;
  private final CellSize size;

  public Speller(Algebra algebra) {
    this.algebra = algebra;
    size = algebra.cellSize();
  }

  public Expression spell(Value value) {
    if (value.isConstant()) {
      return number(value.constant());
    }
    if (value.isLinear() && value.atoms.length == 1 && value.factors[0] == 1) {
      return plus(spell(value.atoms[0]), value.constant());
    }
    List<Expression> added = new ArrayList<>();
    List<Expression> subtracted = new ArrayList<>();
    long constant = value.constant();
    for (int term = 0; term < value.atoms.length; term++) {
      Atom atom = value.atoms[term];
      long factor = value.factors[term];
      Expression expression = spell(atom);
      if (factor == -constant && isEquality(expression)) {
        // c - c * (a == b) is c * (a != b).
        List<Expression> sides = expression.operands();
        expression = new Expression.Binary(Operator.NOT_EQUAL, sides.get(0), sides.get(1));
        factor = constant;
        constant = 0;
      }
      (factor < 0 ? subtracted : added).add(times(expression, Math.abs(factor)));
    }
    if (added.isEmpty() || constant > 0) {
      added.add(number(constant));
    } else if (constant < 0) {
      subtracted.add(number(-constant));
    }
    Expression sum = sum(added);
    return subtracted.isEmpty() ? sum : binary(Operator.SUBTRACT, sum, sum(subtracted));
  }

  /** An expression that is zero just when the value is; none if it would nest too deep. */
  public Optional<Expression> spellCondition(Value value) {
    Value zero = algebra.isZero(value);
    boolean plain = zero.constant() == 0 && !zero.isZero() && zero.atoms[0].kind == Kind.IS_ZERO;
    Expression expression = spell(plain ? zero.atoms[0].operands[0] : value);
    return depth(expression) <= Verifier.MAX_EXPRESSION_DEPTH
        ? Optional.of(expression)
        : Optional.empty();
  }

  private static int depth(Expression expression) {
    int deepest = 0;
    for (Expression operand : expression.operands()) {
      deepest = Math.max(deepest, depth(operand));
    }
    return deepest + 1;
  }

  Expression spell(Atom atom) {
    Value[] operands = atom.operands;
    return switch (atom.kind) {
      case CELL -> new Expression.Cell(atom.offset);
      case UNKNOWN -> UNKNOWN;
      case PRODUCT -> binary(Operator.MULTIPLY, spell(operands[0]), spell(operands[1]));
      case QUOTIENT -> division(Operator.DIVIDE, operands);
      case REMAINDER -> division(Operator.REMAINDER, operands);
      case IS_ZERO ->
          binary(
              Operator.EQUAL, spell(operands[0].withConstant(0)), number(-operands[0].constant()));
      case LESS -> binary(Operator.LESS, spell(operands[0]), spell(operands[1]));
      case SELECT ->
          isCellTest(operands[0].atoms[0])
              ? new Expression.Select(
                  spell(operands[0].atoms[0].operands[0]), spell(operands[2]), spell(operands[1]))
              : new Expression.Select(spell(operands[0]), spell(operands[1]), spell(operands[2]));
    };
  }

  /** Whether a flag tests a bare cell, which a select can do by itself. */
  static boolean isCellTest(Atom flag) {
    return flag.kind == Kind.IS_ZERO && flag.size == 2 && flag.operands[0].constant() == 0;
  }

  private Expression division(Operator operator, Value[] operands) {
    return binary(operator, spell(operands[0]), spell(algebra.withZeroGuard(operands[1])));
  }

  private static boolean isEquality(Expression expression) {
    return expression instanceof Expression.Binary binary && binary.operator() == Operator.EQUAL;
  }

  /** Adds by halves, which keeps long sums shallow. */
  private Expression sum(List<Expression> terms) {
    int half = (terms.size() + 1) / 2;
    return terms.size() == 1
        ? terms.get(0)
        : binary(Operator.ADD, sum(terms.subList(0, half)), sum(terms.subList(half, terms.size())));
  }

  private Expression plus(Expression expression, long constant) {
    return constant == 0
        ? expression
        : binary(
            constant < 0 ? Operator.SUBTRACT : Operator.ADD,
            expression,
            number(Math.abs(constant)));
  }

  private Expression times(Expression expression, long factor) {
    return factor == 1 ? expression : binary(Operator.MULTIPLY, expression, number(factor));
  }

  private Expression number(long number) {
    return new Expression.Constant(size.wrap(number));
  }

  private static Expression binary(Operator operator, Expression left, Expression right) {
    return new Expression.Binary(operator, left, right);
  }
}
