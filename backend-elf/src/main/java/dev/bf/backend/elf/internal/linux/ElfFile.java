package dev.bf.backend.elf.internal.linux;

import dev.bf.backend.elf.internal.code.Data;
import dev.bf.backend.elf.internal.code.Label;
import dev.bf.backend.elf.internal.code.MachineCode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/**
 * The layout of the executable: headers and constants (read-only), code (executable) and variables
 * (writable, and all but a few absent from the file). Section headers are there for debuggers and
 * profilers.
 */
final class ElfFile {
  /** Beyond 32 bits, so that no code can come to rely on an absolute address. */
  private static final long BASE = 1L << 32;

  private static final int CONSTANTS_OFFSET = 0x300;

  /** Rosetta for Linux refuses a segment with no bytes in the file, so the variables get a few. */
  private static final int DATA_SIZE = 8;

  private static final int DATA_OFFSET = CONSTANTS_OFFSET - DATA_SIZE;
  private static final long CONSTANTS = BASE + CONSTANTS_OFFSET;

  /** The largest size of page that a kernel may have. */
  private static final int PAGE = 1 << 16;

  private static final int CODE_ALIGNMENT = 64;
  private static final short HEADER_SIZE = 64;
  private static final short SEGMENT_SIZE = 56;
  private static final short SEGMENTS = 4;
  private static final short SECTION_SIZE = 64;
  private static final short SECTIONS = 6;
  private static final int SECTIONS_OFFSET = HEADER_SIZE + SEGMENTS * SEGMENT_SIZE;
  private static final int NAMES_OFFSET = SECTIONS_OFFSET + SECTIONS * SECTION_SIZE;
  private static final String NAMES = "\0.rodata\0.text\0.data\0.bss\0.shstrtab\0";

  private static final short ET_EXEC = 2;
  private static final int PT_LOAD = 1;
  private static final int PT_GNU_STACK = 0x6474E551;
  private static final int PF_X = 1;
  private static final int PF_W = 2;
  private static final int PF_R = 4;
  private static final int SHT_PROGBITS = 1;
  private static final int SHT_STRTAB = 3;
  private static final int SHT_NOBITS = 8;
  private static final int SHF_WRITE = 1;
  private static final int SHF_ALLOC = 2;
  private static final int SHF_EXECINSTR = 4;

  private final ByteBuffer headers =
      ByteBuffer.allocate(CONSTANTS_OFFSET).order(ByteOrder.LITTLE_ENDIAN);

  private ElfFile() {}

  static void write(short machine, MachineCode code, Label entry, Data data, OutputStream out)
      throws IOException {
    long codeSize = code.size();
    int constantsEnd = CONSTANTS_OFFSET + data.constants().size();
    int padding = -constantsEnd & (CODE_ALIGNMENT - 1);
    int codeOffset = constantsEnd + padding;
    // One page further on, so that the page it shares with the constants can be mapped twice.
    long codeAddress = BASE + PAGE + codeOffset;
    long dataAddress = ((codeAddress + codeSize + PAGE) & -PAGE) + DATA_OFFSET;
    long bss = dataAddress + DATA_SIZE;
    int variables = data.variableBytes();

    ElfFile file = new ElfFile();
    file.header(machine, codeAddress + entry.offset());
    file.segment(PT_LOAD, PF_R, 0, BASE, constantsEnd, constantsEnd);
    file.segment(PT_LOAD, PF_R | PF_X, codeOffset, codeAddress, codeSize, codeSize);
    file.segment(PT_LOAD, PF_R | PF_W, DATA_OFFSET, dataAddress, DATA_SIZE, DATA_SIZE + variables);
    file.segment(PT_GNU_STACK, PF_R | PF_W, 0, 0, 0, 0);
    file.headers.put(new byte[SECTION_SIZE]);
    file.section(
        ".rodata", SHT_PROGBITS, SHF_ALLOC, CONSTANTS, CONSTANTS_OFFSET, data.constants().size());
    file.section(
        ".text", SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR, codeAddress, codeOffset, codeSize);
    file.section(".data", SHT_PROGBITS, SHF_ALLOC | SHF_WRITE, dataAddress, DATA_OFFSET, DATA_SIZE);
    file.section(".bss", SHT_NOBITS, SHF_ALLOC | SHF_WRITE, bss, CONSTANTS_OFFSET, variables);
    file.section(".shstrtab", SHT_STRTAB, 0, 0, NAMES_OFFSET, NAMES.length());
    file.headers.put(NAMES.getBytes(StandardCharsets.US_ASCII));

    out.write(file.headers.array());
    data.constants().writeTo(out);
    out.write(new byte[padding]);
    code.writeTo(out, codeAddress, CONSTANTS, bss);
  }

  private void header(short machine, long entry) {
    // The magic number; 64 bits, little-endian, version 1.
    headers.put(new byte[] {0x7F, 'E', 'L', 'F', 2, 1, 1, 0}).putLong(0);
    headers.putShort(ET_EXEC).putShort(machine).putInt(1);
    headers.putLong(entry).putLong(HEADER_SIZE).putLong(SECTIONS_OFFSET).putInt(0);
    headers.putShort(HEADER_SIZE).putShort(SEGMENT_SIZE).putShort(SEGMENTS);
    headers.putShort(SECTION_SIZE).putShort(SECTIONS).putShort((short) (SECTIONS - 1));
  }

  private void segment(int type, int flags, long offset, long address, long stored, long size) {
    headers.putInt(type).putInt(flags).putLong(offset).putLong(address).putLong(address);
    headers.putLong(stored).putLong(size).putLong(PAGE);
  }

  private void section(String name, int type, long flags, long address, long offset, long size) {
    headers.putInt(NAMES.indexOf(name)).putInt(type).putLong(flags);
    headers.putLong(address).putLong(offset).putLong(size);
    headers.putInt(0).putInt(0).putLong(1).putLong(0);
  }
}
