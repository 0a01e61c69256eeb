package dev.bf.backend.elf.internal.linux;

import static dev.bf.backend.elf.internal.code.Width.QWORD;

import dev.bf.backend.elf.internal.aarch64.A64Assembler;
import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Operand;
import dev.bf.backend.elf.internal.code.Register;

/** Linux on AArch64. */
record A64Kernel(A64Assembler asm) implements Kernel {
  private static final Register NUMBER = Register.of(8);

  /** Where a {@code ucontext} has x29, the pointer; x30, sp and pc are next. */
  private static final int SAVED_X29 = 416;

  private static final short EM_AARCH64 = 183;

  @Override
  public short machine() {
    return EM_AARCH64;
  }

  @Override
  public Register argument(int index) {
    return Register.of(index);
  }

  @Override
  public void loadInterrupted(Register instruction, Register stack) {
    Address saved = Address.at(argument(2), SAVED_X29);
    asm.load(QWORD, asm.roles.pointer(), saved);
    // The link register joins the stack, in a word that the return from the handler does not read.
    asm.load(QWORD, stack, saved.plus(2 * Long.BYTES));
    asm.address(stack, Address.at(stack, -Long.BYTES));
    asm.load(QWORD, instruction, saved.plus(Long.BYTES));
    asm.store(QWORD, Address.at(stack, 0), instruction);
    asm.load(QWORD, instruction, saved.plus(3 * Long.BYTES));
  }

  @Override
  public void call(Syscall call, Operand... arguments) {
    // The first register takes the result. The return from a handler needs the stack as it is.
    int used = Math.max(1, arguments.length);
    boolean returns = call != Syscall.RT_SIGRETURN && call != Syscall.EXIT_GROUP;
    for (int i = 0; returns && i <= used; i++) {
      asm.push(i < used ? argument(i) : NUMBER);
    }
    pass(asm, arguments);
    asm.constant(NUMBER, number(call));
    asm.systemCall();
    asm.load(QWORD, asm.roles.accumulator(), argument(0));
    for (int i = used; returns && i >= 0; i--) {
      asm.pop(i < used ? argument(i) : NUMBER);
    }
  }

  private static int number(Syscall call) {
    return switch (call) {
      case READ -> 63;
      case WRITE -> 64;
      case MMAP -> 222;
      case MPROTECT -> 226;
      case RT_SIGACTION -> 134;
      case RT_SIGPROCMASK -> 135;
      case RT_SIGRETURN -> 139;
      case IOCTL -> 29;
      case SETITIMER -> 103;
      case GETPID -> 172;
      case KILL -> 129;
      case EXIT_GROUP -> 94;
      case PPOLL -> 73;
      case MINCORE -> 232;
      case PRCTL -> 167;
      case CLOCK_GETTIME -> 113;
    };
  }
}
