package dev.bf.backend.elf.internal.aarch64;

import dev.bf.backend.elf.internal.code.Width;

/** The instructions on vectors of 16 bytes, in their forms for lanes of one byte. */
enum Neon {
  ADD(0x4E20_8400, true),
  SUB(0x6E20_8400, true),
  CMEQ(0x6E20_8C00, true),
  /** It has one source. */
  CMEQ_ZERO(0x4E20_9800, true),
  /** It has no form for lanes of 64 bits. */
  UMIN(0x6E20_6C00, true),
  AND(0x4E20_1C00, false),
  ORR(0x4EA0_1C00, false);

  static final int BYTES = 16;

  private final int bits;
  private final boolean hasLanes;

  Neon(int bits, boolean hasLanes) {
    this.bits = bits;
    this.hasLanes = hasLanes;
  }

  int bits(Width lane) {
    return hasLanes ? bits | lane.ordinal() << 22 : bits;
  }
}
