package dev.bf.backend.elf.internal.x86;

import static dev.bf.backend.elf.internal.code.Width.DWORD;
import static dev.bf.backend.elf.internal.code.Width.QWORD;
import static dev.bf.backend.elf.internal.x86.VectorInstruction.PAND;
import static dev.bf.backend.elf.internal.x86.VectorInstruction.POR;
import static dev.bf.backend.elf.internal.x86.VectorInstruction.PXOR;
import static dev.bf.backend.elf.internal.x86.X86Registers.POINTER;
import static dev.bf.backend.elf.internal.x86.X86Registers.RAX;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Condition;
import dev.bf.backend.elf.internal.code.Label;
import dev.bf.backend.elf.internal.code.Operand;
import dev.bf.backend.elf.internal.flow.Context;
import dev.bf.ir.Lowered;
import dev.bf.lower.SweepPlan;
import java.util.ArrayList;
import java.util.List;

/** The code of sweeps. Each is a routine, which keeps it out of the way of short walks. */
final class X86Sweeps {
  private static final Vector ZEROS = new Vector(0);
  private static final Vector PENDING = new Vector(1);
  private static final Vector SUM = new Vector(2);
  private static final Vector PART = new Vector(3);

  private record Routine(Lowered.Sweep sweep, Address pointer, Label label) {}

  private final Context context;
  private final X86Assembler asm;
  private final Cpuid cpuid;
  private final int cell;
  private final List<Routine> due = new ArrayList<>();

  X86Sweeps(Context context, X86Assembler asm, Cpuid cpuid) {
    this.context = context;
    this.asm = asm;
    this.cpuid = cpuid;
    cell = context.width.bytes();
  }

  void emit(Lowered.Sweep sweep) {
    Label label = new Label();
    due.add(new Routine(sweep, context.cells.address(0), label));
    asm.call(label);
  }

  /** Emits the routines that have been called since the last time. */
  void emitRoutines() {
    for (Routine routine : due) {
      asm.bind(routine.label());
      cpuid.dispatch(simd -> emitRoutine(routine, simd));
    }
    due.clear();
  }

  private void emitRoutine(Routine routine, Simd simd) {
    SweepPlan plan = SweepPlan.of(routine.sweep(), context.machine.cellSize(), simd.bytes());
    Address pointer = routine.pointer();
    Label done = new Label();
    asm.vector(simd, PXOR, ZEROS, ZEROS, ZEROS);
    asm.loadVector(simd, PENDING, pointer.plus(plan.first() * cell));
    Label round = asm.here();
    Vector found = SUM;
    for (SweepPlan.Load test : plan.tests()) {
      asm.loadVector(simd, found, pointer.plus(test.offset() * cell));
      asm.vector(simd, VectorInstruction.equal(cell), found, found, ZEROS);
      mask(simd, found, test);
      if (found.number() != SUM.number()) {
        asm.vector(simd, POR, SUM, SUM, found);
      }
      found = PART;
    }
    asm.byteMask(simd, RAX, SUM);
    asm.emit(Instruction.TEST, DWORD, RAX, RAX);
    asm.jumpIf(Condition.NOT_EQUAL, done);
    for (SweepPlan.Row row : plan.rows()) {
      sum(simd, row, pointer);
      asm.storeVector(simd, pointer.plus(row.offset() * cell), PENDING);
      asm.loadVector(simd, PENDING, SUM);
    }
    asm.emit(Instruction.ADD, QWORD, POINTER, (long) plan.distance() * cell);
    asm.jump(round);
    asm.bind(done);
    asm.storeVector(simd, pointer.plus(plan.first() * cell), PENDING);
    asm.ret();
  }

  private void sum(Simd simd, SweepPlan.Row row, Address pointer) {
    asm.loadVector(simd, SUM, constant(row.constant()));
    for (SweepPlan.Load load : row.loads()) {
      asm.loadVector(simd, PART, pointer.plus(load.offset() * cell));
      mask(simd, PART, load);
      VectorInstruction operation =
          load.subtracted() ? VectorInstruction.subtract(cell) : VectorInstruction.add(cell);
      asm.vector(simd, operation, SUM, SUM, PART);
    }
  }

  private void mask(Simd simd, Vector cells, SweepPlan.Load load) {
    if (!load.isWhole()) {
      asm.vector(simd, PAND, cells, cells, constant(load.mask()));
    }
  }

  private Operand constant(List<Long> cells) {
    return context.data.vector(cells, context.width);
  }
}
