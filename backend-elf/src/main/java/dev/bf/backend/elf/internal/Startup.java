package dev.bf.backend.elf.internal;

import static dev.bf.backend.elf.internal.x86.Instruction.ADD;
import static dev.bf.backend.elf.internal.x86.Instruction.CMP;
import static dev.bf.backend.elf.internal.x86.Instruction.MOV;
import static dev.bf.backend.elf.internal.x86.Instruction.SUB;
import static dev.bf.backend.elf.internal.x86.Instruction.TEST;
import static dev.bf.backend.elf.internal.x86.Register.RAX;
import static dev.bf.backend.elf.internal.x86.Register.RDI;
import static dev.bf.backend.elf.internal.x86.Register.RDX;
import static dev.bf.backend.elf.internal.x86.Register.RSI;
import static dev.bf.backend.elf.internal.x86.Width.QWORD;

import dev.bf.backend.elf.internal.x86.Assembler;
import dev.bf.backend.elf.internal.x86.Condition;
import dev.bf.backend.elf.internal.x86.Label;
import dev.bf.backend.elf.internal.x86.Memory;
import dev.bf.ir.Failure;
import dev.bf.ir.Machine;

/** The runtime's beginning and ends: it maps the tape, runs the program, and catches overruns. */
final class Startup {
  private static final int PROT_NONE = 0;
  private static final int PROT_READ_WRITE = 3;
  private static final int MAP_PRIVATE_ANONYMOUS_NORESERVE = 0x4022;
  private static final int SI_ADDR = 16;

  private final Assembler asm;
  private final Streams streams;
  private final Signals signals;
  private final Mapping mapping;

  /** Where the mapping begins. */
  private final Memory base;

  private final long mappingSize;

  Startup(Assembler asm, Data data, Streams streams, Signals signals, Mapping mapping) {
    this.asm = asm;
    this.streams = streams;
    this.signals = signals;
    this.mapping = mapping;
    base = data.variable(Long.BYTES);
    mappingSize = 2 * (mapping.usable() + mapping.guard());
  }

  /** Code that calls the program with the pointer on a fresh tape, then exits. */
  void emit(Label program, Machine machine) {
    Label noMemory = new Label();
    signals.install(streams.flush, () -> emitFaultHandler(Failure.tapeExhausted(machine)));
    streams.open();
    mapTape(noMemory);
    asm.constant(Context.ZERO, 0);
    asm.call(program);
    asm.call(streams.flush);
    Syscall.EXIT_GROUP.emit(asm, 0);
    asm.bind(noMemory);
    streams.fail(Failure.NO_MEMORY);
  }

  private void mapTape(Label failed) {
    Syscall.MMAP.emit(asm, 0, mappingSize, PROT_NONE, MAP_PRIVATE_ANONYMOUS_NORESERVE, -1, 0);
    asm.emit(TEST, QWORD, RAX, RAX);
    asm.jumpIf(Condition.SIGN, failed);
    asm.emit(MOV, QWORD, base, RAX);
    // Half a page in, so that a small program's cells lie in one page.
    asm.constant(Tape.POINTER, mappingSize / 2 + 2048);
    asm.emit(ADD, QWORD, Tape.POINTER, RAX);
    asm.constant(RDI, mapping.guard());
    asm.emit(ADD, QWORD, RDI, RAX);
    asm.constant(RSI, 2 * mapping.usable());
    asm.constant(RDX, PROT_READ_WRITE);
    Syscall.MPROTECT.emit(asm);
    asm.emit(TEST, QWORD, RAX, RAX);
    asm.jumpIf(Condition.SIGN, failed);
  }

  private void emitFaultHandler(Failure exhausted) {
    Label elsewhere = new Label();
    asm.load(QWORD, RAX, Memory.at(RSI, SI_ADDR));
    asm.emit(SUB, QWORD, RAX, base);
    asm.constant(RDX, mappingSize);
    asm.emit(CMP, QWORD, RAX, RDX);
    asm.jumpIf(Condition.NOT_BELOW, elsewhere);
    asm.call(streams.flush);
    streams.fail(exhausted);
    asm.bind(elsewhere);
  }
}
