package dev.bf.backend.wasm.internal;

import static dev.bf.backend.wasm.internal.ScanRoutines.ADDRESS;
import static dev.bf.backend.wasm.internal.WasmCode.VECTOR_BYTES;

import dev.bf.ir.CellSize;
import dev.bf.spi.ScanWindow;
import dev.bf.spi.Search;

/**
 * Writes the search of a {@linkplain ScanRoutines routine} with a narrow stride. It compares a
 * window of bytes at a time, gathers one bit for each byte, and masks out the cells that the stride
 * skips. The routine's address is the window's lowest. Going left, a window ends with the cell
 * instead of starting there.
 */
final class WasmVectorScan {
  private static final int WINDOW = Long.SIZE;
  private static final int VECTORS = WINDOW / VECTOR_BYTES;

  /** Constant data, of which any window is set bytes and then clear ones, or the reverse. */
  static final String MASKS = "\377".repeat(WINDOW) + "\0".repeat(WINDOW) + "\377".repeat(WINDOW);

  /** With a wider stride a window holds too few cells to beat plain comparisons. */
  private static final int MAX_STRIDE_BYTES = 10;

  private static final int WINDOWS_BEFORE_SKIPPING = 4;
  private static final int VECTORS_PER_SKIP = 8;

  private final WasmCode code;
  private final int sought;
  private final int hits;
  private final Search search;
  private final WasmMemory memory;
  private final int masks;
  private final CellSize size;
  private final boolean rightward;

  /** In bytes, and negative going left. */
  private final int stride;

  /** Where in the window the first cell to test lies. */
  private final int first;

  /** For a module that has {@link #MASKS} at an address. */
  WasmVectorScan(WasmCode code, Search search, WasmMemory memory, int masks) {
    this.code = code;
    this.search = search;
    this.memory = memory;
    this.masks = masks;
    sought = code.local(WasmType.V128);
    hits = code.local(WasmType.I64);
    size = memory.size();
    rightward = search.stride() > 0;
    stride = search.stride() * size.bytes();
    first = rightward ? 0 : WINDOW - size.bytes();
  }

  static boolean suits(Search search, CellSize size) {
    return Math.abs(search.stride()) <= maxStride(size);
  }

  static int maxStride(CellSize size) {
    return MAX_STRIDE_BYTES / size.bytes();
  }

  /** Writes the search, and pushes the address of the cell found. */
  void find() {
    code.value(search.until(), size).op(Op.splat(size)).set(sought);
    ScanRoutines.startBelowCell(code, first);
    if (search.add() == 0) {
      searchOnly();
    } else {
      searchAndAdd();
    }
    nearest().get(ADDRESS).op(Op.ADD);
  }

  /** Tries a few windows; then skips ahead while there is no match, and tries them again. */
  private void searchOnly() {
    int found = code.block();
    int windows = code.loop();
    // Windows overlap by enough that every run lies whole in one of them.
    int step = step(WINDOW) - (search.run() - 1) * stride;
    for (int count = 0; count < WINDOWS_BEFORE_SKIPPING; count++) {
      findHits().jumpIf(found).increase(ADDRESS, step);
    }
    if (search.run() == 1) {
      int skip = code.loop();
      keepOnTape();
      anyMatch().jumpIf(windows);
      code.increase(ADDRESS, VECTORS_PER_SKIP * step(VECTOR_BYTES)).jump(skip).end();
    }
    code.jump(windows).end().end();
  }

  /** Pushes whether any of the vectors of one skip has a match. */
  private WasmCode anyMatch() {
    int step = step(VECTOR_BYTES);
    int lowest = rightward ? 0 : WINDOW - VECTOR_BYTES + (VECTORS_PER_SKIP - 1) * step;
    code.get(ADDRESS).plus(lowest).set(code.scratch(WasmType.I32));
    // A zero shows in the minimum of the vectors, so one comparison serves them all.
    // Lanes of 64 bits have no minimum.
    boolean byMinimum = search.until() == 0 && size != CellSize.BITS_64;
    for (int vector = 0; vector < VECTORS_PER_SKIP; vector++) {
      code.get(code.scratch(WasmType.I32)).access(Op.V128_LOAD, vector * Math.abs(step));
      if (!byMinimum) {
        compare();
      }
      if (vector > 0) {
        code.op(byMinimum ? Op.lanesMinimum(size) : Op.V128_OR);
      }
    }
    if (byMinimum) {
      compare();
    }
    return code.op(Op.I8X16_BITMASK).constant((int) visited(VECTOR_BYTES)).op(Op.AND);
  }

