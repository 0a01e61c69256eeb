package dev.bf.opt.internal.analysis;

import dev.bf.ir.Expression;
import dev.bf.ir.Statement;
import java.util.BitSet;
import java.util.List;

/** Where temporaries are live. */
public final class Temporaries {
  private Temporaries() {}

  /** The indices of a block's statements before which some temporary is live. */
  public static BitSet liveBefore(List<Statement> block) {
    BitSet places = new BitSet();
    BitSet live = new BitSet();
    for (int index = block.size() - 1; index >= 0; index--) {
      stepBack(block.get(index), live);
      places.set(index, !live.isEmpty());
    }
    return places;
  }

  /** Whether a statement uses temporaries that were set before it. */
  public static boolean areNeededBy(Statement statement) {
    BitSet live = new BitSet();
    stepBack(statement, live);
    return !live.isEmpty();
  }

  /** Turns the temporaries that are live after a statement into those live before it. */
  public static void stepBack(Statement statement, BitSet live) {
    if (statement instanceof Statement.Assign assign) {
      assign.value().addTemporariesTo(live);
      return;
    }
    if (statement instanceof Statement.Let let) {
      live.clear(let.index());
    }
    for (List<Statement> block : statement.blocks()) {
      BitSet inner = new BitSet();
      for (int index = block.size() - 1; index >= 0; index--) {
        stepBack(block.get(index), inner);
      }
      live.or(inner);
    }
    for (Expression expression : statement.effects().reads()) {
      expression.addTemporariesTo(live);
    }
  }
}
