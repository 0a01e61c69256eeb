package dev.bf.lab.trace;

import com.google.common.primitives.Longs;
import java.util.Arrays;
import java.util.List;

/** A constant plus a multiple of each of a few cells, which are numbered from zero. */
final class Affine {
  /** With a few dozen cells of 32 bits, no value then overflows. */
  private static final long MAX_FACTOR = 1 << 20;

  private final long constant;

  /** The last is not zero. */
  private final long[] factors;

  private Affine(long constant, long[] factors) {
    this.constant = constant;
    this.factors = factors;
  }

  static Affine constant(long value) {
    return new Affine(value, new long[0]);
  }

  static Affine cell(int number) {
    long[] factors = new long[number + 1];
    factors[number] = 1;
    return new Affine(0, factors);
  }

  Affine plus(long amount) {
    return new Affine(constant + amount, factors);
  }

  /**
   * This sum and a multiple of another.
   *
   * @throws ArithmeticException if a factor grows too large
   */
  Affine plus(long times, Affine other) {
    long[] sum = Arrays.copyOf(factors, Math.max(factors.length, other.factors.length));
    int length = 0;
    for (int cell = 0; cell < sum.length; cell++) {
      sum[cell] += cell < other.factors.length ? Math.multiplyExact(times, other.factors[cell]) : 0;
      if (Math.abs(sum[cell]) > MAX_FACTOR) {
        throw new ArithmeticException("a factor is too large");
      }
      length = sum[cell] == 0 ? length : cell + 1;
    }
    return new Affine(constant + times * other.constant, Arrays.copyOf(sum, length));
  }

  /** This sum with a formula in place of each cell. */
  Affine of(List<Affine> cells) {
    Affine sum = constant(constant);
    for (int cell = 0; cell < factors.length; cell++) {
      sum = factors[cell] == 0 ? sum : sum.plus(factors[cell], cells.get(cell));
    }
    return sum;
  }

  long valueAt(long[] cells) {
    return constant + changeBy(cells);
  }

  /** How the value changes when each cell does so by a step. */
  long changeBy(long[] steps) {
    long sum = 0;
    for (int cell = 0; cell < factors.length; cell++) {
      sum += factors[cell] * steps[cell];
    }
    return sum;
  }

  /** The least value that cells from zero to the largest can give. */
  long minimum(long largest) {
    long sum = constant;
    for (long factor : factors) {
      sum += Math.min(0, factor) * largest;
    }
    return sum;
  }

  /** Equal for sums that differ only in their constants. */
  List<Long> factors() {
    return Longs.asList(factors);
  }
}
