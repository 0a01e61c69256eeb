package dev.bf.backend.elf.internal.windows;

import dev.bf.backend.elf.internal.code.Address;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/**
 * What the loader needs to link {@link Kernel32}, just before the constants: the slots that it
 * fills, a copy that it leaves, the list of libraries, and the names.
 */
final class ImportTable {
  /** A multiple of any constant's alignment. */
  static final int SIZE = 640;

  /** Each list ends with an entry of zeros. */
  static final int SLOTS_SIZE = (Kernel32.values().length + 1) * Long.BYTES;

  static final int LIBRARIES_OFFSET = 2 * SLOTS_SIZE;
  static final int LIBRARIES_SIZE = 2 * 5 * Integer.BYTES;

  private ImportTable() {}

  /** Where the loader puts a function's address. */
  static Address slot(Kernel32 function) {
    int displacement = function.ordinal() * Long.BYTES - SIZE;
    return new Address(null, null, 1, displacement, Address.Section.CONSTANTS);
  }

  /** The table, for a place this far into the loaded image. */
  static byte[] at(int address) {
    ByteBuffer table = ByteBuffer.allocate(SIZE).order(ByteOrder.LITTLE_ENDIAN);
    table.put(new byte[LIBRARIES_OFFSET]);
    table.putInt(address + SLOTS_SIZE).putInt(0).putInt(0);
    table.putInt(address + LIBRARIES_OFFSET + LIBRARIES_SIZE).putInt(address);
    table.put(new byte[LIBRARIES_SIZE / 2]);
    putName(table, "KERNEL32.dll");
    for (Kernel32 function : Kernel32.values()) {
      int slot = function.ordinal() * Long.BYTES;
      table.putInt(slot, address + table.position());
      table.putInt(SLOTS_SIZE + slot, address + table.position());
      // No hint of where the library has it.
      table.putShort((short) 0);
      putName(table, function.symbol);
    }
    return table.array();
  }

  private static void putName(ByteBuffer table, String name) {
    table.put(name.getBytes(StandardCharsets.US_ASCII)).put(new byte[2 - name.length() % 2]);
  }
}
