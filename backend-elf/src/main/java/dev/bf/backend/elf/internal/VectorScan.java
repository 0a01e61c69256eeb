package dev.bf.backend.elf.internal;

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
import static dev.bf.backend.elf.internal.x86.Register.RAX;
import static dev.bf.backend.elf.internal.x86.Register.RDX;
import static dev.bf.backend.elf.internal.x86.VectorInstruction.PADDB;
import static dev.bf.backend.elf.internal.x86.VectorInstruction.PADDD;
import static dev.bf.backend.elf.internal.x86.VectorInstruction.PADDW;
import static dev.bf.backend.elf.internal.x86.VectorInstruction.PAND;
import static dev.bf.backend.elf.internal.x86.VectorInstruction.PCMPEQB;
import static dev.bf.backend.elf.internal.x86.VectorInstruction.PCMPEQD;
import static dev.bf.backend.elf.internal.x86.VectorInstruction.PCMPEQW;
import static dev.bf.backend.elf.internal.x86.VectorInstruction.PMINUB;
import static dev.bf.backend.elf.internal.x86.VectorInstruction.POR;
import static dev.bf.backend.elf.internal.x86.VectorInstruction.PXOR;
import static dev.bf.backend.elf.internal.x86.Width.DWORD;
import static dev.bf.backend.elf.internal.x86.Width.QWORD;

import dev.bf.backend.elf.internal.x86.Assembler;
import dev.bf.backend.elf.internal.x86.Bare;
import dev.bf.backend.elf.internal.x86.Condition;
import dev.bf.backend.elf.internal.x86.Label;
import dev.bf.backend.elf.internal.x86.Memory;
import dev.bf.backend.elf.internal.x86.Operand;
import dev.bf.backend.elf.internal.x86.Simd;
import dev.bf.backend.elf.internal.x86.Vector;
import dev.bf.backend.elf.internal.x86.VectorInstruction;
import dev.bf.backend.elf.internal.x86.Width;
import dev.bf.ir.CellSize;
import dev.bf.spi.ScanWindow;
import dev.bf.spi.Search;

/**
 * A routine that scans with vectors, from the cell that the pointer's register names.
 *
 * <p>It compares a window of bytes at a time, gathers one bit for each byte, and masks out the
 * cells that the stride skips. Going left, a window ends with the cell instead of starting there.
 */
final class VectorScan {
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

  private final Assembler asm;
  private final Data data;
  private final Simd simd;
  private final Search search;
  private final int cell;
  private final int stride;
  private final boolean right;

  VectorScan(Context context, Simd simd, Search search) {
    this.simd = simd;
    this.search = search;
    asm = context.asm;
    data = context.data;
    cell = context.size.bytes();
    stride = Math.abs(search.stride()) * cell;
    right = search.stride() > 0;
  }

  /** Whether a vector holds enough of the scan's cells. */
  static boolean pays(Search search, CellSize size) {
    int stride = Math.abs(search.stride()) * size.bytes();
    return stride > 0 && stride <= MAX_STRIDE_BYTES;
  }

  void emit() {
    if (search.until() == 0) {
      asm.vector(simd, PXOR, SOUGHT, SOUGHT, SOUGHT);
    } else {
      asm.loadVector(simd, SOUGHT, spread(search.until(), cell));
    }
    if (search.add() == 0) {
      search();
    } else {
      searchAndAdd();
    }
  }

  /** Tries a few windows; then skips ahead while there is no match, and tries them again. */
  private void search() {
    Label[] exits = new Label[WINDOWS_BEFORE_SKIPPING];
    Label windows = asm.here();
    int step = step(WINDOW) - (search.run() - 1) * search.stride() * cell;
    for (int i = 0; i < exits.length; i++) {
      exits[i] = new Label();
      matches(i * step);
      asm.jumpIf(Condition.NOT_EQUAL, exits[i]);
    }
    asm.emit(ADD, QWORD, Tape.POINTER, exits.length * step);
    if (search.run() == 1) {
      int skip = VECTORS_PER_SKIP * step(simd.bytes());
      asm.emit(SUB, QWORD, Tape.POINTER, skip);
      Label next = asm.here();
      asm.emit(ADD, QWORD, Tape.POINTER, skip);
      anyMatch();
      asm.jumpIf(Condition.EQUAL, next);
    }
    asm.jump(windows);
    for (int i = 0; i < exits.length; i++) {
      asm.bind(exits[i]);
      if (i > 0) {
        asm.emit(ADD, QWORD, Tape.POINTER, i * step);
      }
      distance(WINDOW);
      finish();
    }
  }

