package dev.bf.backend.elf.internal.flow;

import dev.bf.backend.elf.internal.code.Condition;
import dev.bf.backend.elf.internal.code.NativeAssembler;
import org.jspecify.annotations.Nullable;

/** What the processor's flags say, so that a test of a fresh result costs nothing. */
public final class Flags {
  private final NativeAssembler asm;
  private int version = -1;
  private Condition notZero = Condition.NOT_EQUAL;
  private @Nullable LiveValue value;
  private boolean hasCell;
  private int offset;
  private int local = -1;

  Flags(NativeAssembler asm) {
    this.asm = asm;
  }

  /** Notes that a value is not zero exactly if a condition holds now. */
  public void describe(@Nullable LiveValue subject, Condition condition) {
    version = asm.flagsVersion();
    notZero = condition;
    value = subject;
    local = -1;
    hasCell = false;
  }

  /** Notes that the zero flag is a cell's. */
  public void describeCell(int cell) {
    describe(null, Condition.NOT_EQUAL);
    hasCell = true;
    offset = cell;
  }

  /** Notes that a cell now has a value. */
  public void stored(LiveValue stored, int cell) {
    if (stored == value) {
      hasCell = true;
      offset = cell;
    } else {
      forgetCell(cell);
    }
  }

  /** Notes that a local now has a value, which is null for a constant. */
  public void kept(@Nullable LiveValue kept, int index) {
    if (kept != null && kept == value) {
      local = index;
    } else if (local == index) {
      local = -1;
    }
  }

  public void forgetCell(int cell) {
    hasCell &= offset != cell;
  }

  void forgetCells() {
    hasCell = false;
  }

  void move(int distance) {
    offset -= distance;
  }

  /** Whether the flags describe a value that will be used again, perhaps in a test. */
  public boolean areWorthKeeping() {
    return version == asm.flagsVersion() && value != null && value.uses > 0;
  }

  /** The condition under which a value is not zero, if the flags tell. */
  public @Nullable Condition of(LiveValue subject) {
    return version == asm.flagsVersion() && subject == value ? notZero : null;
  }

  /** The condition under which a cell is not zero, if the flags tell. */
  public @Nullable Condition ofCell(int cell) {
    return version == asm.flagsVersion() && hasCell && offset == cell ? notZero : null;
  }

  /** The condition under which a local is not zero, if the flags tell. */
  public @Nullable Condition ofLocal(int index) {
    return version == asm.flagsVersion() && local == index ? notZero : null;
  }
}
