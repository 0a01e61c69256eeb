package dev.bf.backend.elf.internal.aarch64;

import static dev.bf.backend.elf.internal.aarch64.A64Instruction.ADD_LSR;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.AND;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.CLZ;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.RBIT;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.SUB_LSR;
import static dev.bf.backend.elf.internal.aarch64.A64Registers.ACCUMULATOR;
import static dev.bf.backend.elf.internal.aarch64.A64Registers.POINTER;
import static dev.bf.backend.elf.internal.aarch64.A64Registers.SCRATCH;
import static dev.bf.backend.elf.internal.code.Width.QWORD;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Condition;
import dev.bf.backend.elf.internal.code.Data;
import dev.bf.backend.elf.internal.code.Immediate;
import dev.bf.backend.elf.internal.code.Label;
import dev.bf.backend.elf.internal.code.Width;
import dev.bf.backend.elf.internal.flow.Context;
import dev.bf.ir.Statement.Scan;
import dev.bf.spi.ScanWindow;

/**
 * Code that scans with vectors, from the cell after the one that the pointer's register names.
 *
 * <p>It compares 16 bytes at a time, gathers four bits for each, and masks out the cells that the
 * stride skips. Meanwhile the register names the lowest byte of the last window. Going left, a
 * window ends with its first cell instead of starting there.
 */
final class NeonScan {
  /** With a wider stride, a vector would hold one cell. */
  private static final int MAX_STRIDE_BYTES = 8;

  private static final int WINDOWS_PER_SKIP = 4;

  // The vector registers.
  private static final int CELLS = 0;
  private static final int MORE = 1;
  private static final int FOUND = 2;
  private static final int SOUGHT = 3;
  private static final int AMOUNTS = 4;

  private final A64Assembler asm;
  private final Data data;
  private final Scan scan;
  private final Width cell;
  private final ScanWindow lanes;
  private final boolean right;

  /** The signed distances, in bytes, from one cell to the next and from one window to the next. */
  private final int stride;

  private final int step;

  NeonScan(Context context, A64Assembler asm, Scan scan) {
    this.asm = asm;
    this.scan = scan;
    data = context.data;
    cell = context.width;
    lanes = new ScanWindow(Neon.BYTES / cell.bytes(), scan.stride());
    right = scan.stride() > 0;
    stride = scan.stride() * cell.bytes();
    step = lanes.lanes() * stride;
  }

  /** The widest stride, in cells, at which a vector holds enough of them. */
  static int widestStride(Width cell) {
    return MAX_STRIDE_BYTES / cell.bytes();
  }

  void emit() {
    int firstCell = right ? 0 : Neon.BYTES - cell.bytes();
    asm.add(QWORD, POINTER, POINTER, stride - firstCell - step);
    if (skipsCells()) {
      long visited = lanes.mask(4 * cell.bytes());
      asm.load(QWORD, SCRATCH, data.constant(right ? visited : Long.reverse(visited)));
    }
    if (scan.until() != 0) {
      asm.loadVector(SOUGHT, data.lanes(scan.until(), scan.stride(), cell, Neon.BYTES));
    }
    if (scan.add() == 0) {
      search();
    } else {
      searchAndAdd();
    }
    asm.add(QWORD, POINTER, POINTER, firstCell);
    asm.emit(right ? ADD_LSR : SUB_LSR, QWORD, POINTER, POINTER, ACCUMULATOR, 2);
  }

  private boolean skipsCells() {
    return Math.abs(scan.stride()) > 1;
  }

  /** Tries a few windows; then skips ahead while there is no match, and tries them again. */
  private void search() {
    Label found = new Label();
    Label windows = asm.here();
    for (int i = 0; i < WINDOWS_PER_SKIP; i++) {
      nextWindow(CELLS);
      compare(FOUND, CELLS);
      jumpIfMatches(Condition.NOT_EQUAL, found);
    }
    skip();
    asm.jump(windows);
    asm.bind(found);
    distance();
  }

  private void skip() {
    boolean least = scan.until() == 0 && cell != QWORD;
    Label next = asm.here();
    for (int i = 0; i < WINDOWS_PER_SKIP; i++) {
      int cells = i == 0 ? FOUND : CELLS;
      nextWindow(cells);
      if (!least) {
        compare(cells, cells);
      }
      if (i > 0) {
        asm.vector(least ? Neon.UMIN : Neon.ORR, cell, FOUND, FOUND, cells);
      }
    }
    if (least) {
      compare(FOUND, FOUND);
    }
    jumpIfMatches(Condition.EQUAL, next);
    asm.add(QWORD, POINTER, POINTER, -WINDOWS_PER_SKIP * (long) step);
  }

  /** Loads the next window. For a run, a lane is zero only if those after it are too. */
  private void nextWindow(int vector) {
    asm.advanceAndLoadVector(vector, step);
    for (int i = 1; i < scan.run(); i++) {
      asm.loadVector(MORE, Address.at(POINTER, i * stride));
      asm.vector(Neon.ORR, cell, vector, vector, MORE);
    }
  }

  private void searchAndAdd() {
    Label test = new Label();
    asm.loadVector(AMOUNTS, data.lanes(scan.add(), scan.stride(), cell, Neon.BYTES));
    asm.jump(test);
    Label next = asm.here();
    addAmounts();
    asm.bind(test);
    nextWindow(CELLS);
    compare(FOUND, CELLS);
    jumpIfMatches(Condition.EQUAL, next);

    // Only the cells before the one found change: slide a mask over the amounts.
    distance();
    String set = "\377".repeat(Neon.BYTES);
    String clear = "\0".repeat(Neon.BYTES);
    Address masks = data.constant(clear + set + clear, Neon.BYTES);
    asm.address(SCRATCH, masks.plus(right ? 2 * Neon.BYTES : 0));
    asm.emit(right ? SUB_LSR : ADD_LSR, QWORD, SCRATCH, SCRATCH, ACCUMULATOR, 2);
    asm.loadVector(MORE, Address.at(SCRATCH, 0));
    asm.vector(Neon.AND, cell, AMOUNTS, AMOUNTS, MORE);
    addAmounts();
  }

  private void addAmounts() {
    asm.vector(Neon.ADD, cell, CELLS, CELLS, AMOUNTS);
    asm.storeVector(Address.at(POINTER, 0), CELLS);
  }

  private void compare(int result, int cells) {
    if (scan.until() == 0) {
      asm.vector(Neon.CMEQ_ZERO, cell, result, cells, 0);
    } else {
      asm.vector(Neon.CMEQ, cell, result, cells, SOUGHT);
    }
  }

  /** Gathers the matches in the accumulator, and jumps by how that compares with zero. */
  private void jumpIfMatches(Condition condition, Label target) {
    asm.nibbles(ACCUMULATOR, FOUND);
    if (skipsCells()) {
      asm.emit(AND, QWORD, ACCUMULATOR, ACCUMULATOR, SCRATCH);
    }
    asm.jumpIf(ACCUMULATOR, condition, Immediate.number(0), target);
  }

  /** Turns the matches into four times the number of bytes to the nearest. */
  private void distance() {
    if (right) {
      asm.emit(RBIT, QWORD, ACCUMULATOR, ACCUMULATOR);
    }
    asm.emit(CLZ, QWORD, ACCUMULATOR, ACCUMULATOR);
  }
}
