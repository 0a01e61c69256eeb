package dev.bf.backend.elf.internal.linux;

import dev.bf.backend.elf.internal.code.MachineCode;
import dev.bf.ir.Source;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * The end of the file, which only debuggers and profilers read: the sections that are not loaded,
 * and then the headers of all sections.
 */
final class SectionTable {
  static final short ENTRY_SIZE = 64;
  static final int PROGBITS = 1;
  static final int NOBITS = 8;
  static final int WRITE = 1;
  static final int EXECINSTR = 4;

  private static final int SYMTAB = 2;
  private static final int STRTAB = 3;
  private static final int ALLOC = 2;

  private final SectionBytes entries = new SectionBytes().bytes(new int[ENTRY_SIZE]);
  private final SectionBytes names = new SectionBytes().text("");
  private final List<SectionBytes> contents = new ArrayList<>();
  private long end;

  /** For a file whose loaded part has this size. */
  SectionTable(long start) {
    end = start;
    append(new SectionBytes());
  }

  /** Adds a section that is loaded, and returns its index. */
  int addLoaded(String name, int type, int flags, long address, long offset, long size) {
    begin(name, type, ALLOC | flags, address, offset);
    finish(size, 0, 0, 0);
    return count() - 1;
  }

  /** Adds symbols and lines for code that is loaded at an address, as the section with an index. */
  void addDebugInfo(Source source, MachineCode code, long address, int section) {
    SymbolTable symbols = new SymbolTable(source, code, address, section);
    int size = symbols.entries.size();
    begin(".symtab", SYMTAB, 0, 0, append(symbols.entries));
    // Its names are in the next section, and all of its symbols are local.
    finish(size, count() + 1, size / SymbolTable.ENTRY_SIZE, SymbolTable.ENTRY_SIZE);
    add(".strtab", STRTAB, symbols.names);
    Dwarf dwarf = new Dwarf(source, code, address);
    add(".debug_abbrev", PROGBITS, dwarf.abbreviations());
    add(".debug_info", PROGBITS, dwarf.info());
    add(".debug_aranges", PROGBITS, dwarf.ranges());
    add(".debug_line", PROGBITS, dwarf.lines());
  }

  /** Adds the sections' names as the last of them, and returns where the headers lie. */
  long close() {
    begin(".shstrtab", STRTAB, 0, 0, end);
    finish(names.size(), 0, 0, 0);
    append(names);
    return append(entries);
  }

  int count() {
    return entries.size() / ENTRY_SIZE;
  }

  void writeTo(OutputStream out) throws IOException {
    for (SectionBytes bytes : contents) {
      bytes.writeTo(out);
    }
  }

  private void add(String name, int type, SectionBytes bytes) {
    begin(name, type, 0, 0, append(bytes));
    finish(bytes.size(), 0, 0, 0);
  }

  /** Returns where the bytes lie. What follows them is aligned. */
  private long append(SectionBytes bytes) {
    long offset = end;
    end += bytes.size();
    int padding = (int) -end & (Long.BYTES - 1);
    end += padding;
    contents.add(bytes);
    contents.add(new SectionBytes().number(0, padding));
    return offset;
  }

  private void begin(String name, int type, int flags, long address, long offset) {
    entries.number(names.size(), Integer.BYTES).number(type, Integer.BYTES);
    entries.number(flags, Long.BYTES).number(address, Long.BYTES).number(offset, Long.BYTES);
    names.text(name);
  }

  private void finish(long size, int link, int info, int entrySize) {
    entries.number(size, Long.BYTES).number(link, Integer.BYTES).number(info, Integer.BYTES);
    entries.number(1, Long.BYTES).number(entrySize, Long.BYTES);
  }
}
