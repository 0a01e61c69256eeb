package dev.bf.backend.elf.internal.flow;

import static dev.bf.backend.elf.internal.code.Immediate.number;

import dev.bf.backend.elf.internal.code.Register;
import dev.bf.backend.elf.internal.code.Width;
import dev.bf.ir.Expression;
import dev.bf.ir.Statement;
import java.util.List;

/** Puts values and constants in cells, on any processor. */
public final class CellStores {
  private final Context context;
  private final CellCache cells;
  private final Width width;
  private final Register zero;

  public CellStores(Context context, Register zero) {
    this.context = context;
    this.zero = zero;
    cells = context.cells;
    width = context.width;
  }

  /** Releases a value into a cell, given the cells that are read afterwards. */
  public void store(int offset, LiveValue value, long wanted) {
    Register register = context.allocator.consume(value);
    cells.forget(offset);
    context.asm.store(width, cells.address(offset), register);
    if (Demand.has(wanted, offset) || !context.demand.holdsWantedCell(register)) {
      cells.remember(offset, register);
    }
    context.flags.stored(value, offset);
  }

  /**
   * Stores the constant that a statement assigns, and in the same instruction those that the next
   * ones assign to the next cells. Returns how many statements that is.
   */
  public int constants(List<Statement> statements, int start) {
    int offset = ((Statement.Assign) statements.get(start)).offset();
    int count = 1;
    long merged = 0;
    long bits = 0;
    for (int i = 0; start + i < statements.size() && i * width.bytes() < Long.BYTES; i++) {
      if (!(statements.get(start + i) instanceof Statement.Assign assign
          && assign.value() instanceof Expression.Constant constant
          && assign.offset() == offset + i)) {
        break;
      }
      bits |= constant.value() << (i * width.bytes() * Byte.SIZE);
      boolean fitsImmediate = i == 0 || (i + 1) * width.bytes() < Long.BYTES || bits == (int) bits;
      if (Integer.bitCount(i + 1) == 1 && fitsImmediate) {
        count = i + 1;
        merged = bits;
      }
    }
    context.asm.store(
        Width.of(count * width.bytes()),
        cells.address(offset),
        merged == 0 ? zero : number(merged));
    for (int i = 0; i < count; i++) {
      cells.forget(offset + i);
      context.flags.forgetCell(offset + i);
    }
    return count;
  }
}
