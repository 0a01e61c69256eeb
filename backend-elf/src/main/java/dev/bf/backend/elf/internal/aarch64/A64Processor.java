package dev.bf.backend.elf.internal.aarch64;

import static dev.bf.backend.elf.internal.aarch64.A64Registers.ACCUMULATOR;
import static dev.bf.backend.elf.internal.aarch64.A64Registers.SCRATCH;
import static dev.bf.backend.elf.internal.aarch64.A64Registers.ZERO;

import dev.bf.backend.elf.internal.code.Condition;
import dev.bf.backend.elf.internal.code.Operand;
import dev.bf.backend.elf.internal.code.Width;
import dev.bf.backend.elf.internal.flow.CellStores;
import dev.bf.backend.elf.internal.flow.Context;
import dev.bf.backend.elf.internal.flow.LiveValue;
import dev.bf.backend.elf.internal.flow.Processor;
import dev.bf.ir.Expression;
import dev.bf.ir.Lowered;
import dev.bf.ir.Statement;
import java.util.List;

/** The AArch64 processor, from ARMv8.0 on. Its code is position-independent. */
public final class A64Processor implements Processor {
  private final Context context;
  private final A64Assembler asm;
  private final A64Selector selector;
  private final CellStores stores;
  private final A64Scans scans;

  public A64Processor(Context context, A64Assembler asm) {
    this.context = context;
    this.asm = asm;
    selector = new A64Selector(context, asm);
    stores = new CellStores(context, ZERO);
    scans = new A64Scans(context, asm);
  }

  @Override
  public int widestRunStride() {
    return NeonScan.widestStride(context.width);
  }

  @Override
  public LiveValue evaluate(Expression expression) {
    return selector.evaluate(expression);
  }

  @Override
  public Operand operand(Expression expression) {
    return context.allocator.consume(evaluate(expression));
  }

  @Override
  public Condition test(Expression expression) {
    return selector.test(expression);
  }

  @Override
  public int assign(List<Statement> block, int index, long wanted) {
    Statement.Assign assign = (Statement.Assign) block.get(index);
    if (assign.value() instanceof Expression.Constant) {
      return stores.constants(block, index);
    }
    context.demand.begin(assign.value(), wanted & ~(1L << assign.offset()), null);
    stores.store(assign.offset(), evaluate(assign.value()), wanted);
    return 1;
  }

  @Override
  public void scan(Statement.Scan scan) {
    scans.emit(scan);
  }

  @Override
  public int widestSweepStride() {
    return NeonSweep.MAX_STRIDE_BYTES / context.width.bytes();
  }

  @Override
  public void sweep(Lowered.Sweep sweep) {
    new NeonSweep(context, asm, sweep).emit();
  }

  @Override
  public Condition testWords(List<Integer> offsets, long mask) {
    for (int i = 0; i < offsets.size(); i++) {
      asm.load(Width.QWORD, i == 0 ? ACCUMULATOR : SCRATCH, context.cells.address(offsets.get(i)));
      if (i > 0) {
        asm.emit(A64Instruction.ORR, Width.QWORD, ACCUMULATOR, ACCUMULATOR, SCRATCH);
      }
    }
    if (mask != -1) {
      asm.load(Width.QWORD, SCRATCH, context.data.constant(mask));
      asm.emit(A64Instruction.AND, Width.QWORD, ACCUMULATOR, ACCUMULATOR, SCRATCH);
    }
    asm.testZero(Width.QWORD, ACCUMULATOR);
    return Condition.NOT_EQUAL;
  }

  @Override
  public void emitRoutines() {
    scans.emitRoutines();
  }

  @Override
  public void emitStart() {}
}
