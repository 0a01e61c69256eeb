package dev.bf.backend.elf.internal.linux;

import static dev.bf.backend.elf.internal.linux.SectionTable.EXECINSTR;
import static dev.bf.backend.elf.internal.linux.SectionTable.NOBITS;
import static dev.bf.backend.elf.internal.linux.SectionTable.PROGBITS;
import static dev.bf.backend.elf.internal.linux.SectionTable.WRITE;

import dev.bf.backend.elf.internal.code.Data;
import dev.bf.backend.elf.internal.code.Label;
import dev.bf.backend.elf.internal.code.MachineCode;
import dev.bf.ir.Source;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The layout of the executable: headers and constants (read-only), code (executable) and variables
 * (writable, and all but a few absent from the file). A {@link SectionTable} follows.
 */
final class ElfFile {
  /** Beyond 32 bits, so that no code can come to rely on an absolute address. */
  private static final long BASE = 1L << 32;

  private static final int CONSTANTS_OFFSET = 0x140;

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

  private static final short ET_EXEC = 2;
  private static final int PT_LOAD = 1;
  private static final int PT_GNU_STACK = 0x6474E551;
  private static final int PF_X = 1;
  private static final int PF_W = 2;
  private static final int PF_R = 4;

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

    SectionTable sections = new SectionTable(codeOffset + codeSize);
    sections.addLoaded(
        ".rodata", PROGBITS, 0, CONSTANTS, CONSTANTS_OFFSET, data.constants().size());
    int text = sections.addLoaded(".text", PROGBITS, EXECINSTR, codeAddress, codeOffset, codeSize);
    sections.addLoaded(".data", PROGBITS, WRITE, dataAddress, DATA_OFFSET, DATA_SIZE);
    sections.addLoaded(".bss", NOBITS, WRITE, bss, CONSTANTS_OFFSET, variables);
    Source source = code.map.source();
    if (source != null) {
      sections.addDebugInfo(source, code, codeAddress, text);
    }
    long sectionsOffset = sections.close();

    ElfFile file = new ElfFile();
    file.header(machine, codeAddress + entry.offset(), sectionsOffset, (short) sections.count());
    file.segment(PT_LOAD, PF_R, 0, BASE, constantsEnd, constantsEnd);
    file.segment(PT_LOAD, PF_R | PF_X, codeOffset, codeAddress, codeSize, codeSize);
    file.segment(PT_LOAD, PF_R | PF_W, DATA_OFFSET, dataAddress, DATA_SIZE, DATA_SIZE + variables);
    file.segment(PT_GNU_STACK, PF_R | PF_W, 0, 0, 0, 0);

    out.write(file.headers.array());
    data.constants().writeTo(out);
    out.write(new byte[padding]);
    code.writeTo(out, codeAddress, CONSTANTS, bss);
    sections.writeTo(out);
  }

  private void header(short machine, long entry, long sectionsOffset, short sections) {
    // The magic number; 64 bits, little-endian, version 1.
    headers.put(new byte[] {0x7F, 'E', 'L', 'F', 2, 1, 1, 0}).putLong(0);
    headers.putShort(ET_EXEC).putShort(machine).putInt(1);
    headers.putLong(entry).putLong(HEADER_SIZE).putLong(sectionsOffset).putInt(0);
    headers.putShort(HEADER_SIZE).putShort(SEGMENT_SIZE).putShort(SEGMENTS);
    headers.putShort(SectionTable.ENTRY_SIZE).putShort(sections).putShort((short) (sections - 1));
  }

  private void segment(int type, int flags, long offset, long address, long stored, long size) {
    headers.putInt(type).putInt(flags).putLong(offset).putLong(address).putLong(address);
    headers.putLong(stored).putLong(size).putLong(PAGE);
  }
}
