package dev.bf.backend.elf.internal.aarch64;

/**
 * The instructions whose operands are all registers, in their 32-bit forms. Some take a number too:
 * how far the second source is shifted, or the register that a product is added to.
 */
enum A64Instruction {
  ADD(0x0B00_0000),
  ADD_LSR(0x0B40_0000),
  SUB(0x4B00_0000),
  SUB_LSR(0x4B40_0000),
  SUBS(0x6B00_0000),
  SBC(0x5A00_0000),
  AND(0x0A00_0000),
  ORR(0x2A00_0000),
  ORR_LSR(0x2A40_0000),
  ORN(0x2A20_0000),
  MADD(0x1B00_0000),
  MSUB(0x1B00_8000),
  UMULH(0x1BC0_7C00),
  UDIV(0x1AC0_0800),
  RBIT(0x5AC0_0000),
  CLZ(0x5AC0_1000);

  final int bits;

  A64Instruction(int bits) {
    this.bits = bits;
  }
}
