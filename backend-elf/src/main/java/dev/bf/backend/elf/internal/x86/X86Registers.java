package dev.bf.backend.elf.internal.x86;

import dev.bf.backend.elf.internal.code.NativeAssembler;
import dev.bf.backend.elf.internal.code.Register;

/** The names of the registers, and what they are for. */
public final class X86Registers {
  public static final Register RAX = Register.of(0);
  public static final Register RCX = Register.of(1);
  public static final Register RDX = Register.of(2);
  public static final Register RBX = Register.of(3);
  public static final Register RSP = Register.of(4);
  public static final Register RBP = Register.of(5);
  public static final Register RSI = Register.of(6);
  public static final Register RDI = Register.of(7);
  public static final Register R8 = Register.of(8);
  public static final Register R9 = Register.of(9);
  public static final Register R10 = Register.of(10);
  public static final Register R11 = Register.of(11);

  static final Register POINTER = RBP;

  /** Always zero. A comparison of memory with it fuses with the jump, as one with 0 does not. */
  static final Register ZERO = Register.of(13);

  private static final int FIXED = POINTER.bit() | RSP.bit() | ZERO.bit() | RAX.bit() | RDX.bit();

  static final NativeAssembler.Roles ROLES =
      new NativeAssembler.Roles(POINTER, RAX, RDX, 0xFFFF & ~FIXED);

  private X86Registers() {}
}
