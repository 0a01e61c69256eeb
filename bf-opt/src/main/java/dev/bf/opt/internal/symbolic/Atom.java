package dev.bf.opt.internal.symbolic;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A term of a {@link Value} that is not itself a sum. */
final class Atom implements Comparable<Atom> {
  enum Kind {
    CELL,
    /** Stands for every value at once, in proofs by induction, or for a count of trips. */
    UNKNOWN,
    PRODUCT,
    QUOTIENT,
    REMAINDER,
    IS_ZERO,
    LESS,
    SELECT
  }

  final Kind kind;
  final int offset;
  final Value[] operands;
  final int size;
  private final int hash;

  Atom(Kind kind, int offset, Value... operands) {
    this.kind = kind;
    this.offset = offset;
    this.operands = operands;
    int total = 1;
    for (Value operand : operands) {
      total += operand.size();
    }
    size = total;
    hash = (Arrays.hashCode(operands) * 31 + kind.name().hashCode()) * 31 + offset;
  }

  boolean isBoolean() {
    return kind == Kind.IS_ZERO
        || kind == Kind.LESS
        || (kind == Kind.REMAINDER && operands[1].isConstant() && operands[1].constant() == 2)
        || (kind == Kind.SELECT && operands[1].isBoolean() && operands[2].isBoolean());
  }

  @Override
  public int compareTo(Atom other) {
    if (kind != other.kind) {
      return kind.compareTo(other.kind);
    }
    if (operands.length == 0) {
      return Integer.compare(offset, other.offset);
    }
    return hash != other.hash
        ? Integer.compare(hash, other.hash)
        : Lexicographic.compare(operands, other.operands);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Atom atom && compareTo(atom) == 0;
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
