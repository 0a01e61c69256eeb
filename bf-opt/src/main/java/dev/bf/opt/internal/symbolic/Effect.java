package dev.bf.opt.internal.symbolic;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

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
  private final Map<Integer, Value> cells;
  private int size;

  /** The effect of doing nothing. */
  public Effect(Algebra algebra) {
    this.algebra = algebra;
    cells = new HashMap<>();
  }

  public Effect copy() {
    Effect copy = new Effect(algebra);
    copy.cells.putAll(cells);
    copy.size = size;
    return copy;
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
  public Set<Integer> changed() {
    return cells.keySet();
  }

  /** The offsets of the cells that this effect or the other changes. */
  public Set<Integer> changedWith(Effect other) {
    Set<Integer> both = new TreeSet<>(changed());
    both.addAll(other.changed());
    return both;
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
    for (Map.Entry<Integer, Value> cell : next.cells.entrySet()) {
      both.set(cell.getKey(), evaluate(cell.getValue()));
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
    return cells.equals(other.cells);
  }
}
