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
  PMINUB(0x660FDA),
  PAND(0x660FDB),
  POR(0x660FEB),
  PXOR(0x660FEF);

  final int opcode;

  VectorInstruction(int opcode) {
    this.opcode = opcode;
  }
}
