package dev.bf.backend.elf.internal.x86;

import static dev.bf.backend.elf.internal.code.Width.DWORD;
import static dev.bf.backend.elf.internal.code.Width.QWORD;
import static dev.bf.backend.elf.internal.x86.Instruction.ADD;
import static dev.bf.backend.elf.internal.x86.Instruction.AND;
import static dev.bf.backend.elf.internal.x86.Instruction.BSR;
import static dev.bf.backend.elf.internal.x86.Instruction.LZCNT;
import static dev.bf.backend.elf.internal.x86.Instruction.OR;
import static dev.bf.backend.elf.internal.x86.Instruction.SHL;
import static dev.bf.backend.elf.internal.x86.Instruction.SHR;
import static dev.bf.backend.elf.internal.x86.Instruction.SUB;
import static dev.bf.backend.elf.internal.x86.Instruction.TZCNT;
import static dev.bf.backend.elf.internal.x86.Instruction.XOR;
import static dev.bf.backend.elf.internal.x86.VectorInstruction.PAND;
import static dev.bf.backend.elf.internal.x86.VectorInstruction.PCMPEQB;
import static dev.bf.backend.elf.internal.x86.VectorInstruction.PMINUB;
import static dev.bf.backend.elf.internal.x86.VectorInstruction.POR;
import static dev.bf.backend.elf.internal.x86.VectorInstruction.PXOR;
import static dev.bf.backend.elf.internal.x86.X86Registers.POINTER;
import static dev.bf.backend.elf.internal.x86.X86Registers.RAX;
import static dev.bf.backend.elf.internal.x86.X86Registers.RDX;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Condition;
import dev.bf.backend.elf.internal.code.Data;
import dev.bf.backend.elf.internal.code.Label;
import dev.bf.backend.elf.internal.code.Operand;
import dev.bf.backend.elf.internal.code.Width;
import dev.bf.backend.elf.internal.flow.Context;
import dev.bf.ir.Statement.Scan;
import dev.bf.spi.ScanWindow;

/**
 * A routine that scans with vectors, from the cell that the pointer's register names.
 *
 * <p>It compares a window of bytes at a time, gathers one bit for each byte, and masks out the
 * cells that the stride skips. Going left, a window ends with the cell instead of starting there.
 */
final class X86VectorScan {
  /** With a wider stride, plain comparisons are as fast and never wait for stores. */
  private static final int MAX_STRIDE_BYTES = 8;

  private static final int WINDOW = Long.SIZE;
  private static final int WINDOWS_BEFORE_SKIPPING = 6;
  private static final int VECTORS_PER_SKIP = 4;
  private static final Vector SOUGHT = new Vector(0);
  private static final Vector FOUND = new Vector(1);
  private static final Vector CELLS = new Vector(2);
  private static final Vector AMOUNTS = new Vector(3);
  private static final Vector ANY = new Vector(4);

  private final X86Assembler asm;
  private final Data data;
  private final Simd simd;
  private final Scan scan;
  private final int cell;
  private final int stride;
  private final boolean right;

  X86VectorScan(Context context, X86Assembler asm, Simd simd, Scan scan) {
    this.simd = simd;
    this.scan = scan;
    this.asm = asm;
    data = context.data;
    cell = context.width.bytes();
    stride = Math.abs(scan.stride()) * cell;
    right = scan.stride() > 0;
  }

  /** The widest stride, in cells, at which a vector holds enough of them. */
  static int widestStride(Width cell) {
    return MAX_STRIDE_BYTES / cell.bytes();
  }

  void emit() {
    if (scan.until() == 0) {
      asm.vector(simd, PXOR, SOUGHT, SOUGHT, SOUGHT);
    } else {
      asm.loadVector(simd, SOUGHT, data.lanes(scan.until(), 1, Width.of(cell), simd.bytes()));
    }
    if (scan.add() == 0) {
      search();
    } else {
      searchAndAdd();
    }
  }

  /** Tries a few windows; then skips ahead while there is no match, and tries them again. */
  private void search() {
    Label[] exits = new Label[WINDOWS_BEFORE_SKIPPING];
    Label windows = asm.here();
    int step = step(WINDOW) - (scan.run() - 1) * scan.stride() * cell;
    for (int i = 0; i < exits.length; i++) {
      exits[i] = new Label();
      matches(i * step);
      asm.jumpIf(Condition.NOT_EQUAL, exits[i]);
    }
    asm.emit(ADD, QWORD, POINTER, (long) exits.length * step);
    if (scan.run() == 1) {
      int skip = VECTORS_PER_SKIP * step(simd.bytes());
      asm.emit(SUB, QWORD, POINTER, skip);
      Label next = asm.here();
      asm.emit(ADD, QWORD, POINTER, skip);
      anyMatch();
      asm.jumpIf(Condition.EQUAL, next);
    }
    asm.jump(windows);
    for (int i = 0; i < exits.length; i++) {
      asm.bind(exits[i]);
      if (i > 0) {
        asm.emit(ADD, QWORD, POINTER, (long) i * step);
      }
      distance(WINDOW);
      finish();
    }
  }

  private void finish() {
    asm.emit(right ? ADD : SUB, QWORD, POINTER, RAX);
    asm.ret();
  }

