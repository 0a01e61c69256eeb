package dev.bf.backend.wasm.internal;

import dev.bf.ir.Expression;
import dev.bf.ir.Lowered;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one loop, in line or as a function of its own. */
final class LoopWriter {
  private final FunctionWriter function;
  private final WasmTranslation translation;
  private final WasmCode code;
  private final Pointer pointer;
  private final Values values;
  private final Lowered.Until loop;
  private final Shape shape;

  /** The label of the loop's end. */
  private int exit;

  /** A bound for every jump to there so far. */
  private Stray atExit = Stray.NONE;

  LoopWriter(FunctionWriter function, Lowered.Until loop, Shape shape) {
    this.function = function;
    this.loop = loop;
    this.shape = shape;
    translation = function.translation;
    code = function.code;
    pointer = function.pointer;
    values = function.values;
  }

  void write() {
    pointer.enterLoop();
    exit = code.block();
    leaveIfAny(loop.exits());
    if (!loop.resumable() && !translation.isCramped() && Tiering.separates(shape, function.depth)) {
      callUntilDone();
    } else {
      repeat(null);
    }
    end();
  }

  void leaveIfAny(List<Expression> conditions) {
    atExit = atExit.or(pointer.stray());
    for (Expression condition : conditions) {
      values.test(condition, true).jumpIf(exit);
    }
  }

  private void end() {
    code.end();
    values.copies.forget();
    pointer.assume(pointer.stray().or(atExit));
  }

  /**
   * Writes the rounds of a loop whose first test has passed.
   *
   * @param roundsLeft a local that ends the loop early by counting down to zero
   */
  private void repeat(@Nullable Integer roundsLeft) {
    values.copies.forget();
    Stray head = pointer.stray();
    int again = code.loop();
    if (roundsLeft == null && !shape.isUnrolled()) {
      translation.wasi.countRounds(code, 1);
    }
    function.visitBody(this, loop.body());
    List<Expression> exits = loop.exits();
    if (loop.resumable()) {
      // At a limit it leaves the rest to the loop around it, and so has no call to spill around.
      leaveIfAny(exits);
      pointer.repeatIfInside(again);
    } else if (roundsLeft != null) {
      leaveIfAny(exits);
      code.get(roundsLeft).plus(-1).tee(roundsLeft);
      pointer.repeatIf(again, head);
    } else {
      leaveIfAny(exits.subList(0, exits.size() - 1));
      values.test(exits.get(exits.size() - 1), false);
      pointer.repeatIf(again, head);
    }
    code.end();
  }

  /** Gives the loop a function of its own, as {@link Tiering} explains, and calls that. */
  private void callUntilDone() {
    pointer.keepWithin(0);
    FunctionWriter callee = new FunctionWriter(translation, function.depth, Stray.NONE);
    int index = new LoopWriter(callee, loop, shape).addFunction();
    int again = code.loop();
    pass(0, true);
    code.get(Pointer.LOCAL).call(index).set(Pointer.LOCAL);
    pass(Shape.FIRST_LOCAL, false);
    translation.wasi.countRounds(code, Tiering.maxRounds(shape));
    code.constant(0).access(Op.LOAD, translation.memory.roundsLeft());
    code.op(Op.EQZ).jumpIf(again).end();
    pointer.assume(Stray.NONE);
  }

  private int addFunction() {
    int rounds = Tiering.grantRounds(translation.module, code, shape);
    pass(0, false);
    exit = code.block();
    repeat(rounds);
    end();
    pass(Shape.FIRST_LOCAL, true);
    code.constant(0).get(rounds).access(Op.STORE, translation.memory.roundsLeft());
    return translation.module.add(1, 1, pointer.finish());
  }

  /**
   * Hands over, or takes over, the loop's outer variables from a number on. They go through memory,
   * as most parameters and results would, so all functions have one type.
   */
  private void pass(int first, boolean handsOver) {
    WasmMemory memory = translation.memory;
    BitSet outer = shape.outerVariables();
    for (int number = outer.nextSetBit(first); number >= 0; number = outer.nextSetBit(number + 1)) {
      code.constant(0);
      if (handsOver) {
        code.get(values.variable(number)).access(Op.store(memory.size()), memory.variable(number));
      } else {
        code.access(Op.load(memory.size()), memory.variable(number)).set(values.variable(number));
      }
    }
  }
}
