package dev.bf.backend.elf.internal.windows;

import static dev.bf.backend.elf.internal.code.Condition.EQUAL;
import static dev.bf.backend.elf.internal.code.Condition.NOT_BELOW;
import static dev.bf.backend.elf.internal.code.Condition.NOT_EQUAL;
import static dev.bf.backend.elf.internal.code.Immediate.number;
import static dev.bf.backend.elf.internal.code.Width.DWORD;
import static dev.bf.backend.elf.internal.code.Width.QWORD;
import static dev.bf.backend.elf.internal.code.Width.WORD;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Immediate;
import dev.bf.backend.elf.internal.code.Label;
import dev.bf.backend.elf.internal.code.NativeAssembler;
import dev.bf.backend.elf.internal.code.Register;
import dev.bf.backend.elf.internal.flow.Context;
import dev.bf.backend.elf.internal.flow.Mapping;
import dev.bf.backend.elf.internal.flow.Platform;
import dev.bf.backend.elf.internal.x86.X86Assembler;
import dev.bf.ir.Failure;
import java.io.IOException;
import java.io.OutputStream;

/**
 * The runtime on Windows. Windows charges for memory when it is committed, touched or not, so the
 * tape is only reserved, and the handler of faults commits a piece at a time.
 */
public final class Windows implements Platform {
  private static final Immediate NULL = number(0);
  private static final Immediate MEM_COMMIT = number(0x1000);
  private static final Immediate MEM_RESERVE = number(0x2000);
  private static final Immediate PAGE_NOACCESS = number(1);
  private static final Immediate PAGE_READWRITE = number(4);
  private static final Immediate ACCESS_VIOLATION = number(0xC000_0005L);
  private static final int CONTINUE_EXECUTION = -1;
  private static final int CONTINUE_SEARCH = 0;

  /** Where an {@code EXCEPTION_RECORD} has the address that could not be reached. */
  private static final int FAULT_ADDRESS = 40;

  /** A reservation, its guards and its usable part all begin at multiples of this. */
  private static final int PIECE = 1 << Short.SIZE;

  private final Context context;
  private final NativeAssembler asm;
  private final Win64 system;
  private final WindowsStreams streams;
  private final Register value;
  private final Register scratch;
  private final Label noMemory = new Label();
  private final Address base;

  public Windows(Context context, X86Assembler asm) {
    this.context = context;
    this.asm = asm;
    system = new Win64(asm);
    streams = new WindowsStreams(context, system);
    value = asm.roles.accumulator();
    scratch = asm.roles.scratch();
    base = context.data.variable(Long.BYTES);
  }

  @Override
  public void write(Label entry, OutputStream out) throws IOException {
    PeFile.write(asm.code, entry, context.data, out);
  }

  @Override
  public void emitRoutines() {
    streams.emitRoutines();
    asm.bind(context.streams.exhaust);
    asm.call(context.streams.flush);
    streams.fail(Failure.tapeExhausted(context.machine));
    asm.bind(noMemory);
    asm.call(context.streams.flush);
    streams.fail(Failure.NO_MEMORY);
  }

  @Override
  public void emitStart(Label program, Mapping mapping) {
    Label onFault = new Label();
    long size = 2 * (mapping.usable() + mapping.guard());
    streams.open();
    system.call(Kernel32.VIRTUAL_ALLOC, NULL, number(size), MEM_RESERVE, PAGE_NOACCESS);
    asm.jumpIf(value, EQUAL, NULL, noMemory);
    asm.store(QWORD, base, value);
    // Half a page in, so that a small program's cells lie in one page.
    asm.constant(scratch, size / 2 + 2048);
    asm.address(asm.roles.pointer(), Address.sum(value, scratch, 1));
    asm.address(scratch, onFault);
    system.call(Kernel32.ADD_EXCEPTION_HANDLER, number(1), scratch);
    asm.call(program);
    asm.call(context.streams.flush);
    system.exit(0);
    asm.bind(onFault);
    emitFaultHandler(mapping, size);
  }

  /** It runs before Windows looks for frames, so the code needs no tables for unwinding. */
  private void emitFaultHandler(Mapping mapping, long size) {
    Label elsewhere = new Label();
    Register record = Win64.ARGUMENT;
    Address fault = Address.at(record, FAULT_ADDRESS);
    asm.load(QWORD, record, Address.at(record, 0));
    asm.load(DWORD, scratch, Address.at(record, 0));
    asm.jumpIf(scratch, NOT_EQUAL, ACCESS_VIOLATION, elsewhere);
    asm.load(QWORD, scratch, fault);
    asm.subtract(scratch, base);
    asm.jumpIf(scratch, NOT_BELOW, number(size), elsewhere);
    asm.subtract(scratch, number(mapping.guard()));
    asm.jumpIf(scratch, NOT_BELOW, number(2 * mapping.usable()), context.streams.exhaust);
    asm.load(QWORD, value, fault);
    asm.load(WORD, scratch, value);
    asm.subtract(value, scratch);
    system.call(Kernel32.VIRTUAL_ALLOC, value, number(PIECE), MEM_COMMIT, PAGE_READWRITE);
    asm.jumpIf(value, EQUAL, NULL, noMemory);
    asm.constant(value, CONTINUE_EXECUTION);
    asm.ret();
    asm.bind(elsewhere);
    asm.constant(value, CONTINUE_SEARCH);
    asm.ret();
  }
}
