package dev.bf.backend.elf.internal.linux;

import static dev.bf.backend.elf.internal.code.Width.QWORD;
import static dev.bf.backend.elf.internal.x86.X86Registers.R10;
import static dev.bf.backend.elf.internal.x86.X86Registers.R11;
import static dev.bf.backend.elf.internal.x86.X86Registers.R8;
import static dev.bf.backend.elf.internal.x86.X86Registers.R9;
import static dev.bf.backend.elf.internal.x86.X86Registers.RAX;
import static dev.bf.backend.elf.internal.x86.X86Registers.RCX;
import static dev.bf.backend.elf.internal.x86.X86Registers.RDI;
import static dev.bf.backend.elf.internal.x86.X86Registers.RDX;
import static dev.bf.backend.elf.internal.x86.X86Registers.RSI;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Operand;
import dev.bf.backend.elf.internal.code.Register;
import dev.bf.backend.elf.internal.x86.Bare;
import dev.bf.backend.elf.internal.x86.X86Assembler;
import java.util.List;

/** Linux on x86-64. */
record X86Kernel(X86Assembler asm) implements Kernel {
  private static final List<Register> ARGUMENTS = List.of(RDI, RSI, RDX, R10, R8, R9);
  private static final List<Register> SAVED = List.of(RCX, R11, RDI, RSI, R10, R8, R9);

  /** The number of each {@link Syscall}. */
  private static final int[] NUMBERS = {
    0, 1, 9, 10, 13, 14, 15, 16, 38, 39, 62, 231, 271, 27, 157, 228
  };

  /** Where a {@code ucontext} has rsp; rip is next. */
  private static final int SAVED_RSP = 160;

  private static final short EM_X86_64 = 62;

  @Override
  public short machine() {
    return EM_X86_64;
  }

  @Override
  public Register argument(int index) {
    return ARGUMENTS.get(index);
  }

  @Override
  public void loadInterrupted(Register instruction, Register stack) {
    asm.load(QWORD, instruction, Address.at(argument(2), SAVED_RSP + Long.BYTES));
    asm.load(QWORD, stack, Address.at(argument(2), SAVED_RSP));
  }

  @Override
  public void call(Syscall call, Operand... arguments) {
    // The return from a handler finds its frame by the stack pointer.
    int saved = call == Syscall.RT_SIGRETURN || call == Syscall.EXIT_GROUP ? 0 : SAVED.size();
    for (int i = 0; i < saved; i++) {
      asm.push(SAVED.get(i));
    }
    pass(asm, arguments);
    asm.constant(RAX, NUMBERS[call.ordinal()]);
    asm.emit(Bare.SYSCALL);
    for (int i = saved - 1; i >= 0; i--) {
      asm.pop(SAVED.get(i));
    }
  }
}
