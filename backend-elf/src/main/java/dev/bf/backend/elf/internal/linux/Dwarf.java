package dev.bf.backend.elf.internal.linux;

import dev.bf.backend.elf.internal.code.CodeMap;
import dev.bf.backend.elf.internal.code.MachineCode;
import dev.bf.ir.Source;

/** The sections of DWARF 4 for one unit with routines and a table of lines. */
final class Dwarf {
  private static final int VERSION = 4;
  private static final int TAG_COMPILE_UNIT = 0x11;
  private static final int TAG_SUBPROGRAM = 0x2E;
  private static final int AT_NAME = 0x03;
  private static final int AT_STMT_LIST = 0x10;
  private static final int AT_LOW_PC = 0x11;
  private static final int AT_HIGH_PC = 0x12;
  private static final int FORM_ADDR = 0x01;
  private static final int FORM_DATA8 = 0x07;
  private static final int FORM_STRING = 0x08;
  private static final int FORM_SEC_OFFSET = 0x17;
  private static final int LNS_COPY = 1;
  private static final int LNS_ADVANCE_PC = 2;
  private static final int LNS_ADVANCE_LINE = 3;
  private static final int LNE_END_SEQUENCE = 1;
  private static final int LNE_SET_ADDRESS = 2;

  /** How many operands each standard opcode has. */
  private static final int[] OPERANDS = {0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1};

  private final Source source;
  private final MachineCode code;
  private final long address;
  private final String fileName;

  /** For code that is loaded at an address. */
  Dwarf(Source source, MachineCode code, long address) {
    this.source = source;
    this.code = code;
    this.address = address;
    // A zero ends a name, and an empty name ends the list of them.
    fileName = source.name().isEmpty() ? "?" : source.name().replace('\0', '?');
  }

  /** The shapes of the unit, which has children, and of a routine. */
  SectionBytes abbreviations() {
    return new SectionBytes()
        .bytes(1, TAG_COMPILE_UNIT, 1)
        .bytes(AT_NAME, FORM_STRING, AT_STMT_LIST, FORM_SEC_OFFSET)
        .bytes(AT_LOW_PC, FORM_ADDR, AT_HIGH_PC, FORM_DATA8)
        .bytes(0, 0)
        .bytes(2, TAG_SUBPROGRAM, 0)
        .bytes(AT_NAME, FORM_STRING, AT_LOW_PC, FORM_ADDR, AT_HIGH_PC, FORM_DATA8)
        .bytes(0, 0, 0);
  }

  SectionBytes info() {
    SectionBytes unit = new SectionBytes();
    unit.number(VERSION, Short.BYTES).number(0, Integer.BYTES).bytes(Long.BYTES);
    unit.bytes(1).text(fileName).number(0, Integer.BYTES);
    unit.number(address, Long.BYTES).number(code.size(), Long.BYTES);
    // Without these gdb would take each loop's symbol for a frame, and lose its way in a step.
    for (CodeMap.Part part : code.map.parts(CodeMap.Stretch::routine)) {
      unit.bytes(2).text(part.first().routine());
      unit.number(address + part.offset(), Long.BYTES).number(part.size(), Long.BYTES);
    }
    return new SectionBytes().counted(unit.bytes(0));
  }

  /** The range of the unit, by which perf and addr2line find it. */
  SectionBytes ranges() {
    SectionBytes unit = new SectionBytes();
    unit.number(2, Short.BYTES).number(0, Integer.BYTES).bytes(Long.BYTES, 0, 0, 0, 0, 0);
    unit.number(address, Long.BYTES).number(code.size(), Long.BYTES);
    return new SectionBytes().counted(unit.number(0, Long.BYTES).number(0, Long.BYTES));
  }

  SectionBytes lines() {
    // Addresses count bytes, and each row is a statement. No special opcode is used.
    SectionBytes header = new SectionBytes().bytes(1, 1, 1, 0, 1, OPERANDS.length + 1);
    // No folders, and one file of unknown time and size.
    header.bytes(OPERANDS).bytes(0).text(fileName).bytes(0, 0, 0, 0);
    SectionBytes unit = new SectionBytes().number(VERSION, Short.BYTES).counted(header);
    addRows(unit);
    return new SectionBytes().counted(unit);
  }

  /** A sequence of rows ends at code that has no line, as the start-up code after all else has. */
  private void addRows(SectionBytes out) {
    int line = 0;
    int offset = 0;
    for (CodeMap.Part part : code.map.parts(this::lineOf)) {
      int next = lineOf(part.first());
      int start = part.offset();
      if (next == 0 && line == 0) {
        continue;
      }
      if (line == 0) {
        out.bytes(0, 1 + Long.BYTES, LNE_SET_ADDRESS).number(address + start, Long.BYTES);
      } else {
        out.bytes(LNS_ADVANCE_PC).leb128(start - offset);
      }
      if (next == 0) {
        out.bytes(0, 1, LNE_END_SEQUENCE);
      } else {
        out.bytes(LNS_ADVANCE_LINE).leb128(next - Math.max(line, 1)).bytes(LNS_COPY);
      }
      line = next;
      offset = start;
    }
  }

  private int lineOf(CodeMap.Stretch stretch) {
    return stretch.index() == CodeMap.NOWHERE ? 0 : source.line(stretch.index());
  }
}
