package dev.bf.backend.wasm.internal;

import dev.bf.ir.Statement;
import dev.bf.spi.Footprint;
import dev.bf.spi.Search;
import dev.bf.spi.Walk;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the loops of one function: as a search, a walk, a function of its own, or plainly. */
final class LoopWriter {
  /** With more cells than this, most of a loop's locals would only be spilled. */
  private static final int MAX_HELD_CELLS = 12;

  private final FunctionWriter function;
  private final Translation translation;
  private final Code code;
  private final Pointer pointer;
  private final Cells cells;
  private final Values values;
  private final ScanWriter scans;

  private int depth;

  LoopWriter(FunctionWriter function, ScanWriter scans, int depth) {
    this.function = function;
    this.scans = scans;
    this.depth = depth;
    translation = function.translation;
    code = function.code;
    pointer = function.pointer;
    cells = function.cells;
    values = function.values;
  }

  /** How many loops are open, counting those of the callers. */
  int depth() {
    return depth;
  }

  void write(Statement.Loop loop) {
    Shape shape = translation.shape(loop);
    Search search = Search.of(loop);
    Walk walk = Walk.ofBody(loop.offset(), loop.body());
    Stray skipped = pointer.enterLoop();
    values.cell(loop.offset()).then();
    if (search != null && VectorScan.suits(search, translation.memory.size())) {
      scans.callRoutine(search, loop.offset());
    } else if (translation.isCramped()) {
      repeat(loop, shape, null);
    } else if (walk != null && depth > 0) {
      new WalkWriter(function, walk).writeLoop();
    } else if (!cells.holdsAny() && Tiering.separates(shape, depth)) {
      callUntilDone(loop, shape);
    } else {
      repeat(loop, shape, null);
    }
    code.end();
    cells.forgetCopies();
    pointer.assume(pointer.stray().or(skipped));
  }

  /**
   * Writes a loop whose first test has passed.
   *
   * @param roundsLeft a local that ends the loop early by counting down to zero
   */
  private void repeat(Statement.Loop loop, Shape shape, @Nullable Integer roundsLeft) {
    Footprint held =
        !cells.holdsAny() && Tiering.staysWhole(shape) ? Footprint.of(loop, MAX_HELD_CELLS) : null;
    if (held != null) {
      for (int offset : held.offsets()) {
        values.cell(offset);
        cells.hold(offset);
      }
    }
    cells.forgetCopies();
    Stray head = pointer.stray();
    int again = code.loop();
    if (roundsLeft == null) {
      translation.wasi.countRounds(code, 1);
    }
    depth++;
    body(loop);
    depth--;
    values.cell(loop.offset());
    if (roundsLeft != null) {
      code.then().get(roundsLeft).plus(-1).tee(roundsLeft);
    }
    pointer.repeatIf(again, head);
    if (roundsLeft != null) {
      code.end();
    }
    code.end();
    if (held != null) {
      cells.release(held);
    }
  }

  private void body(Statement.Loop loop) {
    Statement.If branch = Walk.choiceIn(loop.body());
    if (branch != null) {
      function.choose(
          branch,
          () -> arm(branch.then(), Walk.ofThen(loop.offset(), branch)),
          () -> arm(branch.otherwise(), Walk.ofOtherwise(loop.offset(), branch)));
    } else {
      function.visitAll(loop.body());
    }
  }

  private void arm(List<Statement> statements, @Nullable Walk walk) {
    if (walk == null || translation.isCramped()) {
      function.visitAll(statements);
    } else {
      new WalkWriter(function, walk).writeArm();
    }
  }

  /** Gives the loop a function of its own, as {@link Tiering} explains, and calls that. */
  private void callUntilDone(Statement.Loop loop, Shape shape) {
    List<Integer> temporaries = new ArrayList<>();
    BitSet outer = shape.outerTemporaries();
    for (int index = outer.nextSetBit(0); index >= 0; index = outer.nextSetBit(index + 1)) {
      temporaries.add(index);
    }
    pointer.keepWithin(0);
    int callee = addFunction(loop, shape, temporaries);
    int again = code.loop();
    code.get(Pointer.LOCAL);
    for (int index : temporaries) {
      code.get(values.local(index));
    }
    code.call(callee).set(Pointer.LOCAL);
    translation.wasi.countRounds(code, Tiering.maxRounds(shape));
    cells.load(loop.offset()).jumpIf(again).end();
    pointer.assume(Stray.NONE);
  }

  private int addFunction(Statement.Loop loop, Shape shape, List<Integer> temporaries) {
    FunctionWriter callee = new FunctionWriter(translation, temporaries, depth, Stray.NONE);
    callee.loops.repeat(loop, shape, Tiering.grantRounds(translation.module, callee.code, shape));
    return translation.module.add(1 + temporaries.size(), 1, callee.pointer.finish());
  }
}
