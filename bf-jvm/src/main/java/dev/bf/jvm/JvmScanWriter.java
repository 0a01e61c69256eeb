package dev.bf.jvm;

import static dev.bf.jvm.JvmAssembler.POINTER;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LSUB;

import dev.bf.ir.Statement;
import dev.bf.lower.TapeLayout;
import org.objectweb.asm.Label;

/**
 * Writes a scan: a few strides, as most scans are short, and then a call. That goes to {@link
 * WordScans} for bytes that lie close together, and otherwise to a routine that equal scans share.
 */
final class JvmScanWriter {
  private static final int INLINE_STRIDES = 8;

  /** So many that HotSpot does not inline a routine, and merges most of its bounds checks. */
  private static final int ROUTINE_STRIDES = 32;

  private final Statement.Scan scan;
  private final JvmAssembler code;
  private final Label found = new Label();

  JvmScanWriter(Statement.Scan scan, JvmAssembler code) {
    this.scan = scan;
    this.code = code;
  }

  /** Writes a whole method, which scans from the cell at the pointer. */
  static void writeRoutine(Statement.Scan scan, JvmAssembler code) {
    JvmScanWriter writer = new JvmScanWriter(scan, code);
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

  void write() {
    code.countEntry(scan);
    strides(scan.run() > 1 ? 0 : withinSlack(INLINE_STRIDES));
    code.countStepsTaken(scan, LSUB);
    code.move(scan.offset());
    code.beginCall();
    code.load(POINTER);
    if (scan.run() > 1) {
      code.push(scan.stride());
      code.push(scan.run());
      code.callState("passRun", "(III)I");
    } else if (Math.abs(scan.stride()) <= WordScans.maxStride(code.size())) {
      code.push(scan.stride());
      code.pushValue(scan.until());
      code.pushValue(scan.add());
      code.callState("scan", "(IIII)I");
    } else {
      ProgramLoader.call(code.method(), scan);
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
        code.test(IFEQ, found);
      } else {
        code.pushValue(code.size().signed(scan.until()));
        code.compare(IF_ICMPEQ, found);
      }
      if (scan.add() != 0) {
        code.address(scan.offset());
        code.fetch(scan.offset());
        code.pushValue(code.size().signed(scan.add()));
        code.compute(IADD);
        code.put();
      }
      code.move(scan.stride());
      code.step(scan, false);
    }
  }
}
