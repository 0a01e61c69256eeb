package dev.bf.backend.elf.internal.linux;

import dev.bf.backend.elf.internal.code.Operand;
import dev.bf.backend.elf.internal.code.Register;

/** What differs in Linux from one processor to another. */
interface Kernel {
  /** The processor's number in an ELF header. */
  short machine();

  /** The register of a signal handler's argument. */
  Register argument(int index);

  /**
   * Makes a call, and leaves its result or minus the error number in the accumulator. It keeps the
   * other registers but the scratch one. An address stands for itself, not for what it holds, and
   * only the first three arguments may be those two registers.
   */
  void call(Syscall call, Operand... arguments);
}
