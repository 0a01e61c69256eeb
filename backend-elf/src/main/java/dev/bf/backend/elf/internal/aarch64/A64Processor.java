package dev.bf.backend.elf.internal.aarch64;

import static dev.bf.backend.elf.internal.aarch64.A64Registers.ZERO;

import dev.bf.backend.elf.internal.code.Condition;
import dev.bf.backend.elf.internal.code.Operand;
import dev.bf.backend.elf.internal.flow.CellStores;
import dev.bf.backend.elf.internal.flow.Context;
import dev.bf.backend.elf.internal.flow.LiveValue;
import dev.bf.backend.elf.internal.flow.Processor;
import dev.bf.ir.Expression;
import dev.bf.ir.Statement;
import java.util.List;

/** The AArch64 processor, from ARMv8.0 on. Its code is position-independent. */
public final class A64Processor implements Processor {
  private final Context context;
  private final A64Selector selector;
  private final CellStores stores;
  private final A64Scans scans;

  public A64Processor(Context context, A64Assembler asm) {
    this.context = context;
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
  public void emitRoutines() {
    scans.emitRoutines();
  }

  @Override
  public void emitStart() {}
}
