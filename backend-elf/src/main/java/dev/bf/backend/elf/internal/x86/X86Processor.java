package dev.bf.backend.elf.internal.x86;

import static dev.bf.backend.elf.internal.x86.X86Registers.RAX;
import static dev.bf.backend.elf.internal.x86.X86Registers.ZERO;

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

/** The x86-64 processor. Its code is position-independent. */
public final class X86Processor implements Processor {
  private final Context context;
  private final X86Assembler asm;
  private final Cpuid cpuid;
  private final Selector selector;
  private final CellStores plainStores;
  private final Stores stores;
  private final ScanEmitter scans;
  private final X86Sweeps sweeps;

  /** It uses vectors no wider than {@code widest}, if the processor that runs it has them. */
  public X86Processor(Context context, X86Assembler asm, Simd widest) {
    this.context = context;
    this.asm = asm;
    cpuid = new Cpuid(asm, context.data, widest);
    selector = new Selector(context, asm);
    plainStores = new CellStores(context, ZERO);
    stores = new Stores(context, asm, selector, plainStores);
    scans = new ScanEmitter(context, asm, cpuid);
    sweeps = new X86Sweeps(context, asm, cpuid);
  }

  @Override
  public int widestRunStride() {
    return X86VectorScan.widestStride(context.width);
  }

  /** SSE2 cannot compare 64 bits. */
  @Override
  public int widestSweepStride() {
    return context.width == Width.QWORD ? 0 : Math.min(8, 12 / context.width.bytes());
  }

  @Override
  public LiveValue evaluate(Expression expression) {
    return selector.evaluate(expression);
  }

  @Override
  public Operand operand(Expression expression) {
    return selector.operand(expression);
  }

  @Override
  public Condition test(Expression expression) {
    return selector.test(expression);
  }

  @Override
  public Condition testWords(List<Integer> offsets, long mask) {
    asm.load(Width.QWORD, RAX, context.cells.address(offsets.get(0)));
    for (int offset : offsets.subList(1, offsets.size())) {
      asm.emit(Instruction.OR, Width.QWORD, RAX, context.cells.address(offset));
    }
    asm.emit(Instruction.AND, Width.QWORD, RAX, context.data.constant(mask));
    return Condition.NOT_EQUAL;
  }

  @Override
  public int assign(List<Statement> block, int index, long wanted) {
    Statement.Assign assign = (Statement.Assign) block.get(index);
    if (assign.value() instanceof Expression.Constant) {
      return plainStores.constants(block, index);
    }
    stores.assign(assign.offset(), assign.value(), wanted);
    return 1;
  }

  @Override
  public void scan(Statement.Scan scan) {
    scans.emit(scan);
  }

  @Override
  public void sweep(Lowered.Sweep sweep) {
    sweeps.emit(sweep);
  }

  @Override
  public void emitRoutines() {
    sweeps.emitRoutines();
    scans.emitRoutines();
  }

  @Override
  public void emitStart() {
    cpuid.detect();
    context.asm.constant(ZERO, 0);
  }
}
