package dev.bf.opt.internal.passes;

import dev.bf.ir.Effects;
import dev.bf.ir.Expression;
import dev.bf.ir.Pass;
import dev.bf.ir.Program;
import dev.bf.ir.Statement;
import dev.bf.opt.internal.OffsetMap;
import dev.bf.opt.internal.analysis.Temporaries;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;

/** Drops stores that are overwritten before anything reads them, and those that end the program. */
final class DeadStores {
  /** The set is copied at each branch, so it must stay small. */
  private static final int MAX_TRACKED = 32;

  private DeadStores() {}

  static Program apply(Program program) {
    return program.mapProcedures(
        main -> rewrite(withoutSilentEnd(main), new OffsetMap<>()),
        called -> rewrite(called, new OffsetMap<>()));
  }

  private static List<Statement> withoutSilentEnd(List<Statement> main) {
    int end = main.size();
    while (end > 0 && isSilent(main.get(end - 1))) {
      end--;
    }
    return main.subList(0, end);
  }

  private static boolean isSilent(Statement statement) {
    return statement instanceof Statement.Assign
        || statement instanceof Statement.Let
        || statement instanceof Statement.Move;
  }

  /**
   * Walks a block backwards, turning the cells that are dead after it into those dead before. Each
   * comes with the store that kills it.
   */
  private static List<Statement> rewrite(List<Statement> block, OffsetMap<Statement> dead) {
    Pass.stopIfInterrupted();
    List<Statement> out = new ArrayList<>(block.size());
    IntConsumer revive = dead::remove;
    for (int index = block.size() - 1; index >= 0; index--) {
      Statement statement = block.get(index);
      if (statement instanceof Statement.Assign assign) {
        if (dead.containsKey(assign.offset())) {
          continue;
        }
        if (dead.size() < MAX_TRACKED) {
          dead.put(assign.offset(), assign);
        }
      } else if (statement instanceof Statement.If branch) {
        statement = rewrite(branch, dead);
      } else if (statement instanceof Statement.Loop loop) {
        statement = rewrite(loop, dead);
      } else if (mayReadUnnamedCells(statement)) {
        dead.clear();
      }
      if (!dead.isEmpty()) {
        for (Expression expression : statement.effects().reads()) {
          expression.forEachCell(revive);
        }
      }
      out.add(statement);
    }
    Collections.reverse(out);
    return withoutUnusedTemporaries(out);
  }

  private static boolean mayReadUnnamedCells(Statement statement) {
    Effects effects = statement.effects();
    return effects.touchesAnyCell()
        || effects.pointer() != Effects.Pointer.STAYS
        || !statement.blocks().isEmpty();
  }

  private static Statement rewrite(Statement.If branch, OffsetMap<Statement> dead) {
    OffsetMap<Statement> deadOtherwise = dead.copy();
    List<Statement> then = rewrite(branch.then(), dead);
    List<Statement> otherwise = rewrite(branch.otherwise(), deadOtherwise);
    keepShared(dead, deadOtherwise);
    return new Statement.If(branch.condition(), then, otherwise, branch.span());
  }

  private static Statement rewrite(Statement.Loop loop, OffsetMap<Statement> dead) {
    // What the next trip overwrites is not known yet, so nothing counts as dead at the body's end.
    OffsetMap<Statement> deadInBody = new OffsetMap<>();
    List<Statement> body = rewrite(loop.body(), deadInBody);
    keepShared(dead, deadInBody);

    return new Statement.Loop(loop.offset(), body, loop.span());
  }

  private static void keepShared(OffsetMap<Statement> dead, OffsetMap<Statement> others) {
    for (int offset : dead.offsets()) {
      if (!others.containsKey(offset)) {
        dead.remove(offset);
      }
    }
  }

  private static List<Statement> withoutUnusedTemporaries(List<Statement> block) {
    int first = 0;
    while (first < block.size() && !(block.get(first) instanceof Statement.Let)) {
      first++;
    }
    if (first == block.size()) {
      return block;
    }
    List<Statement> kept = new ArrayList<>();
    BitSet live = new BitSet();
    for (int index = block.size() - 1; index >= first; index--) {
      Statement statement = block.get(index);
      if (!(statement instanceof Statement.Let let) || live.get(let.index())) {
        Temporaries.stepBack(statement, live);
        kept.add(statement);
      }
    }
    Collections.reverse(kept);
    kept.addAll(0, block.subList(0, first));
    return kept;
  }
}
