package dev.bf.backend.elf.internal.aarch64;

import dev.bf.backend.elf.internal.code.Register;

/** What the registers are for. */
final class A64Registers {
  static final Register ACCUMULATOR = Register.of(14);
  static final Register SCRATCH = Register.of(15);

  /** The assembler's own, for an address or a second operand. A far jump overwrites it. */
  static final Register ADDRESS = Register.of(16);

  /** The assembler's own, for a value. A far jump overwrites it. */
  static final Register VALUE = Register.of(17);

  /** The assembler's own: an address near the last cell that the pointer could not reach. */
  static final Register WINDOW = Register.of(18);

  static final Register POINTER = Register.of(29);
  static final Register LINK = Register.of(30);

  /** As the base of an address, or beside an immediate, this number means the stack pointer. */
  static final Register ZERO = Register.of(31);

  /** x0 to x13, and x19 to x28. */
  static final int GENERAL = 0x1FF8_3FFF;

  private A64Registers() {}
}
