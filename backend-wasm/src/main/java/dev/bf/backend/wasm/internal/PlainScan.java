package dev.bf.backend.wasm.internal;

import static dev.bf.backend.wasm.internal.ScanRoutines.ADDRESS;

import dev.bf.ir.CellSize;
import dev.bf.ir.Operator;
import dev.bf.spi.Search;

/** Writes scans that test one cell at a time. */
final class PlainScan {
  private static final int UNROLLED_STEPS = 16;

  private PlainScan() {}

  /** Jumps to a label if a cell is the one sought, and else adds to it. It does not move. */
  static void step(WasmCode code, Search search, CellSize size, int displacement, int found) {
    code.get(ADDRESS).access(Op.load(size), displacement);
    Op equal = Op.of(Operator.EQUAL, size);
    if (search.add() == 0) {
      code.value(search.until(), size).op(equal).jumpIf(found);
    } else {
      int cell = code.scratch(WasmType.of(size));
      code.tee(cell).value(search.until(), size).op(equal).jumpIf(found);
      code.get(ADDRESS).get(cell).value(search.add(), size).op(Op.of(Operator.ADD, size));
      code.access(Op.store(size), displacement);
    }
  }

  /** Writes a routine's search, which must stop in the margin, and pushes the address found. */
  static void find(WasmCode code, Search search, CellSize size) {
    int stride = search.stride() * size.bytes();
    // The offset of a load cannot be negative. The address cannot be either: the buffers below
    // the tape are longer than a round of the widest stride.
    int first = Math.max(0, -stride * (UNROLLED_STEPS - 1));
    ScanRoutines.startBelowCell(code, first);
    int done = code.block();
    int[] exits = new int[UNROLLED_STEPS];
    for (int step = UNROLLED_STEPS - 1; step >= 0; step--) {
      exits[step] = code.block();
    }
    int again = code.loop();
    for (int step = 0; step < UNROLLED_STEPS; step++) {
      step(code, search, size, first + step * stride, exits[step]);
    }
    code.increase(ADDRESS, UNROLLED_STEPS * stride).jump(again).end();
    for (int step = 0; step < UNROLLED_STEPS; step++) {
      code.end().increase(ADDRESS, first + step * stride).jump(done);
    }
    code.end().get(ADDRESS);
  }
}
