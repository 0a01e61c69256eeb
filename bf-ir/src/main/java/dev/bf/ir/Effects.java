package dev.bf.ir;

import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What one statement does, apart from running its blocks. An analysis that asks this, and not what
 * kind of statement it has, is right for every kind.
 *
 * @param reads the expressions that it evaluates, a cell that it tests included
 * @param writes the cell, temporary or local that it may change
 * @param pointer what it does with the pointer
 * @param distance how far it moves the pointer, if it {@link Pointer#MOVES} it
 * @param reach what else it may touch
 */
public record Effects(
    List<Expression> reads,
    @Nullable Expression writes,
    Pointer pointer,
    int distance,
    Reach reach) {

  /** The effects of doing nothing. */
  static final Effects NONE = computing(List.of(), null);

  static Effects computing(List<Expression> reads, @Nullable Expression writes) {
    return new Effects(reads, writes, Pointer.STAYS, 0, Reach.NOTHING);
  }

  static Effects moving(int distance) {
    return new Effects(List.of(), null, Pointer.MOVES, distance, Reach.NOTHING);
  }

  Effects and(Pointer use) {
    return new Effects(reads, writes, use, distance, reach);
  }

  Effects and(Reach more) {
    return new Effects(reads, writes, pointer, distance, more);
  }

  /** Shows the action the offset of each cell that it names. */
  public void forEachCell(IntConsumer action) {
    for (Expression expression : reads) {
      expression.forEachCell(action);
    }
    if (writes != null) {
      writes.forEachCell(action);
    }
  }

  /** Whether it only computes, from the values that it names. */
  public boolean isPure() {
    return pointer == Pointer.STAYS && reach == Reach.NOTHING;
  }

  /** Whether it may read or write cells that it does not name. */
  public boolean touchesAnyCell() {
    return reach == Reach.TAPE || reach == Reach.EVERYTHING;
  }

  /** Whether it may read, write, wait or stop the run. */
  public boolean interacts() {
    return reach == Reach.OUTSIDE || reach == Reach.EVERYTHING;
  }

  /** What a statement does with the pointer. */
  public enum Pointer {
    /** It only reaches cells from it, so a move can be folded into its offsets. */
    STAYS,
    /** It moves it by a known distance. */
    MOVES,
    /** It moves it by a distance that depends on the cells at its offsets. */
    SEARCHES,
    /** It leaves it alone, but needs it exactly in its place. */
    SHOWS,
    /** It needs it in its place or ignores it, and may leave it anywhere. */
    JUMPS;

    /** Whether the pointer's place after the statement is unknown. */
    public boolean isLost() {
      return this == SEARCHES || this == JUMPS;
    }
  }

  /** What a statement may touch besides the values that it names. */
  public enum Reach {
    /** Nothing. */
    NOTHING,
    /** Any cell. */
    TAPE,
    /** The streams, or the run itself. */
    OUTSIDE,
    /** Both of those. */
    EVERYTHING
  }
}
