package dev.bf.backend.elf.internal.flow;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Data;
import dev.bf.backend.elf.internal.code.NativeAssembler;
import dev.bf.backend.elf.internal.code.Operand;
import dev.bf.backend.elf.internal.code.Register;
import dev.bf.backend.elf.internal.code.Width;
import dev.bf.ir.Verifier;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives values and locals registers as code is generated. It emits nothing but moves, so the flags
 * survive it.
 *
 * <p>Around an if or a loop the live values are {@linkplain #lock locked} where they are, so paths
 * that join always agree on them. Procedures never recur, so a spilled value has a fixed address. A
 * local is <em>pinned</em> to one register throughout its scope, or lives in memory if none is
 * left.
 */
public final class Allocator {
  /** How many registers are never locked or pinned, so that expressions can be computed. */
  private static final int FOR_EXPRESSIONS = 3;

  private final int all;
  private final Width word;
  private final NativeAssembler asm;
  private final Data data;
  private final CellCache cells;
  private final @Nullable LiveValue[] occupants = new LiveValue[Register.COUNT];
  private final long[] lastUse = new long[Register.COUNT];
  private final Operand[] homes = new Operand[Verifier.MAX_LOCALS];
  private long clock;
  private int occupied;
  private int locked;
  private int pinned;

  Allocator(NativeAssembler asm, Data data, CellCache cells, int registers, Width width) {
    all = registers;
    word = width.inRegister();
    this.asm = asm;
    this.data = data;
    this.cells = cells;
  }

  /** The registers that have no live value and no local. */
  int free() {
    return all & ~occupied & ~pinned;
  }

  /** How many more registers may be pinned; negative if the live values are too many to lock. */
  int spare() {
    return Integer.bitCount(free()) - FOR_EXPRESSIONS;
  }

  /** A register with nothing in it that is needed. It stays so until the next allocation. */
  public Register allocate() {
    int free = free();
    int empty = free & ~cells.holders();
    Register register;
    if (empty != 0) {
      register = Register.first(empty);
    } else {
      register = leastRecent(free != 0 ? free : all & ~locked & ~pinned);
      spill(register);
      cells.forget(register);
    }
    return touch(register);
  }

  private Register leastRecent(int candidates) {
    Register oldest = Register.first(candidates);
    for (int rest = candidates; rest != 0; rest &= rest - 1) {
      if (lastUse[Integer.numberOfTrailingZeros(rest)] < lastUse[oldest.number()]) {
        oldest = Register.first(rest);
      }
    }
    return oldest;
  }

  private Register touch(Register register) {
    lastUse[register.number()] = ++clock;
    return register;
  }

  /** One more use of what a register has now. */
  public LiveValue valueIn(Register register) {
    LiveValue value = occupants[register.number()];
    if (value == null) {
      value = new LiveValue();
      place(value, register);
    } else {
      value.uses++;
    }
    touch(register);
    return value;
  }

  private void place(LiveValue value, Register register) {
    value.register = register;
    occupants[register.number()] = value;
    occupied |= register.bit();
  }

  private void displace(LiveValue value) {
    Register register = value.register;
    if (register != null) {
      occupants[register.number()] = null;
      occupied &= ~register.bit();
      value.register = null;
    }
  }

  public void release(LiveValue value) {
    if (--value.uses == 0) {
      displace(value);
    }
  }

  /** The register that has a value. The next two allocations leave it there. */
  public Register load(LiveValue value) {
    Register register = value.register;
    if (register == null) {
      register = allocate();
      asm.load(word, register, Objects.requireNonNull(value.slot));
      place(value, register);
    }
    return touch(register);
  }

  /** Releases a value, and gives the register that has it until the next allocation. */
  public Register consume(LiveValue value) {
    Register register = load(value);
    release(value);
    return register;
  }

  private void spill(Register register) {
    LiveValue value = occupants[register.number()];
    if (value != null) {
      if (value.slot == null) {
        value.slot = data.variable(word.bytes());
        asm.store(word, value.slot, register);
      }
      displace(value);
    }
  }

  /** Saves all live values in memory. None may be locked. */
  void spillAll() {
    while (occupied != 0) {
      spill(Register.first(occupied));
    }
  }

  /** The register or the address of a local. */
  public Operand home(int local) {
    return homes[local];
  }

  boolean isOccupied(Register register) {
    return (occupied & register.bit()) != 0;
  }

  boolean isPinned(Register register) {
    return (pinned & register.bit()) != 0;
  }

  /** Finds a home for a new local: if it can, the register of the value that it starts with. */
  void settle(int local, LiveValue first) {
    Register own = load(first);
    if (Integer.bitCount(all & ~locked & ~pinned) <= FOR_EXPRESSIONS) {
      homes[local] = data.variable(word.bytes());
    } else {
      Register pin = first.uses == 1 && !isPinned(own) ? own : allocate();
      pinned |= pin.bit();
      homes[local] = pin;
    }
  }

  /** Releases a value into a local. */
  void keep(int local, LiveValue value) {
    if (!(homes[local] instanceof Register pin)) {
      asm.store(word, (Address) homes[local], load(value));
    } else if (load(value) != pin) {
      vacate(pin);
      asm.load(word, pin, load(value));
    }
    release(value);
  }

  void drop(int local) {
    pinned &= homes[local] instanceof Register pin ? ~pin.bit() : -1;
  }

  /** Leaves a pinned register with nothing but its local: no live value, and no copy of a cell. */
  void vacate(Register register) {
    cells.forget(register);
    LiveValue value = occupants[register.number()];
    if (value != null) {
      Register other = allocate();
      asm.load(word, other, register);
      displace(value);
      place(value, other);
    }
  }

  /** Fixes the live values where they are. Give the result to {@link #unlock} afterwards. */
  int lock() {
    for (int rest = occupied & pinned; rest != 0; rest &= rest - 1) {
      vacate(Register.first(rest));
    }
    while (spare() < 0) {
      spill(leastRecent(occupied & ~locked));
    }
    int before = locked;
    locked = occupied;
    return before;
  }

  /** Ends a path of an if or a loop: spilled values that it loaded are again only in memory. */
  void endPath() {
    while ((occupied & ~locked) != 0) {
      spill(Register.first(occupied & ~locked));
    }
  }

  void unlock(int before) {
    locked = before;
  }
}
