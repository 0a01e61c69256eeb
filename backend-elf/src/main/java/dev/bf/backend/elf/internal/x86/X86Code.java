package dev.bf.backend.elf.internal.x86;

import dev.bf.backend.elf.internal.code.MachineCode;
import java.nio.ByteBuffer;

/** The bytes of jumps, padding and references. Kinds below 16 are the codes of conditions. */
final class X86Code extends MachineCode {
  static final int JUMP = 16;
  static final int CALL = 17;

  /** The 32 bits that end an instruction whose operand is a label. */
  static final int DISPLACEMENT = 18;

  private static final int SHORT_JUMP = 2;
  private static final int LONGEST_NOP = 8;
  private static final long[] NOPS = {
    0, 0x90, 0x9066, 0x1F0F, 0x401F0F, 0x441F0F, 0x441F0F66, 0x801F0FL, 0x841F0FL
  };

  @Override
  protected int jumpSize(int kind, int distance) {
    if (kind <= JUMP && distance == (byte) distance) {
      return SHORT_JUMP;
    }
    return kind < JUMP ? 6 : kind == DISPLACEMENT ? 4 : 5;
  }

  @Override
  protected void putJump(ByteBuffer out, int kind, int size, int distance) {
    if (size == SHORT_JUMP) {
      out.put((byte) (kind == JUMP ? 0xEB : 0x70 + kind)).put((byte) distance);
    } else if (kind < JUMP) {
      out.put((byte) 0x0F).put((byte) (0x80 + kind)).putInt(distance);
    } else if (kind == DISPLACEMENT) {
      out.putInt(distance);
    } else {
      out.put((byte) (kind == CALL ? 0xE8 : 0xE9)).putInt(distance);
    }
  }

  @Override
  protected void putPadding(ByteBuffer out, int size) {
    for (int left = size; left > 0; left -= LONGEST_NOP) {
      int length = Math.min(left, LONGEST_NOP);
      for (int i = 0; i < length; i++) {
        out.put((byte) (NOPS[length] >> (i * Byte.SIZE)));
      }
    }
  }

  @Override
  protected void relocate(ByteBuffer code, int index, long place, long symbol) {
    code.putInt(index, (int) (symbol - place - Integer.BYTES));
  }
}
