package dev.bf.backend.elf.internal.windows;

import dev.bf.backend.elf.internal.code.Data;
import dev.bf.backend.elf.internal.code.Label;
import dev.bf.backend.elf.internal.code.MachineCode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/**
 * The layout of a PE32+ console program: headers, code, imports and constants (read-only),
 * variables (absent from the file) and relocations. Addresses count from the start of the image.
 */
final class PeFile {
  /** Beyond 32 bits, or Windows would choose among fewer addresses. */
  private static final long PREFERRED_BASE = 0x1_4000_0000L;

  private static final int PAGE = 4096;
  private static final int BLOCK = 512;
  private static final int HEADERS_SIZE = 2 * BLOCK;
  private static final int DOS_HEADER_SIZE = 64;
  private static final short OPTIONAL_HEADER_SIZE = 240;
  private static final short SECTIONS = 4;
  private static final int STACK_SIZE = 8 << 20;
  private static final int HEAP_SIZE = 1 << 20;

  /** One block that changes nothing: no code holds an address, but this shows that it may move. */
  private static final int RELOCATIONS_SIZE = 12;

  private static final short AMD64 = (short) 0x8664;
  private static final short EXECUTABLE_AND_LARGE_ADDRESS_AWARE = 0x22;
  private static final short PE32_PLUS = 0x20B;
  private static final int WINDOWS_VERSION = 6;
  private static final short CONSOLE = 3;
  private static final int HIGH_ENTROPY_VA = 0x20;
  private static final int DYNAMIC_BASE = 0x40;
  private static final int NX_COMPAT = 0x100;
  private static final int TERMINAL_SERVER_AWARE = 0x8000;

  private static final int DIRECTORIES = 16;
  private static final int IMPORT_DIRECTORY = 1;
  private static final int RELOCATION_DIRECTORY = 5;
  private static final int SLOT_DIRECTORY = 12;

  private static final int CODE = 0x20;
  private static final int INITIALIZED = 0x40;
  private static final int UNINITIALIZED = 0x80;
  private static final int DISCARDABLE = 1 << 25;
  private static final int EXECUTE = 1 << 29;
  private static final int READ = 1 << 30;
  private static final int WRITE = 1 << 31;

  private record Section(String name, int flags, int address, int size, int offset) {
    int stored() {
      return (flags & UNINITIALIZED) == 0 ? roundUp(size, BLOCK) : 0;
    }

    int end() {
      return roundUp(address + size, PAGE);
    }

    Section next(String name, int flags, int size) {
      return new Section(name, flags, end(), size, offset + stored());
    }
  }

  private final ByteBuffer headers =
      ByteBuffer.allocate(HEADERS_SIZE).order(ByteOrder.LITTLE_ENDIAN);
  private final Section text;
  private final Section constants;
  private final Section variables;
  private final Section relocations;

  private PeFile(MachineCode code, Data data) {
    text = new Section(".text", CODE | READ | EXECUTE, PAGE, (int) code.size(), HEADERS_SIZE);
    constants = text.next(".rdata", INITIALIZED | READ, ImportTable.SIZE + data.constants().size());
    variables = constants.next(".bss", UNINITIALIZED | READ | WRITE, data.variableBytes());
    relocations = variables.next(".reloc", INITIALIZED | READ | DISCARDABLE, RELOCATIONS_SIZE);
  }

  static void write(MachineCode code, Label entry, Data data, OutputStream out) throws IOException {
    new PeFile(code, data).writeTo(out, code, entry, data);
  }

  private void writeTo(OutputStream out, MachineCode code, Label entry, Data data)
      throws IOException {
    fileHeader();
    optionalHeader(text.address + entry.offset());
    section(text);
    section(constants);
    section(variables);
    section(relocations);
    out.write(headers.array());
    code.writeTo(out, text.address, constants.address + ImportTable.SIZE, variables.address);
    out.write(new byte[text.stored() - text.size]);
    out.write(ImportTable.at(constants.address));
    data.constants().writeTo(out);
    out.write(new byte[constants.stored() - constants.size]);
    ByteBuffer block = ByteBuffer.allocate(BLOCK).order(ByteOrder.LITTLE_ENDIAN);
    out.write(block.putInt(text.address).putInt(RELOCATIONS_SIZE).array());
  }

  private void fileHeader() {
    putText("MZ", DOS_HEADER_SIZE - Integer.BYTES);
    headers.putInt(DOS_HEADER_SIZE);
    putText("PE", Integer.BYTES);
    // No time, so that the same source gives the same bytes, and no symbols.
    headers.putShort(AMD64).putShort(SECTIONS).putInt(0).putInt(0).putInt(0);
    headers.putShort(OPTIONAL_HEADER_SIZE).putShort(EXECUTABLE_AND_LARGE_ADDRESS_AWARE);
  }

  private void optionalHeader(int entry) {
    headers.putShort(PE32_PLUS).putShort((short) 0).putInt(text.stored());
    headers.putInt(constants.stored() + relocations.stored());
    headers.putInt(roundUp(variables.size, BLOCK)).putInt(entry).putInt(text.address);
    headers.putLong(PREFERRED_BASE).putInt(PAGE).putInt(BLOCK);
    headers.putInt(WINDOWS_VERSION).putInt(0).putInt(WINDOWS_VERSION).putInt(0);
    headers.putInt(relocations.end()).putInt(HEADERS_SIZE).putInt(0).putShort(CONSOLE);
    headers.putShort((short) (HIGH_ENTROPY_VA | DYNAMIC_BASE | NX_COMPAT | TERMINAL_SERVER_AWARE));
    headers.putLong(STACK_SIZE).putLong(PAGE).putLong(HEAP_SIZE).putLong(PAGE);
    headers.putInt(0).putInt(DIRECTORIES);
    for (int index = 0; index < DIRECTORIES; index++) {
      switch (index) {
        case IMPORT_DIRECTORY ->
            directory(constants.address + ImportTable.LIBRARIES_OFFSET, ImportTable.LIBRARIES_SIZE);
        case RELOCATION_DIRECTORY -> directory(relocations.address, relocations.size);
        case SLOT_DIRECTORY -> directory(constants.address, ImportTable.SLOTS_SIZE);
        default -> directory(0, 0);
      }
    }
  }

  private void directory(int address, int size) {
    headers.putInt(address).putInt(size);
  }

  private void section(Section section) {
    putText(section.name, Long.BYTES);
    headers.putInt(section.size).putInt(section.address);
    headers.putInt(section.stored()).putInt(section.stored() == 0 ? 0 : section.offset);
    headers.putInt(0).putInt(0).putInt(0).putInt(section.flags);
  }

  private void putText(String letters, int size) {
    headers.put(letters.getBytes(StandardCharsets.US_ASCII)).put(new byte[size - letters.length()]);
  }

  private static int roundUp(int size, int unit) {
    return (size + unit - 1) & -unit;
  }
}
