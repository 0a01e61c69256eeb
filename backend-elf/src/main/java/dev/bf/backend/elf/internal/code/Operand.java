package dev.bf.backend.elf.internal.code;

/** What an instruction can read. */
public interface Operand {}
