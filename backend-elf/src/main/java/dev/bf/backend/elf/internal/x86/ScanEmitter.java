package dev.bf.backend.elf.internal.x86;

import static dev.bf.backend.elf.internal.code.Width.QWORD;
import static dev.bf.backend.elf.internal.x86.Instruction.ADD;
import static dev.bf.backend.elf.internal.x86.Instruction.OR;
import static dev.bf.backend.elf.internal.x86.Instruction.SUB;
import static dev.bf.backend.elf.internal.x86.X86Registers.POINTER;
import static dev.bf.backend.elf.internal.x86.X86Registers.RAX;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Condition;
import dev.bf.backend.elf.internal.code.Label;
import dev.bf.backend.elf.internal.code.Width;
import dev.bf.backend.elf.internal.flow.Context;
import dev.bf.backend.elf.internal.flow.Mapping;
import dev.bf.backend.elf.internal.flow.ScanLabels;
import dev.bf.ir.Statement.Scan;

/**
 * The code of scans. Each takes its first steps one cell at a time, since most scans are short and
 * a vector load would wait for the stores just made near the pointer. The rest is a call to a
 * routine that all scans of the same shape share.
 */
final class ScanEmitter {
  private static final int INLINE_STEPS = 5;
  private static final int UNROLLED_STEPS = 16;

  /** Adding with vectors costs two waits: one for earlier stores, and one for the next loads. */
  private static final int STEPS_BEFORE_ADDING = 8;

  private static final int ROUTINE_ALIGNMENT = 64;

  private final Context context;
  private final X86Assembler asm;
  private final Width width;
  private final Cpuid cpuid;
  private final ScanLabels routines = new ScanLabels();

  ScanEmitter(Context context, X86Assembler asm, Cpuid cpuid) {
    this.context = context;
    this.cpuid = cpuid;
    this.asm = asm;
    width = context.width;
  }

  void emit(Scan scan) {
    Label done = new Label();
    Address cell = context.cells.address(scan.offset());
    for (int i = 0; i < (context.isCramped() ? 1 : INLINE_STEPS); i++) {
      if (i > 0) {
        advance(scan, 1);
        context.meter.count(1);
      }
      step(scan, cell, done);
    }
    context.meter.beginLongScan(scan.span(), scan.stride());
    // A far stride and an offset together may not fit a displacement.
    int far = Math.abs(scan.stride()) > Mapping.NEAR ? 1 : 0;
    advance(scan, far);
    asm.address(POINTER, ahead(cell, scan, 1 - far));
    asm.call(routines.labelOf(scan));
    if (cell.displacement() != 0) {
      asm.emit(SUB, QWORD, POINTER, cell.displacement());
    }
    context.meter.endLongScan(scan.stride());
    asm.bind(done);
  }

  private void step(Scan scan, Address cell, Label found) {
    if (scan.run() == 1) {
      asm.compare(width, cell, scan.until());
    } else {
      asm.load(width, RAX, cell);
      for (int i = 1; i < scan.run(); i++) {
        asm.emit(OR, width, RAX, ahead(cell, scan, i));
      }
    }
    asm.jumpIf(Condition.EQUAL, found);
    if (scan.add() != 0) {
      asm.emit(ADD, width, cell, scan.add());
    }
  }

  private Address ahead(Address cell, Scan scan, int steps) {
    return cell.plus(steps * scan.stride() * width.bytes());
  }

  private void advance(Scan scan, int steps) {
    if (steps != 0) {
      asm.emit(ADD, QWORD, POINTER, (long) steps * scan.stride() * width.bytes());
    }
  }

  /** Emits the routines that scans have called since the last time. */
  void emitRoutines() {
    for (Scan scan : routines.takeDue()) {
      asm.aligned(ROUTINE_ALIGNMENT);
      asm.bind(routines.labelOf(scan));
      emitRoutine(scan);
    }
  }

  /** A routine's code: a round of plain steps, and then either vectors or another round. */
  private void emitRoutine(Scan scan) {
    boolean wide = Math.abs(scan.stride()) > X86VectorScan.widestStride(width);
    Label[] exits = new Label[plainSteps(scan, wide)];
    Label next = asm.here();
    for (int i = 0; i < exits.length; i++) {
      exits[i] = new Label();
      step(scan, ahead(Address.at(POINTER, 0), scan, i), exits[i]);
    }
    advance(scan, exits.length);
    if (wide) {
      asm.jump(next);
    } else {
      cpuid.dispatch(simd -> new X86VectorScan(context, asm, simd, scan).emit());
    }
    for (int i = 0; i < exits.length; i++) {
      asm.bind(exits[i]);
      advance(scan, i);
      asm.ret();
    }
  }

  private static int plainSteps(Scan scan, boolean wide) {
    if (!wide) {
      return scan.add() == 0 ? 0 : STEPS_BEFORE_ADDING;
    }
    return Math.abs(scan.stride()) > Mapping.NEAR ? 1 : UNROLLED_STEPS;
  }
}
