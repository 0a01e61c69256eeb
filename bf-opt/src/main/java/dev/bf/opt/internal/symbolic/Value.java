package dev.bf.opt.internal.symbolic;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A formula for a cell's value: a constant plus multiples of atoms. The atoms are sorted and the
 * numbers sign-extended, so sums that are equal are spelt alike. {@link Algebra} builds them.
 */
public final class Value implements Comparable<Value> {
  private static final long[] ONCE = {1};
  private static final Value[] SMALL = smallConstants();

  public static final Value ZERO = SMALL[0];
  public static final Value ONE = ZERO.withConstant(1);

  private static final @Nullable Value[] NEAR_CELLS = new Value[4096];

  final Atom[] atoms;
  final long[] factors;
  private final long constant;
  private final int size;
  private final int hash;

  Value(long constant, Atom[] atoms, long[] factors) {
    this.constant = constant;
    this.atoms = atoms;
    this.factors = factors;
    int total = 0;
    int mixed = fold(constant);
    for (int term = 0; term < atoms.length; term++) {
      total += atoms[term].size;
      mixed = (mixed * 1_000_003 + atoms[term].hashCode()) * 8191 + fold(factors[term]);
    }
    size = total;
    hash = mixed;
  }

  private static Value[] smallConstants() {
    Atom[] atoms = {};
    long[] factors = {};
    Value[] small = new Value[1 << Byte.SIZE];
    for (int bits = 0; bits < small.length; bits++) {
      small[bits] = new Value((byte) bits, atoms, factors);
    }
    return small;
  }

  /** A hash that is the same for a number at every cell size that holds it. */
  private static int fold(long number) {
    return (int) (number + ((number - (int) number) >> Integer.SIZE) * 31);
  }

  static Value of(Atom atom) {
    return new Value(0, new Atom[] {atom}, ONCE);
  }

  /** What a cell held at the start. */
  public static Value cell(int offset) {
    int index = offset + NEAR_CELLS.length / 2;
    if (index < 0 || index >= NEAR_CELLS.length) {
      return of(new Atom(Atom.Kind.CELL, offset));
    }
    // A race is harmless: values are immutable, and equal ones are interchangeable.
    Value cell = NEAR_CELLS[index];
    if (cell == null) {
      cell = of(new Atom(Atom.Kind.CELL, offset));
      NEAR_CELLS[index] = cell;
    }
    return cell;
  }

  /** A value about which nothing is known; what holds for it holds for any. */
  public static Value unknown() {
    return of(new Atom(Atom.Kind.UNKNOWN, 0));
  }

  /** The constant part, sign-extended. */
  public long constant() {
    return constant;
  }

  Value withConstant(long other) {
    if (other == constant) {
      return this;
    }
    return isConstant() && other == (byte) other
        ? SMALL[(int) other & 0xff]
        : new Value(other, atoms, factors);
  }

  /** The constant and so many terms. */
  Value firstTerms(int count) {
    return count == 0
        ? ZERO.withConstant(constant)
        : new Value(constant, Arrays.copyOf(atoms, count), Arrays.copyOf(factors, count));
  }

  boolean is(Atom atom) {
    return constant == 0 && atoms.length == 1 && factors[0] == 1 && atoms[0].equals(atom);
  }

  public boolean isConstant() {
    return atoms.length == 0;
  }

  public boolean isZero() {
    return atoms.length == 0 && constant == 0;
  }

  /** Whether this is what one cell held, unchanged. */
  public boolean isCell(int offset) {
    return constant == 0 && isCellPlusConstant(offset);
  }

  public boolean isCellPlusConstant(int offset) {
    return atoms.length == 1
        && factors[0] == 1
        && atoms[0].kind == Atom.Kind.CELL
        && atoms[0].offset == offset;
  }

  /** Whether this is a constant plus multiples of cells. */
  public boolean isLinear() {
    return size == atoms.length;
  }

  /** Whether this can only be 0 or 1. */
  public boolean isBoolean() {
    if (atoms.length == 0) {
      return constant == 0 || constant == 1;
    }
    return isTwoValued() && (constant == 0 ? factors[0] == 1 : constant == 1 && factors[0] == -1);
  }

  /** Whether this is its constant plus a multiple of one atom that is 0 or 1. */
  boolean isTwoValued() {
    return atoms.length == 1 && atoms[0].isBoolean();
  }

  /** The number of atoms, counting those inside others: roughly what it costs to compute. */
  public int size() {
    return size;
  }

  long factorOf(Atom atom) {
    int term = Arrays.binarySearch(atoms, atom);
    return term < 0 ? 0 : factors[term];
  }

  /** Whether the formula mentions a cell whose offset passes the test. */
  public boolean reads(IntPredicate test) {
    for (Atom atom : atoms) {
      if (atom.kind == Atom.Kind.CELL && test.test(atom.offset)) {
        return true;
      }
      for (Value operand : atom.operands) {
        if (operand.reads(test)) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  public int compareTo(Value other) {
    int order = Long.compare(constant, other.constant);
    order = order != 0 ? order : Lexicographic.compare(factors, other.factors);
    return order != 0 ? order : Lexicographic.compare(atoms, other.atoms);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Value value && hash == value.hash && compareTo(value) == 0);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
