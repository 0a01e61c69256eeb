package dev.bf.opt.internal.passes;

import dev.bf.ir.Statement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/**
 * Drops the marks of a procedure that no seek in it can reach, and the moves that a seek undoes.
 */
final class DeadMarks {
  private DeadMarks() {}

  static List<Statement> remove(List<Statement> procedure) {
    return remove(procedure, new BitSet());
  }

  /** Also turns the marks that are needed after the block into those needed before it. */
  private static List<Statement> remove(List<Statement> block, BitSet needed) {
    List<Statement> kept = new ArrayList<>(block.size());
    for (int index = block.size() - 1; index >= 0; index--) {
      Statement statement = block.get(index);
      boolean seekFollows = !kept.isEmpty() && kept.get(kept.size() - 1) instanceof Statement.Seek;
      boolean moves = statement instanceof Statement.Move || statement instanceof Statement.Seek;
      if ((seekFollows && moves)
          || (statement instanceof Statement.Mark mark && !needed.get(mark.index()))) {
        continue;
      }
      if (statement.repeats()) {
        stepBack(statement, needed);
      }
      kept.add(statement.mapBlocks(inner -> remove(inner, (BitSet) needed.clone())));
      if (!statement.repeats()) {
        stepBack(statement, needed);
      }
    }
    Collections.reverse(kept);
    return kept;
  }

  private static void stepBack(Statement statement, BitSet needed) {
    if (statement instanceof Statement.Mark mark) {
      needed.clear(mark.index());
    } else if (statement instanceof Statement.Seek seek) {
      needed.set(seek.index());
    }
    for (List<Statement> block : statement.blocks()) {
      BitSet inner = new BitSet();
      for (int index = block.size() - 1; index >= 0; index--) {
        stepBack(block.get(index), inner);
      }
      needed.or(inner);
    }
  }
}
