package dev.bf.backend.elf.internal;

import static dev.bf.backend.elf.internal.x86.Instruction.ADD;
import static dev.bf.backend.elf.internal.x86.Instruction.AND;
import static dev.bf.backend.elf.internal.x86.Instruction.DIV;
import static dev.bf.backend.elf.internal.x86.Instruction.LEA;
import static dev.bf.backend.elf.internal.x86.Instruction.MUL;
import static dev.bf.backend.elf.internal.x86.Instruction.NEG;
import static dev.bf.backend.elf.internal.x86.Instruction.SHL;
import static dev.bf.backend.elf.internal.x86.Instruction.SHR;
import static dev.bf.backend.elf.internal.x86.Instruction.SUB;
import static dev.bf.backend.elf.internal.x86.Instruction.XOR;
import static dev.bf.backend.elf.internal.x86.Register.RAX;
import static dev.bf.backend.elf.internal.x86.Register.RDX;
import static dev.bf.backend.elf.internal.x86.Width.DWORD;
import static dev.bf.backend.elf.internal.x86.Width.QWORD;

import dev.bf.backend.elf.internal.x86.Assembler;
import dev.bf.backend.elf.internal.x86.Memory;
import dev.bf.backend.elf.internal.x86.Register;
import dev.bf.backend.elf.internal.x86.Width;
import dev.bf.ir.CellSize;

/** The cheapest sequences for products and quotients. They may use rax and rdx. */
final class Arithmetic {
  private final Assembler asm;
  private final CellSize size;
  private final Width width;

  Arithmetic(Assembler asm, CellSize size) {
    this.asm = asm;
    this.size = size;
    width = Width.of(size.bytes());
  }

  /** Whether a product with this factor takes one {@code lea} at most. */
  static boolean isOneAddress(int factor) {
    return factor == 1 || factor == 2 || factor == 3 || factor == 5 || factor == 9;
  }

  void multiply(Register result, Register source, int constant) {
    int factor = (int) size.signed(constant);
    if (factor > 1 && isOneAddress(factor)) {
      asm.emit(LEA, DWORD, result, Memory.sum(source, source, factor - 1));
    } else if (factor == -1) {
      copy(result, source);
      asm.emit(NEG, DWORD, result);
    } else if (Long.bitCount(size.wrap(factor)) == 1) {
      copy(result, source);
      asm.emit(SHL, DWORD, result, Integer.numberOfTrailingZeros(factor));
    } else if (factor == 6 || factor == 10 || factor == 18) {
      asm.emit(LEA, DWORD, result, Memory.sum(source, source, factor / 2 - 1));
      asm.emit(ADD, DWORD, result, result);
    } else {
      asm.multiply(DWORD, result, source, factor);
    }
  }

  /**
   * Divides by multiplying with the reciprocal, rounded up. With twice as many fractional bits as
   * the dividend has, its error never reaches the quotient.
   */
  void quotient(Register result, Register source, int divisor) {
    long unsigned = Integer.toUnsignedLong(divisor);
    if (divisor == 0) {
      // Only in code that never runs, where a walk has carried a zero in.
      return;
    } else if (Integer.bitCount(divisor) == 1) {
      asm.load(width, result, source);
      asm.emit(SHR, DWORD, result, Integer.numberOfTrailingZeros(divisor));
    } else if (width == DWORD) {
      asm.load(DWORD, RDX, source);
      asm.constant(RAX, Long.divideUnsigned(-1, unsigned) + 1);
      asm.emit(MUL, QWORD, RDX);
      copy(result, RDX);
    } else {
      asm.load(width, result, source);
      asm.multiply(QWORD, result, result, (int) ((1L << Integer.SIZE) / unsigned + 1));
      asm.emit(SHR, QWORD, result, Integer.SIZE);
    }
  }

  void remainder(Register result, Register source, int divisor) {
    if (Integer.bitCount(divisor) == 1) {
      copy(result, source);
      asm.emit(AND, DWORD, result, divisor - 1);
    } else {
      quotient(RDX, source, divisor);
      multiply(RDX, RDX, divisor);
      copy(result, source);
      asm.emit(SUB, DWORD, result, RDX);
    }
  }

  /** Divides eax by a register, and leaves the quotient or the remainder in that register. */
  void divide(Register divisor, boolean remainder) {
    if (width != DWORD) {
      asm.load(width, divisor, divisor);
    }
    asm.emit(XOR, DWORD, RDX, RDX);
    asm.emit(DIV, DWORD, divisor);
    copy(divisor, remainder ? RDX : RAX);
  }

  private void copy(Register target, Register source) {
    if (target != source) {
      asm.load(DWORD, target, source);
    }
  }
}
