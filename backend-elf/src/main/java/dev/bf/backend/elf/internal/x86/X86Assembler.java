package dev.bf.backend.elf.internal.x86;

import static dev.bf.backend.elf.internal.x86.X86Registers.RAX;
import static dev.bf.backend.elf.internal.x86.X86Registers.ZERO;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Condition;
import dev.bf.backend.elf.internal.code.Immediate;
import dev.bf.backend.elf.internal.code.Label;
import dev.bf.backend.elf.internal.code.NativeAssembler;
import dev.bf.backend.elf.internal.code.Operand;
import dev.bf.backend.elf.internal.code.Register;
import dev.bf.backend.elf.internal.code.Width;
import dev.bf.ir.CellSize;

/** The x86-64 instructions. Operands come in Intel's order, the destination first. */
public final class X86Assembler extends NativeAssembler {
  private static final int MOVDQU_LOAD = 0xF30F6F;
  private static final int MOVDQU_STORE = 0xF30F7F;
  private static final int PMOVMSKB = 0x660FD7;

  /** The code of each {@link Condition}. */
  private static final int[] CONDITIONS = {2, 3, 4, 5, 6, 7, 8, 9, 12, 13, 14, 15};

  private final Encoder encoder = new Encoder(code);

  public X86Assembler() {
    super(new X86Code(), X86Registers.ROLES);
  }

  /** An instruction with two operands, of which one at most is memory. */
  void emit(Instruction instruction, Width width, Operand target, Operand source) {
    if (source instanceof Immediate number) {
      emit(instruction, width, target, number.value());
    } else if (target instanceof Register register && instruction.toRegister != 0) {
      encode(instruction, instruction.toRegister, width, register, source);
    } else {
      encode(instruction, instruction.fromRegister, width, (Register) source, target);
    }
  }

  /** An instruction with a constant, which is cut to the width. One past 32 bits goes by rax. */
  void emit(Instruction instruction, Width width, Operand target, long constant) {
    if (width == Width.QWORD && constant != (int) constant) {
      constant(RAX, constant);
      emit(instruction, width, target, RAX);
      return;
    }
    int size = Math.min(width.bytes(), Integer.BYTES);
    int value = width == Width.WORD ? (short) constant : (int) constant;
    int opcode = instruction.immediate;
    if (instruction == Instruction.SHL || instruction == Instruction.SHR) {
      size = 1;
    } else if (opcode == Instruction.ADD.immediate && size > 1 && value == (byte) value) {
      opcode = 0x83;
      size = 1;
    }
    // A symbol is reached from the end of the instruction, which the constant moves.
    encodeExtended(
        instruction,
        opcode,
        width,
        target instanceof Address address && address.section() != null
            ? address.plus(-size)
            : target);
    code.put(value, size);
  }

  /** Compares an operand with a constant. */
  void compare(Width width, Operand operand, long constant) {
    emit(Instruction.CMP, width, operand, constant == 0 ? ZERO : new Immediate(constant));
  }

  /** An instruction with one operand. */
  void emit(Instruction instruction, Width width, Operand operand) {
    encodeExtended(instruction, instruction.unary, width, operand);
  }

  /** An instruction with no operand. */
  public void emit(Bare instruction) {
    for (int shift = 16; shift >= 0; shift -= Byte.SIZE) {
      if (instruction.opcode >> shift != 0) {
        code.put(instruction.opcode >> shift);
      }
    }
    flagsChanged();
  }

  private void encode(Instruction instruction, int opcode, Width width, Register reg, Operand rm) {
    boolean rex = width == Width.BYTE && (Encoder.byteNeedsRex(reg) || Encoder.byteNeedsRex(rm));
    encoder.legacy(use(instruction, opcode, width), width, reg.number(), rm, rex);
  }

  private void encodeExtended(Instruction instruction, int opcode, Width width, Operand rm) {
    boolean rex = width == Width.BYTE && Encoder.byteNeedsRex(rm);
    encoder.legacy(use(instruction, opcode, width), width, instruction.extension, rm, rex);
  }

  private int use(Instruction instruction, int opcode, Width width) {
    if (opcode == 0) {
      throw new IllegalArgumentException(instruction + " has no form with such operands");
    }
    if (instruction.writesFlags) {
      flagsChanged();
    }
    return width == Width.BYTE ? opcode & ~1 : opcode;
  }

  @Override
  public void constant(Register target, long value) {
    Width width = value >>> Integer.SIZE == 0 ? Width.DWORD : Width.QWORD;
    encoder.registerInOpcode(0xB8, width, target);
    code.put(value, width.bytes());
  }

