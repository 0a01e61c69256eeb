package dev.bf.backend.wasm.internal;

import static dev.bf.lower.TapeLayout.SLACK;

/**
 * Moves the pointer of one function, and checks it before it strays past the tape's slack.
 *
 * <p>V8 cannot be told that a check seldom fails, so it puts the failing path in line and the other
 * must jump over it. That jump is free where a loop goes round again or a function returns, so that
 * is where nearly all checks are, and why lowering does not place them.
 */
final class Pointer {
  /** The local that holds it. */
  static final int LOCAL = 0;

  /** The most that it strays when it is kept in a mark or passed to a procedure. */
  static final Stray HANDED_OVER = new Stray(SLACK / 4, SLACK / 4);

  private final WasmTranslation translation;
  private final WasmCode code;
  private final WasmMemory memory;
  private Stray stray;

  Pointer(WasmTranslation translation, WasmCode code, Stray stray) {
    this.translation = translation;
    this.code = code;
    memory = translation.memory;
    this.stray = stray;
  }

  Stray stray() {
    return stray;
  }

  /** Goes on from a point where it strays this far. */
  void assume(Stray bound) {
    stray = bound;
  }

  void move(int distance) {
    int step = Math.max(-WasmMemory.LONGEST_STEP, Math.min(distance, WasmMemory.LONGEST_STEP));
    code.increase(LOCAL, step * memory.size().bytes());
    stray = stray.moved(step);
    keepWithin(SLACK);
    if (step != distance) {
      move(distance - step);
    }
  }

  /** Readies it for a mark or a procedure. */
  void handOver() {
    keepWithin(HANDED_OVER.furthest());
  }

  /** Leaves room for a loop's body, and returns a bound for the start of every round. */
  Stray enterLoop() {
    keepWithin(SLACK / 2);
    stray = stray.or(Stray.NONE);
    return stray;
  }

  /** Jumps to the start of a loop if the value on the stack is not zero. */
  void repeatIf(int loop, Stray head) {
    if (stray.isWithin(head)) {
      code.jumpIf(loop);
    } else {
      code.then();
      repeat(loop, head);
      code.end();
    }
  }

  /**
   * Jumps to the start of a loop, after a check if the pointer may stray more than it did there.
   */
  void repeat(int loop, Stray head) {
    if (!stray.isWithin(head)) {
      if (!translation.isCramped()) {
        repeatIfInside(loop);
      }
      memory.widen(code.get(LOCAL)).set(LOCAL);
    }
    code.jump(loop);
  }

  /** Jumps to the start of a loop if the pointer is within its limits. */
  void repeatIfInside(int loop) {
    memory.isInside(code.get(LOCAL)).jumpIf(loop);
  }

  /** Ends a function, which returns the pointer within its limits. */
  WasmCode finish() {
    return stray.isWithin(Stray.NONE) ? code.get(LOCAL) : memory.returnInside(code, LOCAL);
  }

  /** Checks it here if it may stray further than this. */
  void keepWithin(int cells) {
    if (stray.furthest() > cells) {
      memory.checkPointer(code, LOCAL);
      stray = Stray.NONE;
    }
  }
}
