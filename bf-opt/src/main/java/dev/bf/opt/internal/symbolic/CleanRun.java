package dev.bf.opt.internal.symbolic;

import dev.bf.ir.Statement;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs trips of a loop on the guess that every cell it meets is zero, but for its own, which is
 * guessed to stay clear of zero.
 */
public final class CleanRun extends Follower {
  private static final int MAX_STEPS = 32;

  private final Statement.Loop loop;
  private final List<Integer> met;

  // The loop's cell plus any number between these has been taken not to be zero.
  private long least;
  private long most;
  private boolean undecided;

  public CleanRun(Statement.Loop loop, Algebra algebra) {
    this(loop, algebra, new ArrayList<>());
  }

  private CleanRun(Statement.Loop loop, Algebra algebra, List<Integer> met) {
    super(
        algebra,
        offset -> {
          if (offset != loop.offset() && !met.contains(offset)) {
            met.add(offset);
          }
          return offset == loop.offset() ? Value.cell(offset) : Value.ZERO;
        });
    this.loop = loop;
    this.met = met;
  }

  /** Runs one more trip; false unless it comes back to its start, with another trip to follow. */
  public boolean trip() {
    return run(loop.body()) && pointer == 0 && !decideZero(load(loop.offset())) && !undecided;
  }

  /** The offsets of the cells that were guessed to be zero, in the order in which they were met. */
  public List<Integer> met() {
    return met;
  }

  /** How many values of the loop's cell the guess rules out, beside zero. */
  public long range() {
    return most - least;
  }

  /** A formula that is zero if the guess about the loop's cell is right. */
  public Value counterFails() {
    Value highest = algebra.add(Value.cell(loop.offset()), most);
    return range() == 0 ? Value.ZERO : algebra.less(highest, algebra.constant(range() + 1));
  }

  /** What the trips so far have changed. */
  public Effect changes() {
    Effect effect = effect();
    for (int offset : met) {
      if (effect.get(offset).isZero()) {
        effect.set(offset, Value.cell(offset));
      }
    }
    return effect;
  }

  @Override
  boolean decideZero(Value value) {
    if (value.isCellPlusConstant(loop.offset()) && value.constant() == (short) value.constant()) {
      least = Math.min(least, value.constant());
      most = Math.max(most, value.constant());
      return false;
    }
    undecided |= !value.isConstant();
    return value.isZero();
  }

  @Override
  boolean follows(Statement inner, int step, boolean hasMoved) {
    return step <= MAX_STEPS && !undecided;
  }
}
