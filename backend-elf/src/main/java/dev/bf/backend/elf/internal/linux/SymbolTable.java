package dev.bf.backend.elf.internal.linux;

import dev.bf.backend.elf.internal.code.CodeMap;
import dev.bf.backend.elf.internal.code.CodeMap.Part;
import dev.bf.backend.elf.internal.code.MachineCode;
import dev.bf.ir.Source;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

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
    Map<Integer, String> loops = nameLoops(source, parts);
    for (Part part : parts) {
      entries.number(names.size(), Integer.BYTES).bytes(LOCAL_FUNCTION, 0);
      entries.number(section, Short.BYTES);
      entries.number(address + part.offset(), Long.BYTES).number(part.size(), Long.BYTES);
      names.text(loops.getOrDefault(part.first().loop(), part.first().routine()));
    }
  }

  /** Columns are counted on from the loop before, since a whole program may be one line. */
  private static Map<Integer, String> nameLoops(Source source, List<Part> parts) {
    TreeSet<Integer> starts = new TreeSet<>();
    for (Part part : parts) {
      starts.add(part.first().loop());
    }
    starts.remove(CodeMap.NOWHERE);
    Map<Integer, String> loops = new HashMap<>();
    int before = 0;
    int column = 1;
    for (int start : starts) {
      int line = source.line(start);
      column =
          line == source.line(before)
              ? column + source.text().codePointCount(before, start)
              : source.position(start).column();
      loops.put(start, "loop_" + line + "_" + column);
      before = start;
    }
    return loops;
  }
}