  /** Clears the zero flag if any of the vectors of one skip may have a match. */
  private void anyMatch() {
    boolean least = cell == 1 && scan.until() == 0;
    for (int i = 0; i < VECTORS_PER_SKIP; i++) {
      Address cells = start(simd.bytes()).plus(i * step(simd.bytes()));
      if (least && i == 0) {
        asm.loadVector(simd, ANY, cells);
      } else if (least) {
        asm.vector(simd, PMINUB, ANY, ANY, operand(cells));
      } else {
        compare(i == 0 ? ANY : FOUND, cells);
        if (i > 0) {
          asm.vector(simd, POR, ANY, ANY, FOUND);
        }
      }
    }
    if (least) {
      asm.vector(simd, PCMPEQB, ANY, ANY, SOUGHT);
    }
    asm.byteMask(simd, RAX, ANY);
    keepVisited(simd.bytes());
  }

  private void searchAndAdd() {
    int window = simd.bytes();
    Address cells = start(window);
    Label found = new Label();
    asm.loadVector(simd, AMOUNTS, data.lanes(scan.add(), scan.stride(), Width.of(cell), window));
    Label next = asm.here();
    asm.loadVector(simd, CELLS, cells);
    asm.vector(simd, VectorInstruction.equal(cell), FOUND, CELLS, SOUGHT);
    asm.byteMask(simd, RAX, FOUND);
    keepVisited(window);
    asm.jumpIf(Condition.NOT_EQUAL, found);
    addAmounts(cells);
    asm.emit(ADD, QWORD, POINTER, step(window));
    asm.jump(next);

    // Only the cells before the one found change: slide a mask over the amounts.
    asm.bind(found);
    distance(window);
    String set = "\377".repeat(window);
    String clear = "\0".repeat(window);
    asm.address(RDX, data.constant(right ? set + clear : clear + set, 64).plus(right ? window : 0));
    asm.emit(right ? SUB : ADD, QWORD, RDX, RAX);
    asm.loadVector(simd, FOUND, Address.at(RDX, 0));
    asm.vector(simd, PAND, AMOUNTS, AMOUNTS, FOUND);
    addAmounts(cells);
    finish();
  }

  private void addAmounts(Address cells) {
    asm.vector(simd, VectorInstruction.add(cell), CELLS, CELLS, AMOUNTS);
    asm.storeVector(simd, cells, CELLS);
  }

  private Address start(int window) {
    return Address.at(POINTER, right ? 0 : cell - window);
  }

  /** The distance to the first cell that a window does not cover. */
  private int step(int window) {
    return Integer.signum(scan.stride()) * lanes(window).step() * cell;
  }

  private ScanWindow lanes(int window) {
    return new ScanWindow(window / cell, scan.stride());
  }

  /** Sets a bit of rax, and clears the zero flag, for each cell of a window that ends the scan. */
  private void matches(int ahead) {
    for (int at = 0; at < WINDOW; at += simd.bytes()) {
      compare(FOUND, start(WINDOW).plus(ahead + at));
      asm.byteMask(simd, at == 0 ? RAX : RDX, FOUND);
      if (at > 0) {
        asm.emit(SHL, QWORD, RDX, at);
        asm.emit(OR, QWORD, RAX, RDX);
      }
    }
    int covered = 1;
    while (covered < scan.run()) {
      int more = Math.min(covered, scan.run() - covered);
      keepIfAlso(more * stride);
      covered += more;
    }
    keepVisited(WINDOW);
  }

  /** Keeps the bits of rax whose like, some bytes further on, is set too. */
  private void keepIfAlso(int bytes) {
    asm.load(QWORD, RDX, RAX);
    asm.emit(right ? SHR : SHL, QWORD, RDX, bytes);
    asm.emit(AND, QWORD, RAX, RDX);
  }

  /** Sets all bits of each cell that has the value sought, or of each such half of 64 bits. */
  private void compare(Vector result, Address cells) {
    asm.vector(simd, VectorInstruction.equal(cell), result, SOUGHT, operand(cells));
  }

  /** Cells as an instruction's operand. SSE2 would fault on an unaligned address. */
  private Operand operand(Address cells) {
    if (simd == Simd.AVX2) {
      return cells;
    }
    asm.loadVector(simd, CELLS, cells);
    return CELLS;
  }

  private void keepVisited(int window) {
    long rightward = lanes(window).mask(cell);
    long visited = right ? rightward : Long.reverse(rightward) >>> (Long.SIZE - window);
    if (cell == Long.BYTES) {
      // SSE2 compares no more than 32 bits.
      keepIfAlso(Integer.BYTES);
    }
    if (window <= Integer.SIZE) {
      asm.emit(AND, DWORD, RAX, visited);
    } else if (stride > cell || cell == Long.BYTES) {
      asm.emit(AND, QWORD, RAX, data.constant(visited));
    }
  }

  /** Turns the bits in rax into the number of bytes to the nearest match. */
  private void distance(int window) {
    Width bits = window <= Integer.SIZE ? DWORD : QWORD;
    if (right) {
      asm.emit(TZCNT, bits, RAX, RAX);
    } else if (simd == Simd.AVX2) {
      asm.emit(LZCNT, bits, RAX, RAX);
    } else {
      asm.emit(BSR, bits, RAX, RAX);
      asm.emit(XOR, DWORD, RAX, window - 1);
    }
  }
}
