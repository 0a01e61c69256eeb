package dev.bf.backend.elf.internal.x86;

import static dev.bf.backend.elf.internal.x86.X86Registers.RSP;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Label;
import dev.bf.backend.elf.internal.code.MachineCode;
import dev.bf.backend.elf.internal.code.Operand;
import dev.bf.backend.elf.internal.code.Register;
import dev.bf.backend.elf.internal.code.Width;

/** The byte format of an instruction: prefixes, opcode, ModRM, SIB and displacement. */
final class Encoder {
  private static final int REX = 0x40;
  private static final int REX_W = 8;
  private static final int REX_R = 4;

  /** In the r/m field, "a SIB byte follows"; in the index field, "no index". */
  private static final int ESCAPE = 4;

  /** In the base field, "from the next instruction" unless the mode has a displacement. */
  private static final int RELATIVE = 5;

  private final MachineCode code;

  Encoder(MachineCode code) {
    this.code = code;
  }

  /** Without a REX prefix, the low bytes of these would mean ah, ch, dh and bh. */
  static boolean byteNeedsRex(Operand operand) {
    return operand instanceof Register register && register.number() >= RSP.number();
  }

  void legacy(int opcode, Width width, int reg, Operand rm, boolean forceRex) {
    if (width == Width.WORD) {
      code.put(0x66);
    }
    if (opcode > 0xFFFF) {
      code.put(opcode >> 16);
    }
    int rex = (width == Width.QWORD ? REX_W : 0) | extensionBits(reg, rm);
    if (rex != 0 || forceRex) {
      code.put(REX | rex);
    }
    if (opcode > 0xFF) {
      code.put(opcode >> 8);
    }
    code.put(opcode);
    operands(reg & 7, rm);
  }

  /** An instruction whose register is part of its opcode. */
  void registerInOpcode(int opcode, Width width, Register register) {
    int rex = (width == Width.QWORD ? REX_W : 0) | register.number() >> 3;
    if (rex != 0) {
      code.put(REX | rex);
    }
    code.put(opcode + (register.number() & 7));
  }

  /** {@code lea} of a label. */
  void addressOf(Register target, Label label) {
    code.put(REX | REX_W | target.number() >> 3 << 2);
    code.put(Instruction.LEA.toRegister);
    code.put((target.number() & 7) << 3 | RELATIVE);
    code.gap(X86Code.DISPLACEMENT, label);
  }

  /** The 256-bit form of an SSE opcode. Instructions with no second source take 0 for it. */
  void vex(int opcode, int reg, int source, Operand rm) {
    int extensions = extensionBits(reg, rm);
    int tail = (~source & 15) << 3 | 4 | (opcode >> 16 == 0x66 ? 1 : 2);
    if ((extensions & ~REX_R) == 0) {
      code.put(0xC5);
      code.put((~extensions & REX_R) << 5 | tail);
    } else {
      code.put(0xC4);
      code.put((~extensions & 7) << 5 | 1);
      code.put(tail);
    }
    code.put(opcode);
    operands(reg & 7, rm);
  }

  private static int extensionBits(int reg, Operand rm) {
    int bits = reg >> 3 << 2;
    if (rm instanceof Address memory) {
      Register index = memory.index();
      Register base = memory.base();
      return bits
          | (index == null ? 0 : index.number() >> 3 << 1)
          | (base == null ? 0 : base.number() >> 3);
    }
    return bits | number(rm) >> 3;
  }

  private static int number(Operand register) {
    return register instanceof Register general ? general.number() : ((Vector) register).number();
  }

  private void operands(int reg, Operand rm) {
    if (!(rm instanceof Address memory)) {
      code.put(0xC0 | reg << 3 | (number(rm) & 7));
      return;
    }
    Register base = memory.base();
    if (base == null) {
      code.put(reg << 3 | RELATIVE);
      code.refer(memory);
      code.put(0, Integer.BYTES);
      return;
    }
    Register index = memory.index();
    int displacement = memory.displacement();
    int baseField = base.number() & 7;
    int mode;
    if (displacement == 0 && baseField != RELATIVE) {
      mode = 0;
    } else {
      mode = displacement == (byte) displacement ? 1 : 2;
    }
    if (index != null || baseField == ESCAPE) {
      int indexField = index == null ? ESCAPE : index.number() & 7;
      code.put(mode << 6 | reg << 3 | ESCAPE);
      code.put(Integer.numberOfTrailingZeros(memory.scale()) << 6 | indexField << 3 | baseField);
    } else {
      code.put(mode << 6 | reg << 3 | baseField);
    }
    code.put(displacement, mode == 2 ? Integer.BYTES : mode);
  }
}
