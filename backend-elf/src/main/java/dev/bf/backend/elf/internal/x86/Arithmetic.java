package dev.bf.backend.elf.internal.x86;

import static dev.bf.backend.elf.internal.code.Width.DWORD;
import static dev.bf.backend.elf.internal.code.Width.QWORD;
import static dev.bf.backend.elf.internal.x86.Instruction.ADD;
import static dev.bf.backend.elf.internal.x86.Instruction.AND;
import static dev.bf.backend.elf.internal.x86.Instruction.DIV;
import static dev.bf.backend.elf.internal.x86.Instruction.IMUL;
import static dev.bf.backend.elf.internal.x86.Instruction.LEA;
import static dev.bf.backend.elf.internal.x86.Instruction.MUL;
import static dev.bf.backend.elf.internal.x86.Instruction.NEG;
import static dev.bf.backend.elf.internal.x86.Instruction.SHL;
import static dev.bf.backend.elf.internal.x86.Instruction.SHR;
import static dev.bf.backend.elf.internal.x86.Instruction.SUB;
import static dev.bf.backend.elf.internal.x86.Instruction.XOR;
import static dev.bf.backend.elf.internal.x86.X86Registers.RAX;
import static dev.bf.backend.elf.internal.x86.X86Registers.RDX;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Register;
import dev.bf.backend.elf.internal.code.Width;
import dev.bf.ir.CellSize;
import java.math.BigInteger;

/** The cheapest sequences for products and quotients. They may use rax and rdx. */
final class Arithmetic {
  private final X86Assembler asm;
  private final CellSize size;
  private final Width width;
  private final Width word;

  Arithmetic(X86Assembler asm, CellSize size) {
    this.asm = asm;
    this.size = size;
    width = Width.of(size.bytes());
    word = width.inRegister();
  }

  /** Whether a product with this factor takes one {@code lea} at most. */
  static boolean isOneAddress(long factor) {
    return factor == 1 || factor == 2 || factor == 3 || factor == 5 || factor == 9;
  }

  void multiply(Register result, Register source, long constant) {
    long factor = size.signed(constant);
    if (factor > 1 && isOneAddress(factor)) {
      asm.emit(LEA, word, result, Address.sum(source, source, (int) factor - 1));
    } else if (factor == -1) {
      copy(result, source);
      asm.emit(NEG, word, result);
    } else if (Long.bitCount(size.wrap(factor)) == 1) {
      copy(result, source);
      asm.emit(SHL, word, result, Long.numberOfTrailingZeros(factor));
    } else if (factor == 6 || factor == 10 || factor == 18) {
      asm.emit(LEA, word, result, Address.sum(source, source, (int) factor / 2 - 1));
      asm.emit(ADD, word, result, result);
    } else if (factor == (int) factor) {
      asm.multiply(word, result, source, (int) factor);
    } else {
      copy(result, source);
      asm.constant(RAX, factor);
      asm.emit(IMUL, word, result, RAX);
    }
  }

  /**
   * Divides by multiplying with the reciprocal, rounded up. With twice as many fractional bits as
   * the dividend has, its error never reaches the quotient.
   */
  void quotient(Register result, Register source, long divisor) {
    if (Long.bitCount(divisor) == 1) {
      asm.load(width, result, source);
      asm.emit(SHR, word, result, Long.numberOfTrailingZeros(divisor));
    } else if (width == QWORD) {
      wideQuotient(result, source, divisor);
    } else if (width == DWORD) {
      asm.load(DWORD, RDX, source);
      asm.constant(RAX, Long.divideUnsigned(-1, divisor) + 1);
      asm.emit(MUL, QWORD, RDX);
      copy(result, RDX);
    } else {
      asm.load(width, result, source);
      asm.multiply(QWORD, result, result, (int) ((1L << Integer.SIZE) / divisor + 1));
      asm.emit(SHR, QWORD, result, Integer.SIZE);
    }
  }

  /**
   * The reciprocal has 65 bits. Its top one is added to the product in halves, which cannot wrap.
   */
  private void wideQuotient(Register result, Register source, long divisor) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros(divisor);
    BigInteger unsigned = BigInteger.valueOf(divisor).mod(BigInteger.ONE.shiftLeft(Long.SIZE));
    asm.constant(RAX, BigInteger.ONE.shiftLeft(Long.SIZE + bits).divide(unsigned).longValue() + 1);
    asm.emit(MUL, QWORD, source);
    copy(RAX, source);
    asm.emit(SUB, QWORD, RAX, RDX);
    asm.emit(SHR, QWORD, RAX, 1);
    asm.address(result, Address.sum(RAX, RDX, 1));
    asm.emit(SHR, QWORD, result, bits - 1);
  }

  void remainder(Register result, Register source, long divisor) {
    if (Long.bitCount(divisor) == 1) {
      copy(result, source);
      asm.emit(AND, word, result, divisor - 1);
    } else {
      quotient(RDX, source, divisor);
      multiply(RDX, RDX, divisor);
      copy(result, source);
      asm.emit(SUB, word, result, RDX);
    }
  }

  /** Divides rax by a register, and leaves the quotient or the remainder in that register. */
  void divide(Register divisor, boolean remainder) {
    if (width != word) {
      asm.load(width, divisor, divisor);
    }
    asm.emit(XOR, DWORD, RDX, RDX);
    asm.emit(DIV, word, divisor);
    copy(divisor, remainder ? RDX : RAX);
  }

  private void copy(Register target, Register source) {
    if (target != source) {
      asm.load(word, target, source);
    }
  }
}
