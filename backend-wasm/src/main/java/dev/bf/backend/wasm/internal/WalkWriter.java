package dev.bf.backend.wasm.internal;

import dev.bf.ir.Expression;
import dev.bf.ir.Statement;
import dev.bf.spi.Carries;
import dev.bf.spi.Walk;
import java.util.List;

/** Writes a walk that has been entered. It is unrolled, and checks the pointer once a round. */
final class WalkWriter {
  private final FunctionWriter function;
  private final Code code;
  private final Pointer pointer;
  private final Cells cells;
  private final Walk walk;
  private final Carries carries;
  private final List<Expression> exitTests;

  /** A bound for every jump out of the walk so far. */
  private Stray atExit = Stray.NONE;

  WalkWriter(FunctionWriter function, Walk walk) {
    this.function = function;
    this.walk = walk;
    code = function.code;
    pointer = function.pointer;
    cells = function.cells;
    carries = new Carries(walk, Carries.MAX_STAND_INS, function.translation.memory.size());
    exitTests = carries.exitTests();
  }

  /** Writes a walk that is a whole loop. */
  void writeLoop() {
    write(false);
  }

  /**
   * Writes a walk within a loop. At a limit it simply ends and leaves the rest to that loop, so it
   * has no call for V8 to save registers around.
   */
  void writeArm() {
    write(true);
  }

  private void write(boolean endsAtLimit) {
    for (Carries.Carry carry : carries.all()) {
      if (carry.value() instanceof Expression.Cell standIn) {
        function.values.cell(carry.offset());
        cells.hold(standIn.offset());
      }
    }
    int exit = code.block();
    if (carries.hasConstants()) {
      step(carries.iteration(true), exit);
    }
    cells.forgetCopies();
    Stray head = pointer.enterLoop();
    int again = code.loop();
    List<Statement> iteration = carries.iteration(false);
    for (int count = 0; count < walk.unrolling(); count++) {
      step(iteration, exit);
    }
    if (endsAtLimit) {
      pointer.repeatIfInside(again);
    } else {
      pointer.repeat(again, head);
    }
    code.end().end();
    cells.forgetCopies();
    pointer.assume(atExit);
    function.visitAll(carries.storesAfterLoop());
    cells.dropHeld();
  }

  private void step(List<Statement> iteration, int exit) {
    function.visitAll(iteration);
    function.move(walk.stride());
    atExit = atExit.or(pointer.stray());
    for (Expression test : exitTests) {
      function.values.exact(test).jumpIf(exit);
    }
  }
}
