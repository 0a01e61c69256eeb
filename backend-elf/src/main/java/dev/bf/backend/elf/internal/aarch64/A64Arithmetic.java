package dev.bf.backend.elf.internal.aarch64;

import static dev.bf.backend.elf.internal.aarch64.A64Instruction.ADD;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.MADD;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.MSUB;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.ORR;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.ORR_LSR;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.SUB;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.UDIV;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.UMULH;
import static dev.bf.backend.elf.internal.aarch64.A64Registers.ACCUMULATOR;
import static dev.bf.backend.elf.internal.aarch64.A64Registers.SCRATCH;
import static dev.bf.backend.elf.internal.aarch64.A64Registers.ZERO;
import static dev.bf.backend.elf.internal.code.Width.DWORD;
import static dev.bf.backend.elf.internal.code.Width.QWORD;

import dev.bf.backend.elf.internal.code.Register;
import dev.bf.backend.elf.internal.code.Width;

/**
 * The cheapest sequences for products and quotients. They may use the accumulator and the scratch
 * register, and the result may be any of the sources.
 */
final class A64Arithmetic {
  private final A64Assembler asm;
  private final int bits;
  private final Width word;

  A64Arithmetic(A64Assembler asm, Width width) {
    this.asm = asm;
    bits = width.bytes() * Byte.SIZE;
    word = width.inRegister();
  }

  /** Clears the bits above a cell's, which nothing else relies on. */
  Register masked(Register register) {
    if (bits < Integer.SIZE) {
      asm.lowBits(register, register, bits);
    }
    return register;
  }

  /** Adds a multiple of a source, by a signed factor, to a base that may be the zero register. */
  void addMultiple(Register result, Register base, Register source, long factor) {
    long magnitude = Math.abs(factor);
    int shift = Long.numberOfTrailingZeros(magnitude);
    long odd = magnitude >>> shift;
    A64Instruction add = factor < 0 ? SUB : base == ZERO ? ORR : ADD;
    if (odd == 1) {
      asm.emit(add, word, result, base, source, shift);
    } else if (odd > 1 && Long.bitCount(odd - 1) == 1) {
      boolean whole = base == ZERO && factor == odd;
      Register multiple = whole ? result : ACCUMULATOR;
      asm.emit(ADD, word, multiple, source, source, Long.numberOfTrailingZeros(odd - 1));
      if (!whole) {
        asm.emit(add, word, result, base, multiple, shift);
      }
    } else {
      asm.constant(ACCUMULATOR, magnitude);
      asm.emit(factor < 0 ? MSUB : MADD, word, result, source, ACCUMULATOR, base.number());
    }
  }

  /**
   * Divides by multiplying with the reciprocal, rounded up. With twice as many fractional bits as
   * the dividend has, its error never reaches the quotient. Cells of 64 bits are simply divided.
   */
  void quotient(Register result, Register source, long divisor) {
    masked(source);
    if (Long.bitCount(divisor) == 1) {
      asm.emit(ORR_LSR, word, result, ZERO, source, Long.numberOfTrailingZeros(divisor));
    } else if (bits == Long.SIZE) {
      asm.constant(ACCUMULATOR, divisor);
      asm.emit(UDIV, QWORD, result, source, ACCUMULATOR);
    } else if (bits == Integer.SIZE) {
      asm.lowBits(source, source, bits);
      asm.constant(ACCUMULATOR, Long.divideUnsigned(-1, divisor) + 1);
      asm.emit(UMULH, QWORD, result, source, ACCUMULATOR);
    } else {
      Width product = bits == Byte.SIZE ? DWORD : QWORD;
      asm.constant(ACCUMULATOR, (1L << (2 * bits)) / divisor + 1);
      asm.emit(MADD, product, result, source, ACCUMULATOR, ZERO.number());
      asm.emit(ORR_LSR, product, result, ZERO, result, 2 * bits);
    }
    asm.holds(result, bits);
  }

  void remainder(Register result, Register source, long divisor) {
    if (divisor == 1) {
      asm.constant(result, 0);
    } else if (Long.bitCount(divisor) == 1) {
      asm.lowBits(result, source, Long.numberOfTrailingZeros(divisor));
    } else {
      quotient(SCRATCH, source, divisor);
      addMultiple(result, source, SCRATCH, -divisor);
      asm.holds(result, bits);
    }
  }

  void divide(Register result, Register source, Register divisor, boolean remainder) {
    asm.emit(UDIV, word, remainder ? ACCUMULATOR : result, masked(source), masked(divisor));
    if (remainder) {
      asm.emit(MSUB, word, result, ACCUMULATOR, divisor, source.number());
    }
    asm.holds(result, bits);
  }
}
