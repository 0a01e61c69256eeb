package dev.bf.backend.elf.internal;

import dev.bf.backend.elf.internal.x86.Assembler;
import dev.bf.backend.elf.internal.x86.Label;
import dev.bf.backend.elf.internal.x86.Simd;
import dev.bf.ir.Program;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns a program into an executable. Callees come before their callers, so each procedure's code
 * is final before the next is begun, and the start-up code comes last.
 */
public final class Generator {
  private Generator() {}

  /** Writes the executable. It uses vectors no wider than {@code widest}, if the CPU has them. */
  public static void write(Program program, Simd widest, OutputStream out) throws IOException {
    List<Mapping.Extent> extents = new ArrayList<>();
    List<Label> procedures = new ArrayList<>();
    for (int i = 0; i < program.procedures().size(); i++) {
      extents.add(new Mapping.Extent());
      procedures.add(new Label());
    }
    Context context = new Context(program);
    Assembler asm = context.asm;
    Signals signals = new Signals(asm, context.data);
    Streams streams = new Streams(asm, context.data, signals);
    Processor processor = new Processor(asm, context.data, widest);
    ScanEmitter scans = new ScanEmitter(context, processor);
    BlockEmitter blocks = new BlockEmitter(context, streams, scans, procedures);

    signals.emitRoutines();
    streams.emitRoutines(program.machine().eof());
    for (int i = procedures.size() - 1; i >= 0; i--) {
      asm.bind(procedures.get(i));
      blocks.procedure(Survey.of(program.procedures().get(i), extents.get(i)));
      scans.emitRoutines();
      asm.code().seal();
      ElfFile.checkSize(asm.code(), context.data);
    }
    Label entry = asm.here();
    processor.detect();
    Mapping mapping = Mapping.of(program.machine(), extents);
    new Startup(asm, context.data, streams, signals, mapping)
        .emit(procedures.get(0), program.machine());
    asm.code().seal();
    ElfFile.write(asm.code(), entry, context.data, out);
  }
}
