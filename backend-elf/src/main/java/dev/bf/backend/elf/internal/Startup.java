package dev.bf.backend.elf.internal;

import static dev.bf.backend.elf.internal.x86.Instruction.ADD;
import static dev.bf.backend.elf.internal.x86.Instruction.CMP;
import static dev.bf.backend.elf.internal.x86.Instruction.MOV;
import static dev.bf.backend.elf.internal.x86.Instruction.SUB;
import static dev.bf.backend.elf.internal.x86.Instruction.TEST;
import static dev.bf.backend.elf.internal.x86.Register.R10;
import static dev.bf.backend.elf.internal.x86.Register.RAX;
import static dev.bf.backend.elf.internal.x86.Register.RBP;
import static dev.bf.backend.elf.internal.x86.Register.RDI;
import static dev.bf.backend.elf.internal.x86.Register.RDX;
import static dev.bf.backend.elf.internal.x86.Register.RSI;
import static dev.bf.backend.elf.internal.x86.Register.RSP;
import static dev.bf.backend.elf.internal.x86.Width.DWORD;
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
  private static final int SIGSEGV = 11;
  private static final int SIGXFSZ = 25;
  private static final int SIG_IGN = 1;
  private static final int SIG_UNBLOCK = 1;
  private static final int SA_SIGINFO = 4;
  private static final int SA_RESTORER = 0x0400_0000;
  private static final int SA_NODEFER = 0x4000_0000;
  private static final long SA_RESETHAND = 0x8000_0000L;
  private static final int SI_ADDR = 16;

  private final Assembler asm;
  private final Streams streams;
  private final Mapping mapping;

  /** Where the mapping begins. */
  private final Memory base;

  private final long mappingSize;

  Startup(Assembler asm, Data data, Streams streams, Mapping mapping) {
    this.asm = asm;
    this.streams = streams;
    this.mapping = mapping;
    base = data.variable(Long.BYTES);
    mappingSize = 2 * (mapping.usable() + mapping.guard());
  }

  /** Code that calls the program with the pointer on a fresh tape, then exits. */
  void emit(Label program, Machine machine) {
    Label install = new Label();
    Label noMemory = new Label();
    // The call pushes the address of the handler, which is the code after it.
    asm.call(install);
    emitFaultHandler(Failure.tapeExhausted(machine));
    asm.bind(install);
    asm.pop(RBP);
    setAction(SIGSEGV, SA_SIGINFO | SA_RESTORER | SA_NODEFER | SA_RESETHAND);
    unblockFaults();
    // Passing a limit on file size is then a failed write like any other.
    asm.constant(RBP, SIG_IGN);
    setAction(SIGXFSZ, 0);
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

  /** Makes rbp the handler of a signal. No handler returns, so none needs a restorer. */
  private void setAction(int signal, long flags) {
    asm.constant(RAX, 0);
    asm.push(RAX);
    asm.push(RAX);
    asm.constant(RAX, flags);
    asm.push(RAX);
    asm.push(RBP);
    signalCall(Syscall.RT_SIGACTION, signal);
  }

  private void unblockFaults() {
    asm.constant(RAX, 1 << (SIGSEGV - 1));
    asm.push(RAX);
    signalCall(Syscall.RT_SIGPROCMASK, SIG_UNBLOCK);
  }

  /** Both calls take a number, a new value (from the stack), no old one, and a mask's size. */
  private void signalCall(Syscall call, int first) {
    asm.load(QWORD, RSI, RSP);
    asm.constant(RDX, 0);
    asm.constant(R10, Long.BYTES);
    call.emit(asm, first);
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

    // Not the tape's doing, so the signal takes its usual course.
    asm.bind(elsewhere);
    Syscall.GETPID.emit(asm);
    asm.load(DWORD, RDI, RAX);
    asm.constant(RSI, SIGSEGV);
    Syscall.KILL.emit(asm);
    Syscall.EXIT_GROUP.emit(asm, 128 + SIGSEGV);
  }
}
