package dev.bf.backend.elf.internal.linux;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;

/** The contents of a section as they grow, with ELF's and DWARF's spellings of values. */
final class SectionBytes extends ByteArrayOutputStream {
  /** One byte for each value. */
  SectionBytes bytes(int... values) {
    for (int value : values) {
      write(value);
    }
    return this;
  }

  /** A little-endian number of so many bytes. */
  SectionBytes number(long value, int size) {
    for (int i = 0; i < size; i++) {
      write((int) (value >> (i * Byte.SIZE)));
    }
    return this;
  }

  /** A signed LEB128 number, which reads as an unsigned one too unless it is negative. */
  SectionBytes leb128(int value) {
    int rest = value;
    for (; rest < -64 || rest > 63; rest >>= 7) {
      write(rest | 0x80);
    }
    return bytes(rest & 0x7F);
  }

  /** UTF-8 that ends with a zero. */
  SectionBytes text(String text) {
    byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
    write(encoded, 0, encoded.length);
    return bytes(0);
  }

  /** Other bytes, after their length in 32 bits. */
  SectionBytes counted(SectionBytes other) {
    number(other.count, Integer.BYTES);
    write(other.buf, 0, other.count);
    return this;
  }
}
