package dev.bf.backend.elf.internal.flow;

import dev.bf.backend.elf.internal.code.NativeAssembler;
import dev.bf.backend.elf.internal.code.Register;
import dev.bf.backend.elf.internal.code.Width;
import dev.bf.ir.Expression;
import org.jspecify.annotations.Nullable;

/** Which cells are still to be read, and so which registers an instruction may overwrite. */
public final class Demand {
  private final NativeAssembler asm;
  private final CellCache cells;
  private final Allocator allocator;
  private final Width word;

  /** The cells read after this statement; see {@link BlockPlan#wanted}. */
  private long later;

  /** This statement's reads that are still to come, by offset modulo 64. Never too low. */
  private final int[] pending = new int[Long.SIZE];

  /** The pinned register that this statement assigns. */
  private @Nullable Register assigned;

  /** The reads of that local that are still to come. */
  private int pendingAssigned;

  Demand(NativeAssembler asm, CellCache cells, Allocator allocator, Width width) {
    word = width.inRegister();
    this.asm = asm;
    this.cells = cells;
    this.allocator = allocator;
  }

  /**
   * Begins a statement, each of whose cells and locals must then be {@linkplain #read read} once.
   */
  public void begin(Expression expression, long wantedLater, @Nullable Register assignedPin) {
    later = wantedLater;
    assigned = assignedPin;
    pendingAssigned = 0;
    count(expression);
  }

  private void count(Expression expression) {
    if (expression instanceof Expression.Cell cell) {
      pending[cell.offset() & (Long.SIZE - 1)]++;
    } else if (expression instanceof Expression.Local local) {
      pendingAssigned += allocator.home(local.index()) == assigned ? 1 : 0;
    } else if (expression instanceof Expression.Binary binary) {
      count(binary.left());
      count(binary.right());
    } else if (expression instanceof Expression.Select select) {
      count(select.condition());
      count(select.then());
      count(select.otherwise());
    }
  }

  public void read(int offset) {
    pending[offset & (Long.SIZE - 1)]--;
  }

  public void readLocal(int index) {
    pendingAssigned -= allocator.home(index) == assigned ? 1 : 0;
  }

  private int pendingReads(int offset) {
    return pending[offset & (Long.SIZE - 1)];
  }

  public static boolean has(long wanted, int offset) {
    return (wanted >>> offset & 1) != 0;
  }

  /** Whether a cell that is about to be read is in no register, and gains nothing from one. */
  public boolean isBestInMemory(int offset) {
    return !has(later, offset) && pendingReads(offset) == 1 && cells.holder(offset) == null;
  }

  public boolean holdsWantedCell(Register register) {
    int offset = cells.offsetIn(register);
    return (cells.holders() & register.bit()) != 0
        && (has(later, offset) || pendingReads(offset) > 0);
  }

  public boolean isAssigned(@Nullable Register register) {
    return register != null && register == assigned;
  }

  /** Whether the register of a value may be overwritten by the instruction that uses it now. */
  public boolean isExpendable(LiveValue value) {
    Register register = value.register;
    if (value.uses > 1 || register == null) {
      return false;
    } else if (allocator.isPinned(register)) {
      return register == assigned && pendingAssigned == 0;
    }
    return !holdsWantedCell(register);
  }

  /** Whether the second of two operands has the better register for their result. */
  public boolean prefersSecond(LiveValue first, LiveValue second) {
    return isExpendable(second) && (!isExpendable(first) || isAssigned(second.register));
  }

  /** Releases an operand, and gives a register for the result: its own if that may go. */
  public Register resultFor(LiveValue operand) {
    Register own = allocator.load(operand);
    Register result = isExpendable(operand) ? own : allocator.allocate();
    cells.forget(result);
    allocator.release(operand);
    return result;
  }

  /**
   * Like {@link #resultFor}, for an instruction that can put its result anywhere: best in the local
   * that is being assigned, once its old value is dead.
   */
  public Register anyResultFor(LiveValue operand) {
    Register pin = takeAssigned();
    if (pin == null) {
      return resultFor(operand);
    }
    allocator.release(operand);
    return pin;
  }

  /** The same, for a result that has no operand. */
  public Register anyResult() {
    Register pin = takeAssigned();
    return pin == null ? allocator.allocate() : pin;
  }

  private @Nullable Register takeAssigned() {
    Register pin = assigned;
    if (pin == null || pendingAssigned > 0 || allocator.isOccupied(pin)) {
      return null;
    }
    cells.forget(pin);
    return pin;
  }

  /** Releases an operand, and gives a register with its value that may be overwritten. */
  public Register copyOf(LiveValue operand) {
    Register source = allocator.load(operand);
    Register result = resultFor(operand);
    if (result != source) {
      asm.load(word, result, source);
    }
    return result;
  }
}
