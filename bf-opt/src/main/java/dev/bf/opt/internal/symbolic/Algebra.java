package dev.bf.opt.internal.symbolic;

import dev.bf.ir.CellSize;
import dev.bf.ir.Operator;
import dev.bf.opt.internal.symbolic.Atom.Kind;
import java.util.Arrays;
import java.util.function.IntFunction;

/** Arithmetic on formulas, modulo the cell size. Each operation simplifies its result. */
public final class Algebra {
  /** Products of longer sums are cheaper to compute as they stand. */
  private static final int MAX_EXPANDED_TERMS = 4;

  private final CellSize size;
  private final Budget budget;

  public Algebra(CellSize size, Budget budget) {
    this.size = size;
    this.budget = budget;
  }

  /** The budget that these operations draw on. */
  public Budget budget() {
    return budget;
  }

  public CellSize cellSize() {
    return size;
  }

  public Value constant(long number) {
    return Value.ZERO.withConstant(size.signed(number));
  }

  public Value add(Value value, long number) {
    return value.withConstant(size.signed(value.constant() + number));
  }

  public Value add(Value left, Value right) {
    return addMultiple(left, right, 1);
  }

  public Value subtract(Value left, Value right) {
    return addMultiple(left, right, -1);
  }

  public Value multiply(Value value, long factor) {
    return addMultiple(Value.ZERO, value, factor);
  }

  /** {@code left + right * factor}. */
  public Value addMultiple(Value left, Value right, long factor) {
    budget.spend(1 + left.size() + right.size());
    long constant = size.signed(left.constant() + right.constant() * factor);
    if (right.isConstant()) {
      return left.withConstant(constant);
    }
    if (left.isConstant() && factor == 1) {
      return right.withConstant(constant);
    }
    Atom[] atoms = new Atom[left.atoms.length + right.atoms.length];
    long[] factors = new long[atoms.length];
    int count = 0;
    int l = 0;
    int r = 0;
    while (l < left.atoms.length || r < right.atoms.length) {
      int order =
          l == left.atoms.length
              ? 1
              : r == right.atoms.length ? -1 : left.atoms[l].compareTo(right.atoms[r]);
      atoms[count] = order <= 0 ? left.atoms[l] : right.atoms[r];
      long sum = order <= 0 ? left.factors[l++] : 0;
      sum += order >= 0 ? right.factors[r++] * factor : 0;
      factors[count] = size.signed(sum);
      count += factors[count] == 0 ? 0 : 1;
    }
    return count == atoms.length
        ? new Value(constant, atoms, factors)
        : new Value(constant, Arrays.copyOf(atoms, count), Arrays.copyOf(factors, count));
  }

  public Value multiply(Value left, Value right) {
    if (left.isConstant() || right.isConstant()) {
      return left.isConstant()
          ? multiply(right, left.constant())
          : multiply(left, right.constant());
    }
    if (left.isTwoValued() || right.isTwoValued()) {
      Value flag = left.isTwoValued() ? left : right;
      Value other = left.isTwoValued() ? right : left;
      return select(
          Value.of(flag.atoms[0]),
          multiply(other, flag.constant() + flag.factors[0]),
          multiply(other, flag.constant()));
    }
    Value result = addMultiple(multiply(right, left.constant()), bare(left), right.constant());
    if (left.atoms.length * right.atoms.length > MAX_EXPANDED_TERMS) {
      return add(result, product(bare(left), bare(right)));
    }
    for (int l = 0; l < left.atoms.length; l++) {
      for (int r = 0; r < right.atoms.length; r++) {
        Value product = product(Value.of(left.atoms[l]), Value.of(right.atoms[r]));
        result = addMultiple(result, product, left.factors[l] * right.factors[r]);
      }
    }
    return result;
  }

  /** The quotient. So that any formula is safe to compute, a divisor of zero counts as one. */
  public Value divide(Value dividend, Value divisor) {
    Value by = withoutZeroGuard(divisor);
    if (dividend.isZero() || by.isBoolean()) {
      return dividend;
    }
    return fold(Operator.DIVIDE, Kind.QUOTIENT, dividend, by);
  }

