package dev.bf.opt.internal.passes;

import dev.bf.ir.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Drops the marks of a procedure that no seek in it can reach, and the moves that a seek undoes.
 */
final class DeadMarks {
  /** A bit for each mark that a later seek may go to, as a block is swept backwards. */
  private long needed;

  private DeadMarks() {}

  static List<Statement> remove(List<Statement> procedure) {
    return new DeadMarks().sweep(procedure);
  }

  private List<Statement> sweep(List<Statement> block) {
    List<Statement> kept = new ArrayList<>(block.size());
    for (int index = block.size() - 1; index >= 0; index--) {
      Statement statement = block.get(index);
      boolean seekFollows = !kept.isEmpty() && kept.get(kept.size() - 1) instanceof Statement.Seek;
      boolean moves = statement instanceof Statement.Move || statement instanceof Statement.Seek;
      if (!(seekFollows && moves)
          && !(statement instanceof Statement.Mark mark && (needed & 1L << mark.index()) == 0)) {
        kept.add(sweep(statement));
      }
    }
    Collections.reverse(kept);
    return kept;
  }

  private Statement sweep(Statement statement) {
    boolean flat = statement.blocks().isEmpty();
    if (flat || statement.repeats()) {
      needed = neededBefore(statement, needed);
    }
    long after = needed;
    return flat
        ? statement
        : statement.mapBlocks(
            inner -> {
              long elsewhere = needed;
              needed = after;
              List<Statement> kept = sweep(inner);
              needed |= elsewhere;
              return kept;
            });
  }

  private static long neededBefore(Statement statement, long after) {
    if (statement instanceof Statement.Mark mark) {
      return after & ~(1L << mark.index());
    }
    long before = statement instanceof Statement.Seek seek ? after | 1L << seek.index() : after;
    for (List<Statement> block : statement.blocks()) {
      long inner = 0;
      for (int index = block.size() - 1; index >= 0; index--) {
        inner = neededBefore(block.get(index), inner);
      }
      before |= inner;
    }
    return before;
  }
}
