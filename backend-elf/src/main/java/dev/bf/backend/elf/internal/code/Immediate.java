package dev.bf.backend.elf.internal.code;

/** A number as an operand. */
public record Immediate(long value) implements Operand {
  public static Immediate number(long value) {
    return new Immediate(value);
  }
}
