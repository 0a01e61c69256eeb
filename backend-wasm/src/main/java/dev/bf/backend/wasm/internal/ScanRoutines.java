package dev.bf.backend.wasm.internal;

import dev.bf.spi.Search;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The functions that a module's scans share, one for each search. A routine takes the pointer and
 * the displacement of the cell to test, and returns the pointer, within its limits, at the cell
 * found or the last of a run.
 */
final class ScanRoutines {
  /** The first parameter, which holds an address near the cell to test while the routine runs. */
  static final int ADDRESS = Pointer.LOCAL;

  private static final int DISPLACEMENT = 1;
  private static final int PARAMETERS = 2;

  private final Map<List<Number>, Integer> functions = new HashMap<>();
  private final WasmModule module;
  private final WasmMemory memory;
  private final int masks;

  /** For a module that has {@link WasmVectorScan#MASKS} at an address. */
  ScanRoutines(WasmModule module, WasmMemory memory, int masks) {
    this.module = module;
    this.memory = memory;
    this.masks = masks;
  }

  /** Calls the routine for a search that starts with the cell at an offset. */
  void call(WasmCode code, Search search, int offset) {
    int function = functions.computeIfAbsent(search.key(), key -> add(search));
    code.get(Pointer.LOCAL).constant(memory.displacement(offset)).call(function).set(Pointer.LOCAL);
  }

  /** Sets the address to so many bytes below the first cell to test. */
  static void startBelowCell(WasmCode code, int bytes) {
    code.get(ADDRESS).get(DISPLACEMENT).op(Op.ADD).plus(-bytes).set(ADDRESS);
  }

  private int add(Search search) {
    WasmCode code = new WasmCode(PARAMETERS);
    if (WasmVectorScan.suits(search, memory.size())) {
      new WasmVectorScan(code, search, memory, masks).find();
    } else {
      PlainScan.find(code, search, memory.size());
    }
    code.get(DISPLACEMENT).op(Op.SUB).set(ADDRESS);
    return module.add(PARAMETERS, 1, memory.returnInside(code, ADDRESS));
  }
}
