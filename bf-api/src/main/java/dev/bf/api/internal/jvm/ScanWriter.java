package dev.bf.api.internal.jvm;

import static dev.bf.api.internal.jvm.Assembler.POINTER;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LSUB;

import dev.bf.ir.CellSize;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.lower.TapeLayout;
import dev.bf.spi.Search;
import org.objectweb.asm.Label;

/**
 * Writes a scan: a few strides, as most scans are short, and then a call. That goes to {@link
 * WordScans} for bytes that lie close together, and otherwise to a routine that equal scans share.
 */
final class ScanWriter {
  private static final int INLINE_STRIDES = 8;

  /** So many that HotSpot does not inline a routine, and merges most of its bounds checks. */
  private static final int ROUTINE_STRIDES = 32;

  private final Statement.Scan scan;
  private final Assembler code;
  private final Label found = new Label();

  ScanWriter(Statement.Scan scan, Assembler code) {
    this.scan = scan;
    this.code = code;
  }

  static boolean goesByWords(int stride, CellSize size) {
    return size == CellSize.BITS_8 && Math.abs(stride) <= WordScans.MAX_STRIDE;
  }

  /** Writes a whole method, which scans from the cell at the pointer. */
  static void writeRoutine(Search search, Assembler code) {
    Statement.Scan scan =
        new Statement.Scan(0, search.stride(), search.until(), search.add(), Span.NONE);
    ScanWriter writer = new ScanWriter(scan, code);
    Label round = new Label();
    code.begin();
    code.place(round);
    if (TapeLayout.stopsInMargin(scan)) {
      writer.strides(ROUTINE_STRIDES);
    } else {
      writer.strides(Math.max(1, writer.withinSlack(ROUTINE_STRIDES)));
      code.checkTape(scan.stride() > 0);
    }
    code.jump(GOTO, round);
    code.place(writer.found);
    code.end();
  }

  /** Writes the rest of a loop such as {@code [[>]>]} that has been entered. */
  static void writeRun(int offset, Search search, Assembler code) {
    code.move(offset);
    code.beginCall();
    code.load(POINTER);
    code.push(search.stride());
    code.push(search.run());
    code.callState("passRun", "(III)I");
    code.endCall();
    code.move(-offset);
    code.checkTape(search.stride() > 0);
  }

  void write() {
    code.countEntry(scan);
    strides(withinSlack(INLINE_STRIDES));
    code.countStepsTaken(scan, LSUB);
    code.move(scan.offset());
    code.beginCall();
    code.load(POINTER);
    if (goesByWords(scan.stride(), code.size())) {
      code.push(scan.stride());
      code.push(scan.until());
      code.push(scan.add());
      code.callState("scan", "(IIII)I");
    } else {
      ProgramLoader.call(code.method(), Search.of(scan));
    }
    code.endCall();
    code.move(-scan.offset());
    code.countStepsTaken(scan, LADD);
    code.place(found);
  }

  /** As many of these strides as may be taken without a check of the tape. */
  private int withinSlack(int strides) {
    return Math.min(strides, TapeLayout.SLACK / Math.abs(scan.stride()));
  }

  private void strides(int count) {
    for (int i = 0; i < count; i++) {
      code.fetch(scan.offset());
      if (scan.until() == 0) {
        code.jump(IFEQ, found);
      } else {
        code.push(code.size().signed(scan.until()));
        code.jump(IF_ICMPEQ, found);
      }
      if (scan.add() != 0) {
        code.address(scan.offset());
        code.fetch(scan.offset());
        code.apply(IADD, code.size().signed(scan.add()));
        code.put();
      }
      code.move(scan.stride());
      code.step(scan, false);
    }
  }
}
