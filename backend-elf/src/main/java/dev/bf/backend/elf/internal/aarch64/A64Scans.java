package dev.bf.backend.elf.internal.aarch64;

import static dev.bf.backend.elf.internal.aarch64.A64Instruction.ORR;
import static dev.bf.backend.elf.internal.aarch64.A64Registers.ACCUMULATOR;
import static dev.bf.backend.elf.internal.aarch64.A64Registers.POINTER;
import static dev.bf.backend.elf.internal.aarch64.A64Registers.SCRATCH;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Condition;
import dev.bf.backend.elf.internal.code.Immediate;
import dev.bf.backend.elf.internal.code.Label;
import dev.bf.backend.elf.internal.code.Width;
import dev.bf.backend.elf.internal.flow.Context;
import dev.bf.backend.elf.internal.flow.Meter;
import dev.bf.backend.elf.internal.flow.ScanLabels;
import dev.bf.ir.CellSize;
import dev.bf.ir.Statement.Scan;

/**
 * The code of scans: a few steps in line, then a call to a routine that scans of the same shape
 * share. The pointer's register names the cell itself, so a step is one load that also advances it,
 * and one jump.
 */
final class A64Scans {
  private static final int INLINE_STEPS = 6;
  private static final int UNROLLED_STEPS = 16;

  private final Context context;
  private final A64Assembler asm;
  private final Width width;
  private final ScanLabels routines = new ScanLabels();

  A64Scans(Context context, A64Assembler asm) {
    this.context = context;
    this.asm = asm;
    width = context.width;
  }

  void emit(Scan scan) {
    Label done = new Label();
    context.cells.settle(-scan.offset());
    asm.load(width, ACCUMULATOR, Address.at(POINTER, 0));
    visit(scan, done);
    steps(scan, context.isCramped() ? 0 : INLINE_STEPS - 1, done, context.meter);
    context.meter.beginLongScan(scan.span(), scan.stride());
    asm.call(routines.labelOf(scan));
    context.meter.endLongScan(scan.stride());
    asm.bind(done);
    context.cells.limitLag();
  }

  private void steps(Scan scan, int count, Label found, Meter meter) {
    for (int i = 0; i < count; i++) {
      asm.advanceAndLoad(width, ACCUMULATOR, scan.stride() * width.bytes());
      meter.count(1);
      visit(scan, found);
    }
  }

  /** Tests the cell that was just loaded, and changes it unless it ends the scan. */
  private void visit(Scan scan, Label found) {
    CellSize size = context.machine.cellSize();
    for (int i = 1; i < scan.run(); i++) {
      asm.load(width, SCRATCH, Address.at(POINTER, i * scan.stride() * width.bytes()));
      asm.emit(ORR, width, ACCUMULATOR, ACCUMULATOR, SCRATCH);
    }
    if (scan.until() == 0) {
      asm.testZero(width.inRegister(), ACCUMULATOR);
    } else {
      long until = width == width.inRegister() ? size.signed(scan.until()) : scan.until();
      asm.compare(width, ACCUMULATOR, Immediate.number(until));
    }
    asm.jumpIf(Condition.EQUAL, found);
    if (scan.add() != 0) {
      asm.add(width, ACCUMULATOR, ACCUMULATOR, size.signed(scan.add()));
      asm.store(width, Address.at(POINTER, 0), ACCUMULATOR);
    }
  }

  /** Each routine starts with the pointer's register on the last cell that was passed. */
  void emitRoutines() {
    for (Scan scan : routines.takeDue()) {
      asm.aligned(Neon.BYTES);
      Label start = routines.labelOf(scan);
      asm.bind(start);
      if (Math.abs(scan.stride()) <= NeonScan.widestStride(width)) {
        new NeonScan(context, asm, scan).emit();
      } else {
        Label found = new Label();
        steps(scan, UNROLLED_STEPS, found, new Meter.None());
        asm.jump(start);
        asm.bind(found);
      }
      asm.ret();
    }
  }
}
