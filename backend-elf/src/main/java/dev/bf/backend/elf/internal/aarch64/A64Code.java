package dev.bf.backend.elf.internal.aarch64;

import static dev.bf.backend.elf.internal.aarch64.A64Registers.ADDRESS;
import static dev.bf.backend.elf.internal.aarch64.A64Registers.VALUE;

import dev.bf.backend.elf.internal.code.MachineCode;
import java.nio.ByteBuffer;

/**
 * The bytes of jumps, padding and references. A kind of jump is its instruction's top byte, and
 * below that its low five bits: a register or a condition.
 *
 * <p>A conditional jump reaches 1 MiB, and beyond that skips over a plain one, which reaches 128
 * MiB. Beyond that the target is computed.
 */
final class A64Code extends MachineCode {
  static final int JUMP = 0x14 << 5;
  static final int CALL = 0x94 << 5;
  static final int JUMP_IF = 0x54 << 5;
  static final int JUMP_IF_ZERO = 0x34 << 5;
  static final int JUMP_IF_NOT_ZERO = 0x35 << 5;

  /** Added to the two before, to test 64 bits. */
  static final int WIDE = 0x80 << 5;

  static final int ADDRESS_OF = 0x10 << 5;

  private static final int NEAR = 1 << 20;
  private static final int FAR = 1 << 27;
  private static final int LONGEST = 20;
  private static final int NOP = 0xD503_201F;
  private static final int BR = 0xD61F_0000;
  private static final int BLR = 0xD63F_0000;
  private static final int MOVZ_HIGH_HALF = 0x52A0_0000;
  private static final int ADD_SIGN_EXTENDED = 0x8B20_C000;

  @Override
  protected int jumpSize(int kind, int distance) {
    long span = Math.abs((long) distance) + LONGEST;
    if (kind == JUMP || kind == CALL) {
      return span < FAR ? 4 : 16;
    } else if (span < NEAR) {
      return 4;
    }
    return is(kind, ADDRESS_OF) ? 12 : span < FAR ? 8 : LONGEST;
  }

  private static boolean is(int kind, int family) {
    return (kind & -32) == family;
  }

  @Override
  protected void putJump(ByteBuffer out, int kind, int size, int distance) {
    int fromStart = distance + size;
    if (size == 4) {
      out.putInt(near(kind, fromStart));
    } else if (is(kind, ADDRESS_OF)) {
      putAddress(out, kind & 31, fromStart);
    } else if (kind == JUMP || kind == CALL) {
      putAddress(out, ADDRESS.number(), fromStart);
      out.putInt((kind == JUMP ? BR : BLR) | ADDRESS.number() << 5);
    } else {
      int opposite = kind ^ (is(kind, JUMP_IF) ? 1 : JUMP_IF_ZERO ^ JUMP_IF_NOT_ZERO);
      out.putInt(near(opposite, size));
      putJump(out, JUMP, size - 4, distance);
    }
  }

  private static int near(int kind, int distance) {
    int words = distance >> 2;
    int field = kind == JUMP || kind == CALL ? words & 0x3FF_FFFF : (words & 0x7_FFFF) << 5;
    return kind >> 5 << 24 | field | (kind & 31);
  }

  private static void putAddress(ByteBuffer out, int target, int distance) {
    out.putInt(near(ADDRESS_OF | target, distance & 0xFFFF));
    out.putInt(MOVZ_HIGH_HALF | distance >>> 16 << 5 | VALUE.number());
    out.putInt(ADD_SIGN_EXTENDED | VALUE.number() << 16 | target << 5 | target);
  }

  @Override
  protected void putPadding(ByteBuffer out, int size) {
    for (int left = size; left > 0; left -= 4) {
      out.putInt(NOP);
    }
  }

  /** A reference is an {@code adrp}, then an addition, or a load or a store of an aligned value. */
  @Override
  protected void relocate(ByteBuffer code, int index, long place, long symbol) {
    int pages = (int) ((symbol >> 12) - (place >> 12));
    code.putInt(index, code.getInt(index) | (pages & 3) << 29 | (pages >> 2 & 0x7_FFFF) << 5);
    int second = code.getInt(index + 4);
    boolean transfers = (second & 1 << 27) != 0;
    int scale = transfers ? second >>> 30 : 0;
    if (Long.numberOfTrailingZeros(symbol) < scale) {
      throw new IllegalStateException("a symbol is not aligned");
    }
    code.putInt(index + 4, second | ((int) symbol & 0xFFF) >> scale << 10);
  }
}
