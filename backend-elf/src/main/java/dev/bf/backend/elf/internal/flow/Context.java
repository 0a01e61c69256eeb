package dev.bf.backend.elf.internal.flow;

import dev.bf.backend.elf.internal.code.Data;
import dev.bf.backend.elf.internal.code.NativeAssembler;
import dev.bf.backend.elf.internal.code.Width;
import dev.bf.ir.Machine;
import dev.bf.ir.Program;

/** The state that all parts of the code generator share. */
public final class Context {
  private static final int ROOMY_BYTES = 32 << 20;

  public final NativeAssembler asm;
  public final Data data = new Data();
  public final LiveTemporaries temporaries = new LiveTemporaries();
  public final Machine machine;
  public final Width width;
  public final Flags flags;
  public final CellCache cells;
  public final Allocator allocator;
  public final Demand demand;
  public final Streams streams;
  public final Meter meter;
  final Marks marks;

  /** The state for a program's code, which has a {@link StepMeter} if it is metered. */
  public Context(Program program, NativeAssembler asm, boolean metered) {
    this.asm = asm;
    machine = program.machine();
    width = Width.of(machine.cellSize().bytes());
    flags = new Flags(asm);
    cells = new CellCache(asm, flags, width);
    streams = new Streams(asm, data);
    meter = metered ? new StepMeter(asm, data, width) : new Meter.None();
    int general = asm.roles.general() & ~meter.registers();
    marks = new Marks(program, data, general);
    allocator = new Allocator(asm, data, cells, general & ~marks.registers(), width);
    demand = new Demand(asm, cells, allocator, width);
  }

  /** Whether there is so much code already that the rest should be small rather than fast. */
  public boolean isCramped() {
    return asm.code.size() > ROOMY_BYTES;
  }
}
