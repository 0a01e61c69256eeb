package dev.bf.backend.elf.internal.x86;

import dev.bf.backend.elf.internal.code.Operand;

/** A vector register: xmm or ymm, as the {@link Simd} in use has it. */
record Vector(int number) implements Operand {}
