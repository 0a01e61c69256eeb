package dev.bf.opt.internal.symbolic;

import dev.bf.ir.Pass;
import dev.bf.ir.Program;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The work that one pass may spend on formulas, in proportion to the program. It counts steps and
 * not time, so a source always gives the same code.
 *
 * <p>Work whose cost is not plainly small goes into an {@link #attempt}, and the pass leaves the
 * code as it is if that gives nothing. Each operation of the {@link Algebra} pays for itself; other
 * searches call {@link #spend}.
 *
 * <pre>{@code
 * budget.attempt(() -> solve(loop, algebra)).orElse(loop)
 * }</pre>
 */
public final class Budget {
  /** The most that one attempt gets, which is a few milliseconds' worth. */
  public static final int MAX_ATTEMPT = 200_000;

  /** What even the smallest program has in reserve. */
  public static final int BASE = 8 * MAX_ATTEMPT;

  /** What each statement adds to the reserve. */
  private static final int RESERVE_PER_STATEMENT = 100;

  /**
   * So much of each attempt is paid from a purse of its own, which holds as much for each
   * statement. However costly the code before it was, an ordinary loop is still solved.
   */
  private static final int SHARE = 400;

  /** All that a statement adds to the budget. */
  public static final int PER_STATEMENT = RESERVE_PER_STATEMENT + SHARE;

  private @Nullable Program uncounted;
  private long reserve = BASE;
  private long shares = BASE;
  private long spent;

  /** Where {@link #spent} must stop, during an attempt. */
  private long limit = Long.MAX_VALUE;

  public Budget(Program program) {
    uncounted = program;
  }

  /**
   * The result of some work, or none if it costs too much. It may be abandoned at any step, so it
   * must change nothing that outlives it. An attempt within another is part of that one.
   */
  public <T> Optional<T> attempt(Supplier<Optional<T>> work) {
    if (limit != Long.MAX_VALUE) {
      return work.get();
    }
    Pass.stopIfInterrupted();
    countProgramIfNeeded();
    long start = spent;
    long share = Math.min(SHARE, shares);
    limit = start + share + Math.min(MAX_ATTEMPT, reserve / 2);
    try {
      return work.get();
    } catch (Overdrawn e) {
      return Optional.empty();
    } finally {
      long cost = spent - start;
      shares -= Math.min(cost, share);
      reserve -= Math.max(cost - share, 0);
      limit = Long.MAX_VALUE;
    }
  }

  /** Pays for some steps of work, or abandons the attempt that cannot. */
  public void spend(int steps) {
    if (steps > limit - spent) {
      spent = limit;
      throw new Overdrawn();
    }
    spent += steps;
  }

  /** All the steps so far, in attempts or not. */
  public long spent() {
    return spent;
  }

  /** Most programs never need more than the base, and are spared the count. */
  private void countProgramIfNeeded() {
    if (uncounted != null && (reserve < 2 * MAX_ATTEMPT || shares < SHARE)) {
      uncounted.forEachStatement(
          statement -> {
            reserve += RESERVE_PER_STATEMENT;
            shares += SHARE;
          });
      uncounted = null;
    }
  }

  private static final class Overdrawn extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Nobody reads the trace, which would cost more than many an attempt. */
    @Override
    public synchronized Throwable fillInStackTrace() {
      return this;
    }
  }
}
