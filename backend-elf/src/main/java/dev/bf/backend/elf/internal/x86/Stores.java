package dev.bf.backend.elf.internal.x86;

import static dev.bf.backend.elf.internal.code.Immediate.number;
import static dev.bf.backend.elf.internal.x86.Instruction.ADD;
import static dev.bf.backend.elf.internal.x86.Instruction.SUB;
import static dev.bf.backend.elf.internal.x86.X86Registers.ZERO;

import dev.bf.backend.elf.internal.code.Register;
import dev.bf.backend.elf.internal.code.Width;
import dev.bf.backend.elf.internal.flow.Allocator;
import dev.bf.backend.elf.internal.flow.CellCache;
import dev.bf.backend.elf.internal.flow.Context;
import dev.bf.backend.elf.internal.flow.Demand;
import dev.bf.backend.elf.internal.flow.Flags;
import dev.bf.backend.elf.internal.flow.LiveValue;
import dev.bf.ir.CellSize;
import dev.bf.ir.Expression;
import dev.bf.ir.Statement;
import dev.bf.lower.Sum;
import java.util.List;

/** Chooses the instructions that put values in cells. */
final class Stores {
  private final CellSize size;
  private final Selector selector;
  private final X86Assembler asm;
  private final CellCache cells;
  private final Allocator allocator;
  private final Demand demand;
  private final Flags flags;
  private final Width width;

  Stores(Context context, X86Assembler asm, Selector selector) {
    this.selector = selector;
    this.asm = asm;
    size = context.machine.cellSize();
    cells = context.cells;
    allocator = context.allocator;
    demand = context.demand;
    flags = context.flags;
    width = context.width;
  }

  /** Stores a formula or a cell, given the cells that are read afterwards. */
  void assign(int offset, Expression expression, long wanted) {
    boolean keep = Demand.has(wanted, offset);
    demand.begin(expression, wanted & ~(1L << offset), null);
    Sum sum = new Sum(expression, size);
    if (!keep && demand.isBestInMemory(offset) && sum.removeCell(offset)) {
      addInMemory(offset, sum);
      return;
    }
    LiveValue value = selector.sum(sum);
    Register register = allocator.consume(value);
    cells.forget(offset);
    asm.store(width, cells.address(offset), register);
    if (keep || !demand.holdsWantedCell(register)) {
      cells.remember(offset, register);
    }
    flags.stored(value, offset);
  }

  private void addInMemory(int offset, Sum amount) {
    demand.read(offset);
    if (amount.terms().isEmpty()) {
      asm.emit(ADD, width, cells.address(offset), amount.constant());
    } else {
      boolean adds = amount.hasPositiveTerm();
      if (!adds) {
        amount.negate();
      }
      Register register = allocator.consume(selector.sum(amount));
      asm.emit(adds ? ADD : SUB, width, cells.address(offset), register);
    }
    flags.describeCell(offset);
  }

  /**
   * Stores the constant that a statement assigns, and in the same instruction those that the next
   * ones assign to the next cells. Returns how many statements that is.
   */
  int constants(List<Statement> statements, int start) {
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
      bits |= constant.value() << (i * size.bits());
      boolean fitsImmediate = i == 0 || (i + 1) * width.bytes() < Long.BYTES || bits == (int) bits;
      if (Integer.bitCount(i + 1) == 1 && fitsImmediate) {
        count = i + 1;
        merged = bits;
      }
    }
    asm.store(
        Width.of(count * width.bytes()),
        cells.address(offset),
        merged == 0 ? ZERO : number(merged));
    for (int i = 0; i < count; i++) {
      cells.forget(offset + i);
      flags.forgetCell(offset + i);
    }
    return count;
  }
}
