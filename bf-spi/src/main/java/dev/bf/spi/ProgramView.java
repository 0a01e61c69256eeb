package dev.bf.spi;

import dev.bf.ir.CellSize;
import dev.bf.ir.Eof;
import dev.bf.ir.Failure;
import dev.bf.ir.Machine;
import dev.bf.ir.Program;
import dev.bf.ir.Statement;
import dev.bf.ir.TapeKind;
import dev.bf.lower.TapeLayout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** What every template knows of the program as a whole. */
final class ProgramView {
  private final Map<String, Object> values = new HashMap<>();
  private final Map<String, Statement.Scan> scans = new TreeMap<>();
  private final Map<Integer, Map<String, Integer>> marks = new TreeMap<>();

  private ProgramView() {}

  /**
   * The values for a program.
   *
   * @param scanValues a backend's own values for each kind of scan
   */
  public static Map<String, Object> of(
      Program program, String sourceName, Function<Search, Map<String, ?>> scanValues) {
    ProgramView view = new ProgramView();
    // What is left cannot end a comment, continue it or start an escape in any language.
    view.values.put("sourceName", sourceName.replaceAll("[^A-Za-z0-9 ._-]", "_"));
    view.addMachine(program.machine());
    view.addLayout(TapeLayout.of(program));
    for (String flag : List.of("reads", "writes", "prints", "hangs", "checks", "peeks")) {
      view.values.put(flag, false);
    }
    program.forEachStatement(view::note);

    List<Map<String, Object>> scans = new ArrayList<>();
    for (Statement.Scan scan : view.scans.values()) {
      Map<String, Object> values = describe(scan, program.machine().cellSize());
      values.putAll(scanValues.apply(Search.of(scan)));
      scans.add(values);
    }
    view.values.put("scans", scans);
    view.values.put("hasScans", !scans.isEmpty());
    view.values.put("marks", List.copyOf(view.marks.values()));
    return view.values;
  }

  /** The values that all scans of one kind share, whatever their offsets. */
  static Map<String, Object> describe(Statement.Scan scan, CellSize size) {
    Map<String, Object> values = new HashMap<>(ExpressionView.direction("stride", scan.stride()));
    values.put("name", name(scan));
    values.put("until", Long.toUnsignedString(scan.until()));
    values.put("signedUntil", size.signed(scan.until()));
    values.put("adds", scan.add() != 0);
    values.put("add", Long.toUnsignedString(scan.add()));
    values.put("amount", size.signed(scan.add()));
    values.put("unbounded", !TapeLayout.stopsInMargin(scan));
    values.put(
        "rest",
        IntStream.range(1, scan.run())
            .mapToObj(index -> ExpressionView.direction("offset", index * scan.stride()))
            .toList());
    return values;
  }

  private static String name(Statement.Scan scan) {
    return (scan.stride() > 0 ? "Right" : "Left")
        + Math.abs(scan.stride())
        + (scan.until() == 0 ? "" : "Until" + Long.toUnsignedString(scan.until()))
        + (scan.add() == 0 ? "" : "Adding" + Long.toUnsignedString(scan.add()))
        + (scan.run() == 1 ? "" : "Run" + scan.run());
  }

  private void addMachine(Machine machine) {
    for (CellSize size : CellSize.values()) {
      values.put("bits" + size.bits(), size == machine.cellSize());
    }
    values.put("bits", machine.cellSize().bits());
    values.put("mask", Long.toUnsignedString(machine.cellSize().mask()));
    values.put("eofUnchanged", machine.eof() == Eof.UNCHANGED);
    values.put("eofZero", machine.eof() == Eof.ZERO);
    values.put("eofMinusOne", machine.eof() == Eof.MINUS_ONE);
    values.put("tapeSize", machine.extent());
    values.put("hasEdges", machine.tape() != TapeKind.ENDLESS);
    values.put("tapeExhausted", Failure.tapeExhausted(machine).message());
    values.put("noMemory", Failure.NO_MEMORY.message());
    values.put("cannotRead", Failure.CANNOT_READ.message());
    values.put("cannotWrite", Failure.CANNOT_WRITE.message());
  }

  private void addLayout(TapeLayout layout) {
    values.put("limit", layout.limit());
    values.put("margin", layout.margin());
    values.put("reach", layout.reach());
    values.put("origin", layout.origin());
    values.put("leftmost", layout.origin() - layout.limit());
    values.put("rightmost", layout.origin() + layout.limit());
    values.put("tapeLength", layout.length());
  }

  private void note(Statement statement) {
    if (statement instanceof Statement.Read read) {
      values.put("reads", true);
      if (read.peeks()) {
        values.put("peeks", true);
      }
    } else if (statement instanceof Statement.Exhaust) {
      values.put("checks", true);
    } else if (statement instanceof Statement.Write) {
      values.put("writes", true);
    } else if (statement instanceof Statement.Print) {
      values.put("writes", true);
      values.put("prints", true);
    } else if (statement instanceof Statement.Scan scan) {
      scans.putIfAbsent(name(scan), scan);
    } else if (statement instanceof Statement.Hang) {
      values.put("hangs", true);
    } else if (statement instanceof Statement.Check) {
      values.put("checks", true);
    } else if (statement instanceof Statement.Mark mark) {
      marks.put(mark.index(), Map.of("index", mark.index()));
    } else if (statement instanceof Statement.Seek seek) {
      marks.put(seek.index(), Map.of("index", seek.index()));
    }
  }
}
