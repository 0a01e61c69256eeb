package dev.bf.backend.elf.internal.aarch64;

import static dev.bf.backend.elf.internal.aarch64.A64Registers.ACCUMULATOR;
import static dev.bf.backend.elf.internal.aarch64.A64Registers.POINTER;
import static dev.bf.backend.elf.internal.aarch64.A64Registers.SCRATCH;
import static dev.bf.backend.elf.internal.code.Width.QWORD;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Condition;
import dev.bf.backend.elf.internal.code.Immediate;
import dev.bf.backend.elf.internal.code.Label;
import dev.bf.backend.elf.internal.code.Width;
import dev.bf.backend.elf.internal.flow.Context;
import dev.bf.ir.Lowered;
import dev.bf.lower.SweepPlan;
import java.util.List;

/** The code of one sweep. The scratch register names one of its constants, and so reaches all. */
final class NeonSweep {
  /** With a wider stride, a vector holds too few elements to repay its masks. */
  static final int MAX_STRIDE_BYTES = 6;

  // The vector registers. Rows alternate between the first two, so nothing is copied.
  private static final int[] ROWS = {0, 1};
  private static final int FOUND = 2;
  private static final int PART = 3;
  private static final int MASK = 4;

  private final Context context;
  private final A64Assembler asm;
  private final Width cell;
  private final SweepPlan plan;
  private final Address anchor;

  NeonSweep(Context context, A64Assembler asm, Lowered.Sweep sweep) {
    this.context = context;
    this.asm = asm;
    cell = context.width;
    plan = SweepPlan.of(sweep, context.machine.cellSize(), Neon.BYTES);
    anchor = context.data.vector(plan.tests().get(0).mask(), cell);
  }

  void emit() {
    Label done = new Label();
    Address first = context.cells.address(plan.first());
    asm.address(SCRATCH, anchor);
    asm.loadVector(ROWS[0], first);
    Label round = asm.here();
    jumpIfAnyZero(done);
    int pending = 0;
    for (SweepPlan.Row row : plan.rows()) {
      sum(ROWS[1 - pending], row);
      asm.storeVector(context.cells.address(row.offset()), ROWS[pending]);
      pending = 1 - pending;
    }
    if (pending != 0) {
      asm.vector(Neon.ORR, cell, ROWS[0], ROWS[1], ROWS[1]);
    }
    asm.add(QWORD, POINTER, POINTER, (long) plan.distance() * cell.bytes());
    asm.jump(round);
    asm.bind(done);
    asm.storeVector(first, ROWS[0]);
  }

  private void jumpIfAnyZero(Label target) {
    for (int i = 0; i < plan.tests().size(); i++) {
      int zeros = i == 0 ? FOUND : PART;
      asm.loadVector(zeros, context.cells.address(plan.tests().get(i).offset()));
      asm.vector(Neon.CMEQ_ZERO, cell, zeros, zeros, 0);
      mask(zeros, plan.tests().get(i));
      if (i > 0) {
        asm.vector(Neon.ORR, cell, FOUND, FOUND, zeros);
      }
    }
    asm.nibbles(ACCUMULATOR, FOUND);
    asm.jumpIf(ACCUMULATOR, Condition.NOT_EQUAL, Immediate.number(0), target);
  }

  private void sum(int total, SweepPlan.Row row) {
    constant(total, row.constant());
    for (SweepPlan.Load load : row.loads()) {
      asm.loadVector(PART, context.cells.address(load.offset()));
      mask(PART, load);
      asm.vector(load.subtracted() ? Neon.SUB : Neon.ADD, cell, total, total, PART);
    }
  }

  private void mask(int vector, SweepPlan.Load load) {
    if (!load.isWhole()) {
      constant(MASK, load.mask());
      asm.vector(Neon.AND, cell, vector, vector, MASK);
    }
  }

  private void constant(int vector, List<Long> cells) {
    int distance = context.data.vector(cells, cell).displacement() - anchor.displacement();
    asm.loadVector(vector, Address.at(SCRATCH, distance));
  }
}
