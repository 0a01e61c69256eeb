package dev.bf.backend.elf.internal.linux;

import dev.bf.backend.elf.internal.code.CodeMap;
import dev.bf.backend.elf.internal.code.CodeMap.Part;
import dev.bf.backend.elf.internal.code.MachineCode;
import dev.bf.ir.Source;
import java.util.List;

/**
 * A symbol for each part of the code. Profilers want none to overlap, so a loop that inner loops
 * cut into pieces has a symbol of its name for each piece.
 */
final class SymbolTable {
  static final int ENTRY_SIZE = 24;

  private static final int LOCAL_FUNCTION = 2;

  final SectionBytes entries = new SectionBytes().bytes(new int[ENTRY_SIZE]);
  final SectionBytes names = new SectionBytes().text("");

  /** For code that is loaded at an address, as the section with an index. */
  SymbolTable(Source source, MachineCode code, long address, int section) {
    List<Part> parts = code.map.parts(stretch -> List.of(stretch.routine(), stretch.loop()));
    for (Part part : parts) {
      entries.number(names.size(), Integer.BYTES).bytes(LOCAL_FUNCTION, 0);
      entries.number(section, Short.BYTES);
      entries.number(address + part.offset(), Long.BYTES).number(part.size(), Long.BYTES);
      names.text(name(source, part.first()));
    }
  }

  private static String name(Source source, CodeMap.Stretch stretch) {
    if (stretch.loop() == CodeMap.NOWHERE) {
      return stretch.routine();
    }
    Source.Position start = source.position(stretch.loop());
    return "loop_" + start.line() + "_" + start.column();
  }
}
