package dev.bf.lower;

import dev.bf.ir.CellSize;
import dev.bf.ir.Expression;
import dev.bf.ir.Expression.Binary;
import dev.bf.ir.Expression.Constant;
import dev.bf.ir.Operator;
import dev.bf.ir.Statement;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A constant plus multiples of what some cells held. All its numbers are signed. */
final class LinearForm {
  /** The factor of each cell, by offset; none is zero. */
  final Map<Integer, Long> factors = new TreeMap<>();

  long constant;

  static LinearForm cell(int offset) {
    LinearForm form = new LinearForm();
    form.factors.put(offset, 1L);
    return form;
  }

  /**
   * What a block leaves in each cell that it writes, or null unless it is all linear assignments.
   *
   * @param known the cells that are known to start with something else than themselves
   */
  static @Nullable Map<Integer, LinearForm> effectOf(
      List<Statement> block, Map<Integer, LinearForm> known, CellSize size) {
    Map<Integer, LinearForm> cells = new TreeMap<>(known);
    for (Statement statement : block) {
      LinearForm value = new LinearForm();
      if (!(statement instanceof Statement.Assign assign)
          || !value.add(assign.value(), 1, cells, size)) {
        return null;
      }
      cells.put(assign.offset(), value);
    }
    return cells;
  }

  private boolean add(
      Expression expression, long factor, Map<Integer, LinearForm> cells, CellSize size) {
    if (expression instanceof Expression.Cell cell) {
      add(cells.getOrDefault(cell.offset(), cell(cell.offset())), factor, size);
      return true;
    }
    if (!(expression instanceof Constant) && !Sum.isLinear(expression)) {
      return false;
    }
    Sum sum = new Sum(expression, size);
    constant = size.signed(constant + factor * sum.constant());
    for (Sum.Term term : sum.terms()) {
      if (!add(term.expression(), factor * term.factor(), cells, size)) {
        return false;
      }
    }
    return true;
  }

  void add(LinearForm other, long factor, CellSize size) {
    constant = size.signed(constant + factor * other.constant);
    for (Map.Entry<Integer, Long> term : other.factors.entrySet()) {
      long sum = size.signed(factors.getOrDefault(term.getKey(), 0L) + factor * term.getValue());
      factors.put(term.getKey(), sum);
    }
    factors.values().removeIf(value -> value == 0);
  }

  /** This with a distance added to each offset. */
  LinearForm shifted(int by) {
    LinearForm form = new LinearForm();
    form.constant = constant;
    factors.forEach((offset, factor) -> form.factors.put(offset + by, factor));
    return form;
  }

  /** Whether this is one cell, give or take a constant. */
  boolean isOffsetFrom(int cell) {
    return factors.size() == 1 && factors.getOrDefault(cell, 0L) == 1;
  }

  /** This as an expression, given where each cell's value is. */
  Expression spelt(IntFunction<Expression> place, CellSize size) {
    Expression sum = null;
    for (Map.Entry<Integer, Long> term : factors.entrySet()) {
      Expression value = place.apply(term.getKey());
      if (term.getValue() != 1) {
        value = new Binary(Operator.MULTIPLY, value, new Constant(size.wrap(term.getValue())));
      }
      sum = sum == null ? value : new Binary(Operator.ADD, sum, value);
    }
    if (sum == null) {
      return new Constant(size.wrap(constant));
    }
    Operator sign = constant < 0 ? Operator.SUBTRACT : Operator.ADD;
    return constant == 0 ? sum : new Binary(sign, sum, new Constant(size.wrap(Math.abs(constant))));
  }
}
