package dev.bf.api.internal.jvm;

import static org.objectweb.asm.Opcodes.DUP;

import dev.bf.spi.Carries;
import dev.bf.spi.Footprint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Keeps recently used cells in locals, wrapped. HotSpot cannot do so itself, since to it any store
 * to the tape may change any cell. Stores go through to the tape, but for those of a loop whose
 * cells are all {@linkplain #pin pinned}.
 */
final class Cells {
  static final int LOCALS = 16;

  /** How many more locals may hold what a walk carries; see {@link Carries}. */
  static final int STAND_INS = Carries.MAX_STAND_INS;

  private static final int EMPTY = Integer.MIN_VALUE;

  private final Assembler code;

  /** The offset of the cell in each local. */
  private int[] offsets = new int[LOCALS];

  private final List<Integer> standIns = new ArrayList<>();
  private int nextEvicted;
  private boolean pinned;

  Cells(Assembler code) {
    this.code = code;
    forget();
  }

  /** Pushes a cell's value. */
  void get(int offset) {
    int slot = standIns.contains(offset) ? LOCALS + standIns.indexOf(offset) : find(offset);
    if (slot >= 0) {
      code.load(local(slot));
    } else {
      code.fetch(offset);
      code.wrap();
      code.emit(DUP);
      code.store(local(claim(offset)));
    }
  }

  /** Pops a wrapped value into a cell. */
  void set(int offset) {
    if (standIns.contains(offset)) {
      code.store(local(LOCALS + standIns.indexOf(offset)));
      return;
    }
    int slot = claim(offset);
    code.store(local(slot));
    if (!pinned) {
      writeBack(slot);
    }
  }

  /** Pops a value into a local that stands in for a cell, wherever the pointer moves. */
  void standIn(int offset) {
    standIns.add(offset);
    set(offset);
  }

  void dropStandIns() {
    standIns.clear();
  }

  private void writeBack(int slot) {
    code.address(offsets[slot]);
    code.load(local(slot));
    code.put();
  }

  /** Holds a loop's cells in locals alone. Those that are there already stay where they are. */
  void pin(Footprint loop) {
    for (int slot = 0; slot < LOCALS; slot++) {
      if (!loop.touches(offsets[slot])) {
        offsets[slot] = EMPTY;
      }
    }
    for (int offset : loop.offsets()) {
      if (find(offset) < 0) {
        code.fetch(offset);
        code.wrap();
        code.store(local(claim(offset)));
      }
    }
    pinned = true;
  }

  void unpin(Footprint loop) {
    for (int slot = 0; slot < LOCALS; slot++) {
      if (loop.writes(offsets[slot])) {
        writeBack(slot);
      }
    }
    pinned = false;
  }

  boolean arePinned() {
    return pinned;
  }

  /** Pushes a cell's value, and leaves it in the first local and no other cell in any. */
  void keepOnly(int offset) {
    get(offset);
    if (find(offset) != 0) {
      code.emit(DUP);
      code.store(local(0));
    }
    forget();
    offsets[0] = offset;
  }

  void forget() {
    Arrays.fill(offsets, EMPTY);
  }

  void moved(int distance) {
    for (int slot = 0; slot < LOCALS; slot++) {
      if (offsets[slot] != EMPTY) {
        offsets[slot] -= distance;
      }
    }
  }

  /** What the locals hold here. */
  int[] snapshot() {
    return offsets.clone();
  }

  /** Goes on from an earlier point. */
  void restore(int[] snapshot) {
    offsets = snapshot.clone();
  }

  /** Keeps what also holds on another path to here. */
  void merge(int[] snapshot) {
    for (int slot = 0; slot < LOCALS; slot++) {
      if (offsets[slot] != snapshot[slot]) {
        offsets[slot] = EMPTY;
      }
    }
  }

  private int claim(int offset) {
    int slot = find(offset);
    if (slot < 0) {
      slot = find(EMPTY);
    }
    if (slot < 0) {
      slot = nextEvicted;
      nextEvicted = (nextEvicted + 1) % LOCALS;
    }
    offsets[slot] = offset;
    return slot;
  }

  private int find(int offset) {
    for (int slot = 0; slot < LOCALS; slot++) {
      if (offsets[slot] == offset) {
        return slot;
      }
    }
    return -1;
  }

  private static int local(int slot) {
    return Assembler.FIRST_FREE + slot;
  }
}