  private void searchAndAdd() {
    int[] amounts = new int[VECTORS];
    for (int vector = 0; vector < VECTORS; vector++) {
      int start = vector * VECTOR_BYTES;
      amounts[vector] = code.local(WasmType.V128);
      code.vectorConstant(index -> amount(start + index)).set(amounts[vector]);
    }
    int found = code.block();
    int next = code.loop();
    keepOnTape();
    findHits().jumpIf(found);
    add(amounts, false);
    code.increase(ADDRESS, step(WINDOW)).jump(next).end().end();

    // Only the cells before the one found change: slide a mask over the amounts.
    code.constant(masks + (rightward ? WINDOW : 2 * WINDOW - size.bytes()));
    nearest().op(Op.SUB).set(code.scratch(WasmType.I32));
    add(amounts, true);
  }

  /** What is added to one byte of the window. */
  private int amount(int index) {
    int within = index % size.bytes();
    boolean isVisited = (visited(WINDOW) >>> (index - within) & 1) != 0;
    return isVisited ? (int) (search.add() >>> (within * Byte.SIZE)) : 0;
  }

  /** Adds vectors to the window, perhaps through the mask at the scratch local's address. */
  private void add(int[] amounts, boolean masked) {
    for (int vector = 0; vector < VECTORS; vector++) {
      int start = vector * VECTOR_BYTES;
      code.get(ADDRESS).get(ADDRESS).access(Op.V128_LOAD, start).get(amounts[vector]);
      if (masked) {
        code.get(code.scratch(WasmType.I32)).access(Op.V128_LOAD, start).op(Op.V128_AND);
      }
      code.op(Op.lanesAdd(size)).access(Op.V128_STORE, start);
    }
  }

  private void keepOnTape() {
    // Zeros are sure to be found in the margin.
    if (search.until() != 0) {
      memory.checkCell(code, ADDRESS, first);
    }
  }

  /** Sets a bit of the hits for each cell of the window that ends the scan; pushes if any does. */
  private WasmCode findHits() {
    matchesInHalf(0);
    matchesInHalf(WINDOW / 2).longConstant(WINDOW / 2).op(Op.I64_SHL).op(Op.I64_OR);
    for (int covered = 1; covered < search.run(); covered *= 2) {
      int more = Math.min(covered, search.run() - covered);
      code.tee(hits).get(hits).longConstant((long) more * Math.abs(stride));
      code.op(rightward ? Op.I64_SHL : Op.I64_SHR_U).op(Op.I64_AND);
    }
    return code.longConstant(visited(WINDOW)).op(Op.I64_AND).tee(hits).op(Op.I64_EQZ).op(Op.EQZ);
  }

  private WasmCode matchesInHalf(int start) {
    matches(start);
    matches(start + VECTOR_BYTES).constant(VECTOR_BYTES).op(Op.SHL);
    return code.op(Op.OR).op(Op.I64_EXTEND_U);
  }

  private WasmCode matches(int start) {
    code.get(ADDRESS).access(Op.V128_LOAD, start);
    return compare().op(Op.I8X16_BITMASK);
  }

  private WasmCode compare() {
    return code.get(sought).op(Op.lanesEqual(size));
  }

  /** Pushes where in the window the scan stops. */
  private WasmCode nearest() {
    return rightward
        ? code.get(hits).op(Op.I64_CTZ).op(Op.WRAP_I64)
        : code.get(hits).op(Op.I64_CLZ).op(Op.WRAP_I64).constant(WINDOW - 1).op(Op.XOR);
  }

  /** A bit for the first byte of each cell that the stride visits, among so many bytes. */
  private long visited(int bytes) {
    long mask = window(bytes).mask(size.bytes());
    return rightward ? mask : mask << ((bytes - size.bytes()) % stride);
  }

  /** The distance to the first cell that so many bytes do not cover. */
  private int step(int bytes) {
    return window(bytes).lanes() * stride;
  }

  private ScanWindow window(int bytes) {
    return new ScanWindow(bytes / size.bytes(), search.stride());
  }
}
