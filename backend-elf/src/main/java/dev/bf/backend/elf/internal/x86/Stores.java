package dev.bf.backend.elf.internal.x86;

import static dev.bf.backend.elf.internal.x86.Instruction.ADD;
import static dev.bf.backend.elf.internal.x86.Instruction.SUB;

import dev.bf.backend.elf.internal.code.Register;
import dev.bf.backend.elf.internal.code.Width;
import dev.bf.backend.elf.internal.flow.Allocator;
import dev.bf.backend.elf.internal.flow.CellCache;
import dev.bf.backend.elf.internal.flow.CellStores;
import dev.bf.backend.elf.internal.flow.Context;
import dev.bf.backend.elf.internal.flow.Demand;
import dev.bf.backend.elf.internal.flow.Flags;
import dev.bf.ir.CellSize;
import dev.bf.ir.Expression;
import dev.bf.lower.Sum;

/** Chooses the instructions that put values in cells. */
final class Stores {
  private final CellSize size;
  private final Selector selector;
  private final CellStores stores;
  private final X86Assembler asm;
  private final CellCache cells;
  private final Allocator allocator;
  private final Demand demand;
  private final Flags flags;
  private final Width width;

  Stores(Context context, X86Assembler asm, Selector selector, CellStores stores) {
    this.stores = stores;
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
    stores.store(offset, selector.sum(sum), wanted);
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
}
