package dev.bf.backend.wasm.internal;

import dev.bf.ir.Statement;
import dev.bf.lower.TapeLayout;
import dev.bf.spi.Search;

/**
 * Writes a scan. It takes its first steps in line, since most scans are short and a vector load
 * would wait for the stores just made. The rest is a call to a shared routine.
 */
final class ScanWriter {
  private static final int STEPS_BEFORE_VECTORS = 5;
  private static final int STEPS_BEFORE_PLAIN = 2;

  private final WasmTranslation translation;
  private final WasmMemory memory;
  private final WasmCode code;
  private final Pointer pointer;

  ScanWriter(WasmTranslation translation, WasmCode code, Pointer pointer) {
    this.translation = translation;
    this.code = code;
    this.pointer = pointer;
    memory = translation.memory;
  }

  void write(Statement.Scan scan) {
    Search search = Search.of(scan);
    boolean vectors = WasmVectorScan.suits(search, memory.size());
    int displacement = memory.displacement(scan.offset());
    Stray atExit = pointer.enterLoop();
    int found = code.block();
    if (vectors || TapeLayout.stopsInMargin(scan)) {
      int steps = vectors ? STEPS_BEFORE_VECTORS : STEPS_BEFORE_PLAIN;
      for (int count = 0; count < steps && scan.run() == 1 && !translation.isCramped(); count++) {
        atExit = atExit.or(pointer.stray());
        PlainScan.step(code, search, memory.size(), displacement, found);
        pointer.move(scan.stride());
      }
      translation.routines.call(code, search, scan.offset());
    } else {
      int again = code.loop();
      PlainScan.step(code, search, memory.size(), displacement, found);
      pointer.move(scan.stride());
      pointer.repeat(again, atExit);
      code.end();
    }
    code.end();
    pointer.assume(atExit);
  }
}
