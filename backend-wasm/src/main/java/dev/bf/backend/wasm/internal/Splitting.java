package dev.bf.backend.wasm.internal;

import dev.bf.ir.PassListener;
import dev.bf.ir.Program;
import dev.bf.lower.Lowering;

/** Decides how large the procedures are that become a module's functions. */
final class Splitting {
  /** Small functions are optimised sooner, and only where they are hot. */
  private static final int SMALL_NODES = 500;

  /** Even if all of them are scans, these fit the 7 MiB that engines allow a function. */
  private static final int LARGE_NODES = 20_000;

  /** A module cannot ask for more stack, and Node's has room for about 9,000 calls. */
  private static final int MAX_CALL_CHAIN = 2_500;

  private Splitting() {}

  /** Splits into small procedures, unless a deep nest would then be too long a chain of calls. */
  static Program split(Program program) {
    return new Lowering()
        .limitFunctions(SMALL_NODES, Program.MAX_DEPTH)
        .limitCalls(MAX_CALL_CHAIN, LARGE_NODES)
        .apply(program, PassListener.NONE);
  }
}