  private void finish() {
    asm.emit(right ? ADD : SUB, QWORD, Tape.POINTER, RAX);
    asm.emit(Bare.RET);
  }

  /** Clears the zero flag if any of the vectors of one skip has a match. */
  private void anyMatch() {
    boolean least = cell == 1 && search.until() == 0;
    for (int i = 0; i < VECTORS_PER_SKIP; i++) {
      Memory cells = start(simd.bytes()).plus(i * step(simd.bytes()));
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
    Memory cells = start(window);
    Label found = new Label();
    asm.loadVector(simd, AMOUNTS, spread(search.add(), stride));
    Label next = asm.here();
    asm.loadVector(simd, CELLS, cells);
    asm.vector(simd, equal(), FOUND, CELLS, SOUGHT);
    asm.byteMask(simd, RAX, FOUND);
    keepVisited(window);
    asm.jumpIf(Condition.NOT_EQUAL, found);
    addAmounts(cells);
    asm.emit(ADD, QWORD, Tape.POINTER, step(window));
    asm.jump(next);

    // Only the cells before the one found change: slide a mask over the amounts.
    asm.bind(found);
    distance(window);
    String set = "\377".repeat(window);
    String clear = "\0".repeat(window);
    if (right) {
      asm.constant(RDX, data.constant(set + clear, 64) + window);
      asm.emit(SUB, DWORD, RDX, RAX);
      asm.loadVector(simd, FOUND, Memory.at(RDX, 0));
    } else {
      asm.loadVector(simd, FOUND, Memory.at(RAX, data.constant(clear + set, 64)));
    }
    asm.vector(simd, PAND, AMOUNTS, AMOUNTS, FOUND);
    addAmounts(cells);
    finish();
  }

  private void addAmounts(Memory cells) {
    asm.vector(simd, cell == 1 ? PADDB : cell == 2 ? PADDW : PADDD, CELLS, CELLS, AMOUNTS);
    asm.storeVector(simd, cells, CELLS);
  }

  private Memory start(int window) {
    return Memory.at(Tape.POINTER, right ? 0 : cell - window);
  }

  /** The distance to the first cell that a window does not cover. */
  private int step(int window) {
    return Integer.signum(search.stride()) * lanes(window).step() * cell;
  }

  private ScanWindow lanes(int window) {
    return new ScanWindow(window / cell, search.stride());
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
    while (covered < search.run()) {
      int more = Math.min(covered, search.run() - covered);
      asm.load(QWORD, RDX, RAX);
      asm.emit(right ? SHR : SHL, QWORD, RDX, more * stride);
      asm.emit(AND, QWORD, RAX, RDX);
      covered += more;
    }
    keepVisited(WINDOW);
  }

  /** Sets all bits of each cell that has the value sought. */
  private void compare(Vector result, Memory cells) {
    asm.vector(simd, equal(), result, SOUGHT, operand(cells));
  }

  private VectorInstruction equal() {
    return cell == 1 ? PCMPEQB : cell == 2 ? PCMPEQW : PCMPEQD;
  }

  /** Cells as an instruction's operand. SSE2 would fault on an unaligned address. */
  private Operand operand(Memory cells) {
    if (simd == Simd.AVX2) {
      return cells;
    }
    asm.loadVector(simd, CELLS, cells);
    return CELLS;
  }

  private void keepVisited(int window) {
    long rightward = lanes(window).mask(cell);
    long visited = right ? rightward : Long.reverse(rightward) >>> (Long.SIZE - window);
    if (window <= Integer.SIZE) {
      asm.emit(AND, DWORD, RAX, (int) visited);
    } else if (stride > cell) {
      asm.emit(AND, QWORD, RAX, Memory.at(data.constant(littleEndian(visited, Long.BYTES), 8)));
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

  /** A constant vector with a value in a cell every so many bytes, from where a window begins. */
  private Memory spread(long value, int period) {
    StringBuilder bytes = new StringBuilder("\0".repeat(simd.bytes()));
    for (int at = 0; at < simd.bytes(); at += period) {
      int start = right ? at : simd.bytes() - cell - at;
      bytes.replace(start, start + cell, littleEndian(value, cell));
    }
    return Memory.at(data.constant(bytes.toString(), simd.bytes()));
  }

  private static String littleEndian(long value, int count) {
    StringBuilder bytes = new StringBuilder();
    for (int i = 0; i < count; i++) {
      bytes.append((char) (value >> (i * Byte.SIZE) & 0xFF));
    }
    return bytes.toString();
  }
}
