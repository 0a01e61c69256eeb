package dev.bf.backend.elf.internal.flow;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Label;
import dev.bf.backend.elf.internal.code.MachineCode;
import dev.bf.backend.elf.internal.code.NativeAssembler;
import dev.bf.backend.elf.internal.code.Width;
import dev.bf.ir.Program;
import dev.bf.ir.Statement;
import dev.bf.ir.TapeKind;
import dev.bf.lower.Lowering;
import dev.bf.spi.BackendContext;
import dev.bf.spi.BackendException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns a program into an executable. Callees come before their callers, so each procedure's code
 * is final before the next is begun, and the start-up code comes last.
 */
public final class NativeGenerator {
  /** Within this size, 32 bits reach from any part of an executable to any other. */
  private static final int MAX_BYTES = 0x7000_0000;

  final Context context;
  final Processor processor;
  final List<Label> procedures = new ArrayList<>();

  /** Holds the address of the starting cell, unless the tape is endless. */
  final @Nullable Address origin;

  private final Platform platform;

  public NativeGenerator(Context context, Processor processor, Platform platform) {
    this.context = context;
    this.processor = processor;
    this.platform = platform;
    origin = context.machine.tape() == TapeKind.ENDLESS ? null : context.data.variable(Long.BYTES);
  }

  /** Lowers the program, and writes its executable. */
  public void write(Program program, BackendContext settings, OutputStream out) throws IOException {
    settings.debugSource().ifPresent(context.asm.code.map::follow);
    List<List<Statement>> bodies =
        (context.meter instanceof StepMeter ? new Lowering().countSteps() : new Lowering())
            .scanForRuns(processor.widestRunStride())
            .liftPassengers()
            .sweepWalks(processor.widestSweepStride())
            .unrollWalks()
            .keepBusiestInLocals(context.allocator.spare())
            .apply(program, settings.listener())
            .procedures();
    List<Mapping.Extent> extents = new ArrayList<>();
    for (int i = 0; i < bodies.size(); i++) {
      extents.add(new Mapping.Extent());
      procedures.add(new Label());
    }
    NativeAssembler asm = context.asm;
    asm.code.map.routine("bf_streams");
    context.streams.emitRoutines(context.machine, context.meter);
    asm.code.map.routine("bf_system");
    platform.emitRoutines();
    for (int i = bodies.size() - 1; i >= 0; i--) {
      asm.code.map.routine(i == 0 ? "main" : "part_" + i);
      asm.bind(procedures.get(i));
      if (i == 0 && origin != null) {
        asm.store(Width.QWORD, origin, asm.roles.pointer());
      }
      context.cells.relocate(0);
      new BlockEmitter(this, Survey.of(bodies.get(i), extents.get(i)), null).emit();
      context.cells.settle(0);
      asm.ret();
      asm.code.map.routine("bf_scans");
      processor.emitRoutines();
      context.meter.emitRoutines();
      seal();
    }
    asm.code.map.routine("_start");
    Label entry = asm.here();
    processor.emitStart();
    platform.emitStart(procedures.get(0), Mapping.of(context.machine, extents));
    seal();
    platform.write(entry, out);
  }

  private void seal() {
    MachineCode code = context.asm.code;
    code.seal();
    if (code.size() + context.data.constants().size() + context.data.variableBytes() > MAX_BYTES) {
      throw new BackendException("the program is too large for an executable of 1.7 GiB");
    }
  }
}
