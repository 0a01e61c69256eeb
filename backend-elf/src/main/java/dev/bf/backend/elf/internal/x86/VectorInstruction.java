package dev.bf.backend.elf.internal.x86;

/** The table of operations on two vectors that SSE2 and AVX2 share: prefix, escape and opcode. */
enum VectorInstruction {
  PCMPEQB(0x660F74),
  PCMPEQW(0x660F75),
  PCMPEQD(0x660F76),
  PADDB(0x660FFC),
  PADDW(0x660FFD),
  PADDD(0x660FFE),
  PADDQ(0x660FD4),
  PSUBB(0x660FF8),
  PSUBW(0x660FF9),
  PSUBD(0x660FFA),
  PSUBQ(0x660FFB),
  PMINUB(0x660FDA),
  PAND(0x660FDB),
  POR(0x660FEB),
  PXOR(0x660FEF);

  final int opcode;

  VectorInstruction(int opcode) {
    this.opcode = opcode;
  }

  /** The comparison of cells of so many bytes, or of each half of 64 bits. */
  static VectorInstruction equal(int cell) {
    return cell == 1 ? PCMPEQB : cell == 2 ? PCMPEQW : PCMPEQD;
  }

  static VectorInstruction add(int cell) {
    return cell == 1 ? PADDB : cell == 2 ? PADDW : cell == 4 ? PADDD : PADDQ;
  }

  static VectorInstruction subtract(int cell) {
    return cell == 1 ? PSUBB : cell == 2 ? PSUBW : cell == 4 ? PSUBD : PSUBQ;
  }
}
