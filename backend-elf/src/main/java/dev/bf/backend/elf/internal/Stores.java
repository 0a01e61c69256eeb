package dev.bf.backend.elf.internal;

import static dev.bf.backend.elf.internal.x86.Instruction.ADD;
import static dev.bf.backend.elf.internal.x86.Instruction.MOV;
import static dev.bf.backend.elf.internal.x86.Instruction.SUB;
import static dev.bf.backend.elf.internal.x86.Register.RAX;
import static dev.bf.backend.elf.internal.x86.Width.DWORD;

import dev.bf.backend.elf.internal.x86.Assembler;
import dev.bf.backend.elf.internal.x86.Register;
import dev.bf.backend.elf.internal.x86.Width;
import dev.bf.ir.Expression;
import dev.bf.ir.Statement;
import dev.bf.lower.Sum;
import java.util.List;

/** Chooses the instructions that put values in cells. */
final class Stores {
  private final Context context;
  private final Selector selector;
  private final Assembler asm;
  private final Tape tape;
  private final Allocator allocator;
  private final Demand demand;
  private final Flags flags;
  private final Width width;

  Stores(Context context, Selector selector) {
    this.context = context;
    this.selector = selector;
    asm = context.asm;
    tape = context.tape;
    allocator = context.allocator;
    demand = context.demand;
    flags = context.flags;
    width = context.width;
  }

  /**
   * Stores a formula or a cell. See {@link Block#wanted} for the cells that are read afterwards.
   */
  void assign(int offset, Expression expression, long wanted) {
    Register pin = tape.pin(offset);
    boolean keep = Demand.has(wanted, offset);
    demand.begin(expression, wanted & ~(1L << offset), pin);
    Sum sum = new Sum(expression, context.size);
    if (!keep && demand.isBestInMemory(offset) && sum.removeCell(offset)) {
      addInMemory(offset, sum);
      return;
    }
    Value value = selector.sum(sum);
    if (pin == null) {
      Register register = allocator.consume(value);
      tape.forget(offset);
      asm.emit(MOV, width, tape.address(offset), register);
      if ((tape.pinned() & register.bit()) == 0 && (keep || !demand.holdsWantedCell(register))) {
        tape.remember(offset, register);
      }
    } else {
      if (allocator.load(value) != pin) {
        allocator.vacate(pin);
        asm.load(DWORD, pin, allocator.load(value));
      }
      allocator.release(value);
    }
    flags.stored(value, offset);
  }

  private void addInMemory(int offset, Sum amount) {
    demand.read(offset);
    if (amount.terms().isEmpty()) {
      asm.emit(ADD, width, tape.address(offset), (int) amount.constant());
    } else {
      boolean adds = amount.hasPositiveTerm();
      if (!adds) {
        amount.negate();
      }
      Register register = allocator.consume(selector.sum(amount));
      asm.emit(adds ? ADD : SUB, width, tape.address(offset), register);
    }
    flags.describeCell(offset);
  }

  /** Stores rax in a cell. */
  void accumulator(int offset) {
    Register pin = tape.pin(offset);
    if (pin == null) {
      tape.forget(offset);
      asm.emit(MOV, width, tape.address(offset), RAX);
    } else {
      allocator.vacate(pin);
      asm.load(DWORD, pin, RAX);
    }
    flags.forgetCell(offset);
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
          && assign.offset() == offset + i
          && (i == 0 || (tape.pin(offset) == null && tape.pin(offset + i) == null)))) {
        break;
      }
      bits |= constant.value() << (i * context.size.bits());
      boolean fitsImmediate = (i + 1) * width.bytes() < Long.BYTES || bits == (int) bits;
      if (Integer.bitCount(i + 1) == 1 && fitsImmediate) {
        count = i + 1;
        merged = bits;
      }
    }
    constant(offset, count, merged);
    return count;
  }

  private void constant(int offset, int cells, long bits) {
    Register pin = tape.pin(offset);
    Width all = Width.of(cells * width.bytes());
    if (pin != null) {
      allocator.vacate(pin);
      asm.constant(pin, bits);
    } else if (bits == 0) {
      asm.emit(MOV, all, tape.address(offset), Context.ZERO);
    } else {
      asm.emit(MOV, all, tape.address(offset), (int) bits);
    }
    for (int i = 0; i < cells; i++) {
      tape.forget(offset + i);
      flags.forgetCell(offset + i);
    }
  }
}