  /** The remainder of {@link #divide}. */
  public Value remainder(Value dividend, Value divisor) {
    Value by = withoutZeroGuard(divisor);
    if (dividend.isZero() || by.isBoolean()) {
      return Value.ZERO;
    }
    return fold(Operator.REMAINDER, Kind.REMAINDER, dividend, by);
  }

  /** The divisor as the IR needs it: one where it would be zero. */
  Value withZeroGuard(Value divisor) {
    return add(divisor, isZero(divisor));
  }

  private Value withoutZeroGuard(Value divisor) {
    for (Atom atom : divisor.atoms) {
      Value rest = subtract(divisor, Value.of(atom));
      if (atom.kind == Kind.IS_ZERO && withZeroGuard(rest).equals(divisor)) {
        return rest;
      }
    }
    return divisor;
  }

  public Value less(Value left, Value right) {
    if (right.isZero() || left.equals(right) || left.equals(constant(-1))) {
      return Value.ZERO;
    }
    if (left.isZero()) {
      return isNonZero(right);
    }
    if (right.equals(Value.ONE)) {
      return isZero(left);
    }
    return fold(Operator.LESS, Kind.LESS, left, right);
  }

  public Value min(Value left, Value right) {
    return select(less(left, right), left, right);
  }

  public Value isZero(Value value) {
    if (value.isConstant()) {
      return value.isZero() ? Value.ONE : Value.ZERO;
    }
    if (value.isTwoValued()) {
      Value whenSet = isZero(constant(value.constant() + value.factors[0]));
      return select(Value.of(value.atoms[0]), whenSet, isZero(constant(value.constant())));
    }
    return atom(Kind.IS_ZERO, value.factors[0] < 0 ? multiply(value, -1) : value);
  }

  public Value isNonZero(Value value) {
    return subtract(Value.ONE, isZero(value));
  }

  public Value select(Value condition, Value then, Value otherwise) {
    budget.spend(1 + then.size() + otherwise.size());
    if (condition.isConstant() || then.equals(otherwise)) {
      return condition.isZero() ? otherwise : then;
    }
    if (!condition.isBoolean()) {
      return select(isZero(condition), otherwise, then);
    }
    if (condition.constant() == 1) {
      return select(Value.of(condition.atoms[0]), otherwise, then);
    }
    Atom flag = condition.atoms[0];
    Value whenSet = given(then, flag, true);
    Value whenClear = given(otherwise, flag, false);
    Value difference = subtract(whenSet, whenClear);
    if (difference.isConstant()) {
      return addMultiple(whenClear, condition, difference.constant());
    }
    if (flag.kind == Kind.IS_ZERO) {
      Value gap = assumeZero(difference, flag.operands[0]);
      if (gap.isConstant()) {
        return addMultiple(whenClear, condition, gap.constant());
      }
    }
    boolean flags = whenSet.isBoolean() && whenClear.isBoolean();
    Value common = flags ? Value.ZERO : common(whenSet, whenClear);
    return add(
        common,
        atom(Kind.SELECT, condition, subtract(whenSet, common), subtract(whenClear, common)));
  }

  /** The formula with each cell replaced. */
  public Value substitute(Value value, IntFunction<Value> cells) {
    budget.spend(1 + value.atoms.length);
    // Most cells stand for themselves, and a sum is built anew only from the first that does not.
    Value result = null;
    for (int term = 0; term < value.atoms.length; term++) {
      Value replacement = substitute(value.atoms[term], cells);
      if (result == null && !replacement.is(value.atoms[term])) {
        result = value.firstTerms(term);
      }
      if (result != null) {
        result = addMultiple(result, replacement, value.factors[term]);
      }
    }
    return result == null ? value : result;
  }

