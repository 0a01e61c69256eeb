package dev.bf.ir;

/** An operation on two unsigned cell values. Comparisons give 1 or 0. */
public enum Operator {
  /** The sum, wrapped. */
  ADD("+"),
  /** The difference, wrapped. */
  SUBTRACT("-"),
  /** The product, wrapped. */
  MULTIPLY("*"),
  /** The quotient, rounded down. The divisor is never zero. */
  DIVIDE("/"),
  /** The remainder. The divisor is never zero. */
  REMAINDER("%"),
  /** Whether the two are the same. */
  EQUAL("=="),
  /** Whether the two differ. */
  NOT_EQUAL("!="),
  /** Whether the left is below the right. */
  LESS("<");

  private final String symbol;

  Operator(String symbol) {
    this.symbol = symbol;
  }

  /** How the text form spells this operator. */
  public String symbol() {
    return symbol;
  }

  /** Whether the result is always 1 or 0. */
  public boolean isComparison() {
    return this == EQUAL || this == NOT_EQUAL || this == LESS;
  }

  /** The result for two wrapped operands. */
  public long apply(long left, long right, CellSize size) {
    return switch (this) {
      case ADD -> size.wrap(left + right);
      case SUBTRACT -> size.wrap(left - right);
      case MULTIPLY -> size.wrap(left * right);
      case DIVIDE -> Long.divideUnsigned(left, right);
      case REMAINDER -> Long.remainderUnsigned(left, right);
      case EQUAL -> left == right ? 1 : 0;
      case NOT_EQUAL -> left != right ? 1 : 0;
      case LESS -> Long.compareUnsigned(left, right) < 0 ? 1 : 0;
    };
  }
}
