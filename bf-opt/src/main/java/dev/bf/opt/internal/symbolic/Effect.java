package dev.bf.opt.internal.symbolic;

import dev.bf.opt.internal.OffsetMap;
import java.util.Optional;

/** What straight-line code does: a formula for each cell it changes, over the cells before it. */
public final class Effect {
  /** Larger effects could need more temporaries than the IR has. */
  public static final int MAX_SIZE = 400;

  /**
   * Farther cells are reached by a move, so that sums of a few offsets, even in bytes, fit an int.
   * A loop that spans so many takes 32 MiB of source.
   */
  public static final int MAX_OFFSET = 1 << 24;

  private final Algebra algebra;
  private final OffsetMap<Value> cells;
  private int size;

  /** The effect of doing nothing. */
  public Effect(Algebra algebra) {
    this(algebra, new OffsetMap<>(), 0);
  }

  private Effect(Algebra algebra, OffsetMap<Value> cells, int size) {
    this.algebra = algebra;
    this.cells = cells;
    this.size = size;
  }

  public Effect copy() {
    return new Effect(algebra, cells.copy(), size);
  }

  public Algebra algebra() {
    return algebra;
  }

  public Value get(int offset) {
    Value value = cells.get(offset);
    return value != null ? value : Value.cell(offset);
  }

  public void set(int offset, Value value) {
    boolean changed = !value.isCell(offset);
    Value old = changed ? cells.put(offset, value) : cells.remove(offset);
    size += (changed ? value.size() : 0) - (old == null ? 0 : old.size());
  }

  public boolean changes(int offset) {
    return cells.containsKey(offset);
  }

  /** The offsets of the cells that change. */
  public int[] changed() {
    return cells.offsets();
  }

  /** The offsets of the cells that this effect or the other changes. */
  public int[] changedWith(Effect other) {
    OffsetMap<Value> both = cells.copy();
    for (int entry = 0; entry < other.cells.size(); entry++) {
      both.put(other.cells.offsetAt(entry), other.cells.valueAt(entry));
    }
    return both.offsets();
  }

  /** How many cells change. */
  public int count() {
    return cells.size();
  }

  /** The sum of the formulas' sizes. */
  public int size() {
    return size;
  }

  /** This effect, unless it is too large to become statements or to build on. */
  public Optional<Effect> ifSmall() {
    return size <= MAX_SIZE ? Optional.of(this) : Optional.empty();
  }

  /** A formula over the cells after this effect, restated over the cells before it. */
  public Value evaluate(Value value) {
    return cells.isEmpty() || value.isConstant() ? value : algebra.substitute(value, this::get);
  }

  /** This effect and then the next. */
  public Effect then(Effect next) {
    Effect both = copy();
    for (int entry = 0; entry < next.cells.size(); entry++) {
      both.set(next.cells.offsetAt(entry), evaluate(next.cells.valueAt(entry)));
    }
    return both;
  }

  /** This effect if the condition is not zero, else the other. */
  public Effect orElse(Value condition, Effect otherwise) {
    Effect either = new Effect(algebra);
    for (int offset : changedWith(otherwise)) {
      either.set(offset, algebra.select(condition, get(offset), otherwise.get(offset)));
    }
    return either;
  }

  public boolean sameAs(Effect other) {
    return count() == other.count() && cells.containsAll(other.cells);
  }
}
