package dev.bf.backend.elf.internal;

import static dev.bf.backend.elf.internal.x86.Register.R10;
import static dev.bf.backend.elf.internal.x86.Register.R8;
import static dev.bf.backend.elf.internal.x86.Register.R9;
import static dev.bf.backend.elf.internal.x86.Register.RAX;
import static dev.bf.backend.elf.internal.x86.Register.RDI;
import static dev.bf.backend.elf.internal.x86.Register.RDX;
import static dev.bf.backend.elf.internal.x86.Register.RSI;

import dev.bf.backend.elf.internal.x86.Assembler;
import dev.bf.backend.elf.internal.x86.Bare;
import dev.bf.backend.elf.internal.x86.Register;
import java.util.List;

/** The Linux system calls that the runtime makes. */
enum Syscall {
  READ(0),
  WRITE(1),
  POLL(7),
  MMAP(9),
  MPROTECT(10),
  RT_SIGACTION(13),
  RT_SIGPROCMASK(14),
  RT_SIGRETURN(15),
  IOCTL(16),
  PAUSE(34),
  ALARM(37),
  SETITIMER(38),
  GETPID(39),
  KILL(62),
  EXIT_GROUP(231);

  private static final List<Register> ARGUMENTS = List.of(RDI, RSI, RDX, R10, R8, R9);

  private final int number;

  Syscall(int number) {
    this.number = number;
  }

  /**
   * Makes the call, with constants for its first arguments and the rest as the registers have them.
   * The result, or minus the error number, is in rax; rcx and r11 are lost.
   */
  void emit(Assembler asm, long... arguments) {
    for (int i = 0; i < arguments.length; i++) {
      asm.constant(ARGUMENTS.get(i), arguments[i]);
    }
    asm.constant(RAX, number);
    asm.emit(Bare.SYSCALL);
  }
}
