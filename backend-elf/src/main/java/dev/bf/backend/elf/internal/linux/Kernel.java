package dev.bf.backend.elf.internal.linux;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.NativeAssembler;
import dev.bf.backend.elf.internal.code.Operand;
import dev.bf.backend.elf.internal.code.Register;
import dev.bf.backend.elf.internal.code.Width;

/** What differs in Linux from one processor to another. */
interface Kernel {
  /** The processor's number in an ELF header. */
  short machine();

  /** The register of a signal handler's argument. */
  Register argument(int index);

  /**
   * In a handler, loads the address of the interrupted instruction, and that of a stack which has
   * all its return addresses. It also gives the pointer the value that it had.
   */
  void loadInterrupted(Register instruction, Register stack);

  /**
   * Makes a call, and leaves its result or minus the error number in the accumulator. It keeps the
   * other registers but the scratch one. An address stands for itself, not for what it holds, and
   * only the first three arguments may be those two registers.
   */
  void call(Syscall call, Operand... arguments);

  /** Puts the arguments of a call in their registers. */
  default void pass(NativeAssembler asm, Operand... arguments) {
    for (int i = 0; i < arguments.length; i++) {
      if (arguments[i] instanceof Address address) {
        asm.address(argument(i), address);
      } else {
        asm.load(Width.QWORD, argument(i), arguments[i]);
      }
    }
  }
}
