package dev.bf.opt.internal.symbolic;

import dev.bf.ir.Expression;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Assumptions about the cells, to be checked at run time. */
public final class Guard {
  public static final int MAX_CONDITIONS = 28;

  private final Algebra algebra;
  private final Set<Value> failures = new LinkedHashSet<>();
  private Value count = Value.ZERO;
  private boolean hopeless;

  public Guard(Algebra algebra) {
    this.algebra = algebra;
  }

  public void require(Path.Test test) {
    Value failure = test.zero() ? algebra.isNonZero(test.value()) : algebra.isZero(test.value());
    hopeless |= failure.equals(Value.ONE) || failures.contains(algebra.isZero(failure));
    if (failures.add(failure)) {
      count = algebra.add(count, failure);
    }
  }

  public boolean alwaysHolds() {
    return count.isZero();
  }

  /** An expression that is not zero if an assumption is false; none if one always is. */
  public Optional<Expression> fails() {
    // The count of failures must not wrap to zero.
    return hopeless || failures.size() > Byte.MAX_VALUE
        ? Optional.empty()
        : new Speller(algebra).spellCondition(count);
  }

  /** Expressions of which none is zero if the assumptions hold; none if one is always false. */
  public Optional<List<Expression>> conditions() {
    List<Expression> conditions = new ArrayList<>();
    boolean spelt = !hopeless && failures.size() <= MAX_CONDITIONS;
    for (Value failure : failures) {
      Optional<Expression> holds = new Speller(algebra).spellCondition(algebra.isZero(failure));
      spelt &= holds.isPresent();
      holds.filter(condition -> !failure.isZero()).ifPresent(conditions::add);
    }
    return spelt ? Optional.of(conditions) : Optional.empty();
  }
}
