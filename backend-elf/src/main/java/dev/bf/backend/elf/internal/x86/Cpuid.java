package dev.bf.backend.elf.internal.x86;

import static dev.bf.backend.elf.internal.code.Width.BYTE;
import static dev.bf.backend.elf.internal.code.Width.DWORD;
import static dev.bf.backend.elf.internal.x86.Instruction.AND;
import static dev.bf.backend.elf.internal.x86.Instruction.CMP;
import static dev.bf.backend.elf.internal.x86.Instruction.MOV;
import static dev.bf.backend.elf.internal.x86.X86Registers.RAX;
import static dev.bf.backend.elf.internal.x86.X86Registers.RBX;
import static dev.bf.backend.elf.internal.x86.X86Registers.RCX;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Condition;
import dev.bf.backend.elf.internal.code.Data;
import dev.bf.backend.elf.internal.code.Label;
import dev.bf.backend.elf.internal.code.Register;
import java.util.function.Consumer;

/** Finds out, when the program starts, whether it may use AVX2. */
final class Cpuid {
  private static final int OSXSAVE_AND_AVX = 1 << 27 | 1 << 28;
  private static final int XMM_AND_YMM_SAVED = 0b110;
  private static final int BMI1_AND_AVX2 = 1 << 3 | 1 << 5;
  private static final int HAS_LZCNT = 1 << 5;
  private static final int EXTENDED_FEATURES = 0x8000_0001;

  private final X86Assembler asm;
  private final Simd widest;
  private final Address hasAvx2;

  Cpuid(X86Assembler asm, Data data, Simd widest) {
    this.asm = asm;
    this.widest = widest;
    hasAvx2 = data.variable(1);
  }

  /**
   * Code that asks for AVX2, for the bit counts that come with it, and for the kernel's support.
   */
  void detect() {
    Label lacking = new Label();
    identify(0);
    asm.emit(CMP, DWORD, RAX, 7);
    asm.jumpIf(Condition.BELOW, lacking);
    identify(1);
    require(RCX, OSXSAVE_AND_AVX, lacking);
    asm.constant(RCX, 0);
    asm.emit(Bare.XGETBV);
    require(RAX, XMM_AND_YMM_SAVED, lacking);
    identify(7);
    require(RBX, BMI1_AND_AVX2, lacking);
    identify(EXTENDED_FEATURES);
    require(RCX, HAS_LZCNT, lacking);
    asm.emit(MOV, BYTE, hasAvx2, 1);
    asm.bind(lacking);
  }

  private void identify(int leaf) {
    asm.emit(MOV, DWORD, RAX, leaf);
    asm.constant(RCX, 0);
    asm.emit(Bare.CPUID);
  }

  private void require(Register register, int bits, Label lacking) {
    asm.emit(AND, DWORD, register, bits);
    asm.emit(CMP, DWORD, register, bits);
    asm.jumpIf(Condition.NOT_EQUAL, lacking);
  }

  /** Emits a routine for each instruction set, and a jump to the best that the processor has. */
  void dispatch(Consumer<Simd> routine) {
    if (widest == Simd.AVX2) {
      Label narrow = new Label();
      asm.emit(CMP, BYTE, hasAvx2, 0);
      asm.jumpIf(Condition.EQUAL, narrow);
      routine.accept(Simd.AVX2);
      asm.bind(narrow);
    }
    routine.accept(Simd.SSE2);
  }
}
