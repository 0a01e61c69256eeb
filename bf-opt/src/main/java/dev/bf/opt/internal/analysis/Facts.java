package dev.bf.opt.internal.analysis;

import dev.bf.opt.internal.OffsetMap;
import dev.bf.opt.internal.symbolic.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the cells at one point of a program. An inner block records only what it learns,
 * and asks the enclosing one for the rest, so nothing is copied.
 */
public final class Facts {
  private static final Fact UNKNOWN = new Fact(Value.unknown(), false);
  private static final Fact NON_ZERO = new Fact(Value.unknown(), true);
  private static final Fact ZERO = new Fact(Value.ZERO, false);

  private final OffsetMap<Fact> own = new OffsetMap<>();
  private @Nullable Facts outer;
  private boolean restIsZero;
  private int pointer;

  /** The facts at the start of a program. */
  public static Facts blankTape() {
    Facts facts = new Facts();
    facts.restIsZero = true;
    return facts;
  }

  /**
   * The facts at the start of a block that is entered from here. These must not change meanwhile.
   */
  public Facts inner() {
    Facts inner = new Facts();
    inner.outer = this;
    inner.pointer = pointer;
    return inner;
  }

  /** The cell's constant, or else the cell itself. */
  public Value value(int offset) {
    Value known = find(offset).value;
    return known.isConstant() ? known : Value.cell(offset);
  }

  public boolean holds(int offset, Value constant) {
    return constant.isConstant() && find(offset).value.equals(constant);
  }

  public boolean isNonZero(int offset) {
    return find(offset).nonZero;
  }

  /** Records a store, of a constant or not. */
  public void set(int offset, Value value) {
    own.put(
        pointer + offset,
        !value.isConstant() ? UNKNOWN : value.isZero() ? ZERO : new Fact(value, true));
  }

  public void learnNonZero(int offset) {
    if (!isNonZero(offset)) {
      own.put(pointer + offset, NON_ZERO);
    }
  }

  public void move(int distance) {
    pointer += distance;
  }

  /** Forgets everything, as the pointer may be anywhere. */
  public void losePointer() {
    own.clear();
    outer = null;
    restIsZero = false;
  }

  /** Goes on from the end of either of two {@linkplain #inner inner} blocks. */
  public void join(Facts left, Facts right) {
    OffsetMap<Fact> agreed = new OffsetMap<>();
    for (Facts arm : List.of(left, right)) {
      for (int entry = 0; entry < arm.own.size(); entry++) {
        int offset = arm.own.offsetAt(entry) - arm.pointer;
        agreed.put(left.pointer + offset, left.find(offset).or(right.find(offset)));
      }
    }
    if (left.outer == null || right.outer == null || left.pointer != right.pointer) {
      losePointer();
    }
    pointer = left.pointer;
    for (int entry = 0; entry < agreed.size(); entry++) {
      own.put(agreed.offsetAt(entry), agreed.valueAt(entry));
    }
  }

  private Fact find(int offset) {
    int place = pointer + offset;
    for (Facts facts = this; ; facts = facts.outer) {
      Fact known = facts.own.get(place);
      if (known != null) {
        return known;
      }
      if (facts.outer == null) {
        return facts.restIsZero ? ZERO : UNKNOWN;
      }
    }
  }

  /** What is known of one cell. The value tells something only if it is a constant. */
  private record Fact(Value value, boolean nonZero) {
    /** What holds whether this fact does or the other. */
    private Fact or(Fact other) {
      if (value.isConstant() && value.equals(other.value)) {
        return this;
      }
      return nonZero && other.nonZero ? NON_ZERO : UNKNOWN;
    }
  }
}
