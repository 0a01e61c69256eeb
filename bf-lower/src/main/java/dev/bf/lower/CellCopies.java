package dev.bf.lower;

import java.util.Arrays;

/**
 * Tracks which recently used cells have a copy in one of a function's spare variables, for a
 * backend whose JIT takes any store to the tape for a change of every cell. Stores still go to the
 * tape, so a copy may be forgotten at any time, and the IR need not know of it.
 */
public final class CellCopies {
  private static final int EMPTY = Integer.MIN_VALUE;

  /** The offset of the cell in each slot. */
  private final int[] offsets;

  private final boolean[] wrapped;
  private int nextEvicted;

  /** So many empty slots, numbered from zero. */
  public CellCopies(int slots) {
    offsets = new int[slots];
    wrapped = new boolean[slots];
    forget();
  }

  /** The slot that has a cell, or -1. */
  public int find(int offset) {
    for (int slot = 0; slot < offsets.length; slot++) {
      if (offsets[slot] == offset) {
        return slot;
      }
    }
    return -1;
  }

  /** Whether a slot's value is free of excess high bits. */
  public boolean isWrapped(int slot) {
    return wrapped[slot];
  }

  /** The slot to put a cell's value in: its own, the first that is empty, or another cell's. */
  public int claim(int offset, boolean isWrapped) {
    int slot = find(offset) >= 0 ? find(offset) : find(EMPTY);
    if (slot < 0) {
      slot = nextEvicted;
      nextEvicted = (nextEvicted + 1) % offsets.length;
    }
    offsets[slot] = offset;
    wrapped[slot] = isWrapped;
    return slot;
  }

  /** Empties every slot. */
  public void forget() {
    Arrays.fill(offsets, EMPTY);
  }

  /** Follows a move of the pointer. */
  public void moved(int distance) {
    for (int slot = 0; slot < offsets.length; slot++) {
      offsets[slot] -= offsets[slot] == EMPTY ? 0 : distance;
    }
  }

  /** The copies here, for a path that branches off. */
  public CellCopies fork() {
    CellCopies path = new CellCopies(offsets.length);
    path.switchTo(this);
    return path;
  }

  /** Goes on with another path. */
  public void switchTo(CellCopies path) {
    System.arraycopy(path.offsets, 0, offsets, 0, offsets.length);
    System.arraycopy(path.wrapped, 0, wrapped, 0, wrapped.length);
  }

  /** Keeps the copies that a path which joins here has too. */
  public void join(CellCopies path) {
    for (int slot = 0; slot < offsets.length; slot++) {
      offsets[slot] = offsets[slot] == path.offsets[slot] ? offsets[slot] : EMPTY;
      wrapped[slot] &= path.wrapped[slot];
    }
  }
}