  @Override
  public void load(Width width, Register target, Operand source) {
    if (source instanceof Immediate number) {
      constant(target, number.value());
    } else if (width.bytes() >= Integer.BYTES) {
      emit(Instruction.MOV, width, target, source);
    } else {
      boolean bytes = width == Width.BYTE;
      boolean rex = bytes && Encoder.byteNeedsRex(source);
      encoder.legacy(bytes ? 0x0FB6 : 0x0FB7, Width.DWORD, target.number(), source, rex);
    }
  }

  /** Multiplies by a constant, in 32 or 64 bits. */
  void multiply(Width width, Register target, Register source, int factor) {
    boolean small = factor == (byte) factor;
    encode(Instruction.IMUL, small ? 0x6B : 0x69, width, target, source);
    code.put(factor, small ? 1 : Integer.BYTES);
  }

  /** Copies 32 or 64 bits if the condition holds. */
  void moveIf(Condition condition, Width width, Register target, Operand source) {
    encoder.legacy(0x0F40 + CONDITIONS[condition.ordinal()], width, target.number(), source, false);
  }

  /** Sets a byte to whether the condition holds. */
  void setIf(Condition condition, Operand target) {
    encoder.legacy(
        0x0F90 + CONDITIONS[condition.ordinal()],
        Width.BYTE,
        0,
        target,
        Encoder.byteNeedsRex(target));
  }

  @Override
  public void push(Register register) {
    encoder.registerInOpcode(0x50, Width.DWORD, register);
  }

  @Override
  public void pop(Register register) {
    encoder.registerInOpcode(0x58, Width.DWORD, register);
  }

  /** Computes {@code target = left op right}. Under SSE2 the target must not be only the right. */
  void vector(Simd simd, VectorInstruction instruction, Vector target, Vector left, Operand right) {
    if (simd == Simd.SSE2 && target.number() != left.number()) {
      loadVector(simd, target, left);
    }
    encodeVector(simd, instruction.opcode, target.number(), left.number(), right);
  }

  /** Loads a vector from any address, or copies one. */
  void loadVector(Simd simd, Vector target, Operand source) {
    encodeVector(simd, MOVDQU_LOAD, target.number(), 0, source);
  }

  /** Stores a vector at any address. */
  void storeVector(Simd simd, Address target, Vector source) {
    encodeVector(simd, MOVDQU_STORE, source.number(), 0, target);
  }

  /** Gathers the top bit of each byte of a vector. */
  void byteMask(Simd simd, Register target, Vector source) {
    encodeVector(simd, PMOVMSKB, target.number(), 0, source);
  }

  private void encodeVector(Simd simd, int opcode, int reg, int source, Operand rm) {
    if (simd == Simd.AVX2) {
      encoder.vex(opcode, reg, source, rm);
    } else {
      encoder.legacy(opcode, Width.DWORD, reg, rm, false);
    }
  }

  @Override
  public void store(Width width, Address target, Operand source) {
    emit(Instruction.MOV, width, target, source);
  }

  @Override
  public void address(Register target, Address address) {
    emit(Instruction.LEA, Width.QWORD, target, address);
  }

  @Override
  public void address(Register target, Label label) {
    encoder.addressOf(target, label);
  }

  @Override
  public void subtract(Register target, Operand amount) {
    emit(Instruction.SUB, Width.QWORD, target, amount);
  }

  @Override
  public void divideExactly(Register target, int divisor) {
    int shift = Integer.numberOfTrailingZeros(divisor);
    long odd = divisor >> shift;
    if (shift > 0) {
      emit(Instruction.SHR, Width.QWORD, target, shift);
    }
    if (odd > 1) {
      constant(roles.scratch(), CellSize.inverse(odd));
      emit(Instruction.IMUL, Width.QWORD, target, roles.scratch());
    }
  }

  @Override
  public void jump(Label target) {
    code.gap(X86Code.JUMP, target);
  }

  @Override
  public void jumpIf(Condition condition, Label target) {
    code.gap(CONDITIONS[condition.ordinal()], target);
  }

  @Override
  public void jumpIf(Operand left, Condition condition, Operand right, Label target) {
    emit(Instruction.CMP, Width.QWORD, left, right);
    jumpIf(condition, target);
  }

  @Override
  public void call(Label target) {
    code.gap(X86Code.CALL, target);
    flagsChanged();
  }

  /** Calls the address that is stored at an address. */
  public void callThrough(Address slot) {
    encoder.legacy(0xFF, Width.DWORD, 2, slot, false);
    flagsChanged();
  }

  /** Lowers the stack pointer to a multiple of 16. */
  public void alignStack() {
    emit(Instruction.AND, Width.QWORD, X86Registers.RSP, -16);
  }

  @Override
  public void ret() {
    emit(Bare.RET);
  }
}
