package dev.bf.backend.wasm.internal;

import dev.bf.ir.CellSize;
import dev.bf.spi.Footprint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads and writes the cells of one function. V8 does not see through memory, so cells are kept in
 * locals: a <em>held</em> cell lives there alone, and a <em>copy</em> repeats what memory has.
 */
final class Cells {
  private static final int MAX_COPIES = 12;

  /** A cell's value in a local, perhaps with excess high bits. */
  record Copy(int local, boolean exact) {}

  private final Code code;
  private final Memory memory;
  private final CellSize size;
  private final Map<Integer, Integer> held = new HashMap<>();
  private final List<Integer> heldLocals = new ArrayList<>();
  private final List<Integer> copyLocals = new ArrayList<>();
  private Map<Integer, Copy> copies = new HashMap<>();
  private int nextCopy;

  Cells(Code code, Memory memory) {
    this.code = code;
    this.memory = memory;
    size = memory.size();
  }

  /** Pushes a cell, and returns whether it is exact. */
  boolean push(int offset) {
    Integer local = held.get(offset);
    Copy copy = copies.get(offset);
    if (local != null) {
      code.get(local);
    } else if (copy != null) {
      code.get(copy.local());
      return copy.exact();
    } else {
      load(offset);
      copy(offset, true);
    }
    return true;
  }

  /** Pushes what memory has. */
  Code load(int offset) {
    return code.get(Pointer.LOCAL).access(Op.load(size), memory.displacement(offset));
  }

  boolean isHeld(int offset) {
    return held.containsKey(offset);
  }

  /** Begins a store, whose value is pushed next. */
  void beginStore(int offset) {
    if (!isHeld(offset)) {
      code.get(Pointer.LOCAL);
    }
  }

  /** Ends a store. The value for a held cell must be exact. */
  void endStore(int offset, boolean exact) {
    Integer local = held.get(offset);
    if (local != null) {
      code.set(local);
    } else {
      copy(offset, exact);
      store(offset);
    }
  }

  private void store(int offset) {
    code.access(Op.store(size), memory.displacement(offset));
  }

  /** Keeps the value on the stack as a cell's copy. */
  private void copy(int offset, boolean exact) {
    Copy old = copies.get(offset);
    int local = old != null ? old.local() : evict();
    copies.put(offset, new Copy(local, exact));
    code.tee(local);
  }

  /** The next local for a copy, in rotation. The copy that had it is forgotten. */
  private int evict() {
    int local = localAt(copyLocals, nextCopy++ % MAX_COPIES);
    copies.values().removeIf(copy -> copy.local() == local);
    return local;
  }

  private int localAt(List<Integer> pool, int index) {
    if (index == pool.size()) {
      pool.add(code.local(Type.I32));
    }
    return pool.get(index);
  }

  /** Follows a move of the pointer. */
  void shift(int distance) {
    Map<Integer, Copy> moved = new HashMap<>();
    copies.forEach((offset, copy) -> moved.put(offset - distance, copy));
    copies = moved;
  }

  /** For where the pointer jumps or paths join, and around calls, which would spill the copies. */
  void forgetCopies() {
    copies.clear();
  }

  /** The copies here, for a path that branches off. */
  Map<Integer, Copy> fork() {
    return new HashMap<>(copies);
  }

  /** Goes on with another path, and returns the copies of this one. */
  Map<Integer, Copy> switchTo(Map<Integer, Copy> path) {
    Map<Integer, Copy> previous = copies;
    copies = path;
    return previous;
  }

  /** Keeps the copies that a path which joins here has too. */
  void join(Map<Integer, Copy> path) {
    Map<Integer, Copy> common = new HashMap<>();
    copies.forEach(
        (offset, copy) -> {
          Copy other = path.get(offset);
          if (other != null && other.local() == copy.local()) {
            common.put(offset, copy.exact() ? other : copy);
          }
        });
    copies = common;
  }

  boolean holdsAny() {
    return !held.isEmpty();
  }

  /** Pops an exact value into a local, which is the cell at this offset until it is released. */
  void hold(int offset) {
    int local = localAt(heldLocals, held.size());
    code.set(local);
    held.put(offset, local);
    copies.remove(offset);
  }

  /** Ends the holding of a loop's cells, and puts those that it writes back in memory. */
  void release(Footprint loop) {
    for (int offset : loop.offsets()) {
      if (loop.writes(offset)) {
        code.get(Pointer.LOCAL);
        push(offset);
        store(offset);
      }
    }
    dropHeld();
  }

  /** Ends the holding of all cells, and stores none. */
  void dropHeld() {
    held.clear();
  }
}
