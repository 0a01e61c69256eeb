package dev.bf.backend.elf.internal.x86;

/**
 * The table of integer instructions. Each row has an opcode for each form, or 0 if it lacks that
 * form. A byte operand clears the opcode's lowest bit; bytes above the lowest are escapes and
 * prefixes.
 */
enum Instruction {
  // r/m,reg | reg,r/m | r/m,immediate | r/m alone | opcode extension | writes the flags
  ADD(0x01, 0x03, 0x81, 0, 0, true),
  OR(0x09, 0x0B, 0x81, 0, 1, true),
  ADC(0x11, 0x13, 0x81, 0, 2, true),
  SBB(0x19, 0x1B, 0x81, 0, 3, true),
  AND(0x21, 0x23, 0x81, 0, 4, true),
  SUB(0x29, 0x2B, 0x81, 0, 5, true),
  XOR(0x31, 0x33, 0x81, 0, 6, true),
  CMP(0x39, 0x3B, 0x81, 0, 7, true),
  TEST(0x85, 0, 0xF7, 0, 0, true),
  MOV(0x89, 0x8B, 0xC7, 0, 0, false),
  SHL(0, 0, 0xC1, 0, 4, true),
  SHR(0, 0, 0xC1, 0, 5, true),
  NEG(0, 0, 0, 0xF7, 3, true),
  MUL(0, 0, 0, 0xF7, 4, true),
  DIV(0, 0, 0, 0xF7, 6, true),
  LEA(0, 0x8D, 0, 0, 0, false),
  IMUL(0, 0x0FAF, 0, 0, 0, true),
  BSR(0, 0x0FBD, 0, 0, 0, true),
  /** Processors that lack it run it as {@code bsf}, which agrees unless the operand is zero. */
  TZCNT(0, 0xF30FBC, 0, 0, 0, true),
  LZCNT(0, 0xF30FBD, 0, 0, 0, true);

  final int fromRegister;
  final int toRegister;
  final int immediate;
  final int unary;
  final int extension;
  final boolean writesFlags;

  Instruction(
      int fromRegister,
      int toRegister,
      int immediate,
      int unary,
      int extension,
      boolean writesFlags) {
    this.fromRegister = fromRegister;
    this.toRegister = toRegister;
    this.immediate = immediate;
    this.unary = unary;
    this.extension = extension;
    this.writesFlags = writesFlags;
  }
}
