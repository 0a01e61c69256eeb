package dev.bf.backend.elf.internal.code;

import org.jspecify.annotations.Nullable;

/** {@code base + index * scale + displacement}, or a symbol: a displacement into a section. */
public record Address(
    @Nullable Register base,
    @Nullable Register index,
    int scale,
    int displacement,
    @Nullable Section section)
    implements Operand {
  /** A part of the executable that the file's layout places. */
  public enum Section {
    CONSTANTS,
    VARIABLES
  }

  public static Address at(Register base, int displacement) {
    return new Address(base, null, 1, displacement, null);
  }

  public static Address sum(Register base, Register index, int scale) {
    return new Address(base, index, scale, 0, null);
  }

  public Address plus(int bytes) {
    return new Address(base, index, scale, displacement + bytes, section);
  }
}
