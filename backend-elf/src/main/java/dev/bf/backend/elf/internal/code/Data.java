package dev.bf.backend.elf.internal.code;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The program's constants and variables, which code knows only as symbols. */
public final class Data {
  private final ByteArrayOutputStream constants = new ByteArrayOutputStream();
  private final Map<String, Integer> offsets = new HashMap<>();
  private int variableBytes;

  /** Read-only bytes, one for each character. Equal strings are stored once. */
  public Address constant(String bytes, int alignment) {
    Integer offset = offsets.get(bytes);
    if (offset == null || offset % alignment != 0) {
      constants.write(new byte[alignment], 0, -constants.size() & (alignment - 1));
      offset = constants.size();
      constants.write(bytes.getBytes(StandardCharsets.ISO_8859_1), 0, bytes.length());
      offsets.put(bytes, offset);
    }
    return new Address(null, null, 1, offset, Address.Section.CONSTANTS);
  }

  /** A read-only number of 64 bits. */
  public Address constant(long value) {
    return constant(littleEndian(value, Long.BYTES), Long.BYTES);
  }

  /** A read-only vector of cells, aligned to its size. */
  public Address vector(List<Long> cells, Width cell) {
    StringBuilder bytes = new StringBuilder();
    for (long value : cells) {
      bytes.append(littleEndian(value, cell.bytes()));
    }
    return constant(bytes.toString(), bytes.length());
  }

  /**
   * A vector of so many bytes with a value in each cell that a stride visits, and zeros between. A
   * negative stride starts from the last cell.
   */
  public Address lanes(long value, int stride, Width cell, int bytes) {
    int count = bytes / cell.bytes();
    List<Long> cells = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      cells.add((stride > 0 ? index : count - 1 - index) % stride == 0 ? value : 0);
    }
    return vector(cells, cell);
  }

  public static String littleEndian(long value, int count) {
    StringBuilder bytes = new StringBuilder();
    for (int i = 0; i < count; i++) {
      bytes.append((char) (value >> (i * Byte.SIZE) & 0xFF));
    }
    return bytes.toString();
  }

  /** New writable bytes, zero at the start. */
  public Address variable(int bytes) {
    int offset =
        variableBytes + (-variableBytes & (Math.min(Integer.highestOneBit(bytes), 64) - 1));
    variableBytes = offset + bytes;
    return new Address(null, null, 1, offset, Address.Section.VARIABLES);
  }

  public ByteArrayOutputStream constants() {
    return constants;
  }

  public int variableBytes() {
    return variableBytes;
  }
}
