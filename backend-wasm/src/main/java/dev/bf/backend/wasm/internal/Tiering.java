package dev.bf.backend.wasm.internal;

/**
 * Decides which loops become functions of their own.
 *
 * <p>V8 starts each function in baseline code and optimises it once it is hot, but only later calls
 * get the faster code. So a loop that may run for long is given a function that returns after some
 * rounds, and is called again until the loop has ended.
 */
final class Tiering {
  /** Nests of loops up to this height end soon enough to stay inside an enclosing loop. */
  private static final int INLINE_HEIGHT = 2;

  /** Only this many levels at each end of a deep nest get functions, which bounds the stack. */
  private static final int LEVELS = 32;

  private static final int INNERMOST_ROUNDS = 4096;
  private static final int OUTER_ROUNDS = 32;

  private Tiering() {}

  /** Whether a loop that lies within this many others gets its own function. */
  static boolean separates(Shape loop, int depth) {
    return depth == 0
        || (loop.height() > INLINE_HEIGHT && (depth < LEVELS || loop.height() < LEVELS));
  }

  /**
   * Begins a loop's function, and returns a local with the rounds that this call may run. A round
   * can be long, so the first call gets one, and each later call one more.
   */
  static int grantRounds(WasmModule module, WasmCode code, Shape loop) {
    int granted = module.global(1);
    int rounds = code.local(WasmType.I32);
    code.global(granted).tee(rounds).get(rounds).constant(maxRounds(loop)).op(Op.LT_U);
    code.op(Op.ADD).setGlobal(granted);
    return rounds;
  }

  /** The most rounds that a loop's function runs before it returns. */
  static int maxRounds(Shape loop) {
    return loop.height() == 1 ? INNERMOST_ROUNDS : OUTER_ROUNDS;
  }
}
