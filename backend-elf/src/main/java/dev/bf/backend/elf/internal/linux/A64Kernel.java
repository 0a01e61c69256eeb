package dev.bf.backend.elf.internal.linux;

import static dev.bf.backend.elf.internal.code.Width.QWORD;

import dev.bf.backend.elf.internal.aarch64.A64Assembler;
import dev.bf.backend.elf.internal.code.Operand;
import dev.bf.backend.elf.internal.code.Register;

/** Linux on AArch64. */
record A64Kernel(A64Assembler asm) implements Kernel {
  private static final Register NUMBER = Register.of(8);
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
    };
  }
}
