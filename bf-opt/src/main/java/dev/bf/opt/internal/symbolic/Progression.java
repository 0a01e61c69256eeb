package dev.bf.opt.internal.symbolic;

import dev.bf.ir.CellSize;
import dev.bf.opt.internal.OffsetMap;
import dev.bf.opt.internal.symbolic.Atom.Kind;
import java.util.HashSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * An effect whose repetition has a formula. Each cell that it changes is of one of three sorts: a
 * counter grows by the same amount on each trip; a total grows by an amount that grows like a
 * counter; a result is computed afresh from those, and never read.
 */
public final class Progression {
  private final Effect trip;
  private final Algebra algebra;
  private final OffsetMap<Value> counters = new OffsetMap<>();
  private final OffsetMap<Value> totals = new OffsetMap<>();
  private final Set<Integer> results = new HashSet<>();

  private Progression(Effect trip) {
    this.trip = trip;
    algebra = trip.algebra();
  }

  public static Optional<Progression> of(Effect trip) {
    Progression progression = new Progression(trip);
    return progression.sortCells() ? Optional.of(progression) : Optional.empty();
  }

  private boolean sortCells() {
    for (int offset : trip.changed()) {
      Value growth = algebra.subtract(trip.get(offset), Value.cell(offset));
      if (!growth.reads(trip::changes)) {
        counters.put(offset, growth);
      } else if (growth.reads(cell -> cell == offset)) {
        results.add(offset);
      } else {
        totals.put(offset, growth);
      }
    }
    for (int entry = 0; entry < totals.size(); entry++) {
      if (step(totals.valueAt(entry)).isEmpty()) {
        return false;
      }
    }
    for (int offset : results) {
      if (trip.get(offset).reads(results::contains)) {
        return false;
      }
    }
    return true;
  }

  public Algebra algebra() {
    return algebra;
  }

  /** Whether some cell is computed afresh, so that no trips at all are a special case. */
  public boolean hasResults() {
    return !results.isEmpty();
  }

  /** The state after a number of trips from another. Both are over the same cells. */
  public Effect advance(Effect from, Value trips) {
    Effect after = accumulate(from, trips);
    if (hasResults()) {
      Effect beforeLast = accumulate(from, algebra.add(trips, -1));
      for (int offset : results) {
        Value result = beforeLast.evaluate(trip.get(offset));
        after.set(offset, algebra.select(trips, result, from.get(offset)));
      }
    }
    return after;
  }

  /** The effect of one trip more than this number. */
  public Effect advanceBeyond(Value trips) {
    return accumulate(new Effect(algebra), trips).then(trip);
  }

  private Effect accumulate(Effect from, Value trips) {
    Effect after = from.copy();
    for (int entry = 0; entry < counters.size(); entry++) {
      Value gain = algebra.multiply(trips, from.evaluate(counters.valueAt(entry)));
      after.set(counters.offsetAt(entry), algebra.add(from.get(counters.offsetAt(entry)), gain));
    }
    for (int entry = 0; entry < totals.size(); entry++) {
      Value growth = totals.valueAt(entry);
      Value gain =
          algebra.add(
              algebra.multiply(trips, from.evaluate(growth)),
              algebra.multiply(pairs(trips), from.evaluate(step(growth).orElseThrow())));
      after.set(totals.offsetAt(entry), algebra.add(from.get(totals.offsetAt(entry)), gain));
    }
    return after;
  }

  /** n(n - 1) / 2, halving the even factor first, since the product wraps. */
  private Value pairs(Value n) {
    Value two = algebra.constant(2);
    Value odd = algebra.add(algebra.add(n, -1), algebra.remainder(n, two));
    return algebra.multiply(algebra.divide(n, two), odd);
  }

  /** What a formula grows by on each trip, if that is always the same. */
  private Optional<Value> step(Value value) {
    if (value.reads(cell -> trip.changes(cell) && !counters.containsKey(cell))) {
      return Optional.empty();
    }
    Value step = algebra.subtract(trip.evaluate(value), value);
    return step.reads(trip::changes) ? Optional.empty() : Optional.of(step);
  }

  /** What a formula grows by on each trip, if that is a constant. */
  public OptionalLong constantStep(Value value) {
    Optional<Value> step = step(value);
    return step.isPresent() && step.get().isConstant()
        ? OptionalLong.of(step.get().constant())
        : OptionalLong.empty();
  }

  /** The number of trips after which a formula is first zero, if it is sure to get there. */
  public Optional<Value> tripsToZero(Value value) {
    long step = constantStep(value).orElse(0);
    if (step % 2 != 0) {
      return Optional.of(tripsToZero(value, step));
    }
    if (!value.isBoolean() || value.isConstant()) {
      return Optional.empty();
    }
    Atom flag = value.atoms[0];
    Value[] operands = flag.operands;
    if (value.constant() == 1) {
      return flag.kind == Kind.IS_ZERO ? tripsToZero(operands[0]) : Optional.empty();
    }
    if (flag.kind == Kind.LESS) {
      return tripsToMeet(operands[0], operands[1]);
    }
    if (flag.kind == Kind.SELECT && operands[1].isZero()) {
      Optional<Value> other = tripsToZero(operands[2]);
      return tripsToZero(algebra.isZero(operands[0]))
          .flatMap(first -> other.map(second -> algebra.min(first, second)));
    }
    return Optional.empty();
  }

  /**
   * The same for a step that is not zero. If it is even, its power of two must divide the value.
   */
  public Value tripsToZero(Value value, long step) {
    int twos = Long.numberOfTrailingZeros(step);
    Value scaled = algebra.multiply(value, -CellSize.inverse(step >> twos));
    return algebra.divide(scaled, algebra.constant(1L << twos));
  }

  /**
   * The trips until the lower value is no longer below the upper, if one nears the other by ones.
   */
  private Optional<Value> tripsToMeet(Value lower, Value upper) {
    long rise = constantStep(lower).orElse(-1);
    long fall = -constantStep(upper).orElse(1);
    if (!((rise == 1 && fall == 0) || (rise == 0 && fall == 1))) {
      return Optional.empty();
    }
    return Optional.of(
        algebra.select(algebra.less(lower, upper), algebra.subtract(upper, lower), Value.ZERO));
  }
}
