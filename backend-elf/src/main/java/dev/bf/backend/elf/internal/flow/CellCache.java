package dev.bf.backend.elf.internal.flow;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.NativeAssembler;
import dev.bf.backend.elf.internal.code.Register;
import dev.bf.backend.elf.internal.code.Width;
import org.jspecify.annotations.Nullable;

/**
 * Where the pointer is, and which cells the registers have, at one point of the code.
 *
 * <p>Moves are deferred: the pointer is {@link #lag} cells past its register. A register has only a
 * copy of a cell, which may be forgotten at any time.
 */
public final class CellCache {
  private static final int MAX_LAG = 1 << 20;

  private final NativeAssembler asm;
  private final Flags flags;
  private final Width width;
  private final int[] offsets = new int[Register.COUNT];
  private int holders;
  private int lag;

  /** What {@link #save} saves. */
  static final class State {
    private final int[] offsets;
    private final int holders;
    private final int lag;

    private State(CellCache cells) {
      offsets = cells.offsets.clone();
      holders = cells.holders;
      lag = cells.lag;
    }
  }

  CellCache(NativeAssembler asm, Flags flags, Width width) {
    this.asm = asm;
    this.flags = flags;
    this.width = width;
  }

  public Address address(int offset) {
    return Address.at(asm.roles.pointer(), (lag + offset) * width.bytes());
  }

  void move(int distance) {
    lag += distance;
    flags.move(distance);
    for (int rest = holders; rest != 0; rest &= rest - 1) {
      offsets[Integer.numberOfTrailingZeros(rest)] -= distance;
    }
  }

  /** Keeps the lag and any offset together within a 32-bit displacement. */
  public void limitLag() {
    if (Math.abs(lag) > MAX_LAG) {
      settle(0);
    }
  }

  int lag() {
    return lag;
  }

  /** Moves the pointer's register so that it lags by this much. The flags stay as they are. */
  public void settle(int wantedLag) {
    advanceRegister(lag - wantedLag);
    lag = wantedLag;
  }

  /** Emits a move of the pointer's register, of which the lag takes no notice. */
  void advanceRegister(int distance) {
    if (distance != 0) {
      Register pointer = asm.roles.pointer();
      asm.address(pointer, Address.at(pointer, distance * width.bytes()));
    }
  }

  /** Notes that other code has changed the pointer's register. */
  void relocate(int newLag) {
    lag = newLag;
    flags.forgetCells();
    forgetCopies();
  }

  /** The registers that have a cell. */
  int holders() {
    return holders;
  }

  int offsetIn(Register holder) {
    return offsets[holder.number()];
  }

  public @Nullable Register holder(int offset) {
    for (int rest = holders; rest != 0; rest &= rest - 1) {
      if (offsets[Integer.numberOfTrailingZeros(rest)] == offset) {
        return Register.first(rest);
      }
    }
    return null;
  }

  public void remember(int offset, Register holder) {
    offsets[holder.number()] = offset;
    holders |= holder.bit();
  }

  /** Forgets the copy in a register, if there is one. */
  public void forget(Register holder) {
    holders &= ~holder.bit();
  }

  /** Forgets the copy of a cell, if there is one. */
  public void forget(int offset) {
    Register holder = holder(offset);
    if (holder != null) {
      forget(holder);
    }
  }

  void forgetCopies() {
    holders = 0;
  }

  /** Brings a cell into a register that nothing else needs. */
  public void fetch(int offset, Register target) {
    Register source = holder(offset);
    if (source != target) {
      asm.load(
          source == null ? width : width.inRegister(),
          target,
          source == null ? address(offset) : source);
      forget(offset);
      remember(offset, target);
    }
  }

  State save() {
    return new State(this);
  }

  void restore(State state) {
    System.arraycopy(state.offsets, 0, offsets, 0, offsets.length);
    holders = state.holders;
    lag = state.lag;
  }

  /** Fetches the wanted cells that another path has into the same registers, if those are free. */
  void follow(State other, long wanted, int free) {
    for (int rest = other.holders & free; rest != 0; rest &= rest - 1) {
      int offset = other.offsets[Integer.numberOfTrailingZeros(rest)];
      if (Demand.has(wanted, offset) && Math.abs(offset) <= Mapping.NEAR) {
        fetch(offset, Register.first(rest));
      }
    }
  }

  /** Keeps what is also true on another path, which has the same lag. */
  void meet(State other) {
    holders &= other.holders;
    for (int rest = holders; rest != 0; rest &= rest - 1) {
      int number = Integer.numberOfTrailingZeros(rest);
      if (offsets[number] != other.offsets[number]) {
        holders &= ~(1 << number);
      }
    }
  }
}