  private Value substitute(Atom atom, IntFunction<Value> cells) {
    if (atom.kind == Kind.CELL) {
      return cells.apply(atom.offset);
    }
    Value[] operands = new Value[atom.operands.length];
    for (int index = 0; index < operands.length; index++) {
      operands[index] = substitute(atom.operands[index], cells);
    }
    return switch (atom.kind) {
      case CELL, UNKNOWN -> Value.of(atom);
      case PRODUCT -> multiply(operands[0], operands[1]);
      case QUOTIENT -> divide(operands[0], operands[1]);
      case REMAINDER -> remainder(operands[0], operands[1]);
      case IS_ZERO -> isZero(operands[0]);
      case LESS -> less(operands[0], operands[1]);
      case SELECT -> select(operands[0], operands[1], operands[2]);
    };
  }

  /** Simplifies a formula that matters only when {@code zero} is zero. */
  Value assumeZero(Value value, Value zero) {
    for (int term = 0; term < zero.atoms.length; term++) {
      Atom atom = zero.atoms[term];
      long sign = zero.factors[term];
      if (Math.abs(sign) == 1) {
        Value solution = addMultiple(Value.of(atom), zero, -sign);
        if (atom.kind != Kind.CELL || !solution.isLinear()) {
          return addMultiple(value, zero, -sign * value.factorOf(atom));
        }
        return substitute(value, offset -> offset == atom.offset ? solution : Value.cell(offset));
      }
    }
    return value;
  }

  /** Simplifies a formula that matters only when {@code nonZero} is not zero. */
  public Value assumeNonZero(Value value, Value nonZero) {
    Value truth = isNonZero(nonZero);
    if (truth.isConstant()) {
      return value;
    }
    Atom flag = truth.atoms[0];
    boolean set = truth.constant() == 0;
    Value result = given(value, flag, set);
    if (set && flag.kind == Kind.SELECT && flag.operands[1].isZero()) {
      result = assumeNonZero(given(result, flag.operands[0].atoms[0], false), flag.operands[2]);
    }
    return result;
  }

  /** Whether a comparison that holds shows a value not to be zero, as 4 &lt; x does for x - 3. */
  boolean excludesZero(Value comparison, Value value) {
    if (!comparison.isBoolean() || comparison.constant() != 0 || comparison.isZero()) {
      return false;
    }
    Atom flag = comparison.atoms[0];
    return flag.kind == Kind.LESS
        && less(flag.operands[0], subtract(flag.operands[1], value)).isZero();
  }

  /** Settles the terms of a sum that depend on a flag. */
  private Value given(Value value, Atom flag, boolean set) {
    Value result = value;
    for (int term = 0; term < value.atoms.length; term++) {
      Atom atom = value.atoms[term];
      Value settled;
      if (atom.equals(flag)) {
        settled = set ? Value.ONE : Value.ZERO;
      } else if (atom.kind == Kind.SELECT && atom.operands[0].atoms[0].equals(flag)) {
        settled = atom.operands[set ? 1 : 2];
      } else {
        continue;
      }
      result = addMultiple(result, subtract(settled, Value.of(atom)), value.factors[term]);
    }
    return result;
  }

  /** The terms that two sums share. */
  private Value common(Value left, Value right) {
    Value common = left.constant() == right.constant() ? constant(left.constant()) : Value.ZERO;
    for (int term = 0; term < left.atoms.length; term++) {
      if (right.factorOf(left.atoms[term]) == left.factors[term]) {
        common = addMultiple(common, Value.of(left.atoms[term]), left.factors[term]);
      }
    }
    return common;
  }

  private Value fold(Operator operator, Kind kind, Value left, Value right) {
    if (left.isConstant() && right.isConstant()) {
      return constant(
          operator.apply(size.wrap(left.constant()), size.wrap(right.constant()), size));
    }
    return atom(kind, left, right);
  }

  private Value product(Value left, Value right) {
    return left.compareTo(right) <= 0
        ? atom(Kind.PRODUCT, left, right)
        : atom(Kind.PRODUCT, right, left);
  }

  private static Value bare(Value value) {
    return value.withConstant(0);
  }

  /**
   * An atom costs its size, so that no formula is too large to walk, however its parts are shared.
   */
  private Value atom(Kind kind, Value... operands) {
    Atom atom = new Atom(kind, 0, operands);
    budget.spend(atom.size);
    return Value.of(atom);
  }
}
