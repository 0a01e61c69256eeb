package dev.bf.opt.internal.passes;

import dev.bf.ir.Effects;
import dev.bf.ir.Expression;
import dev.bf.ir.Pass;
import dev.bf.ir.Program;
import dev.bf.ir.Statement;
import dev.bf.opt.internal.analysis.Temporaries;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Drops stores that are overwritten before anything reads them, and those that end the program. */
final class DeadStores {
  /** The set is copied at each branch, so it must stay small. */
  private static final int MAX_TRACKED = 32;

  private DeadStores() {}

  static Program apply(Program program) {
    return program.mapProcedures(
        main -> rewrite(withoutSilentEnd(main), new HashSet<>()),
        called -> rewrite(called, new HashSet<>()));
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

  /** Walks a block backwards, turning the cells that are dead after it into those dead before. */
  private static List<Statement> rewrite(List<Statement> block, Set<Integer> dead) {
    Pass.stopIfInterrupted();
    List<Statement> out = new ArrayList<>(block.size());
    for (int index = block.size() - 1; index >= 0; index--) {
      Statement statement = block.get(index);
      if (statement instanceof Statement.Assign assign) {
        if (dead.contains(assign.offset())) {
          continue;
        }
        if (dead.size() < MAX_TRACKED) {
          dead.add(assign.offset());
        }
      } else if (statement instanceof Statement.If branch) {
        statement = rewrite(branch, dead);
      } else if (statement instanceof Statement.Loop loop) {
        statement = rewrite(loop, dead);
      } else if (mayReadUnnamedCells(statement)) {
        dead.clear();
      }
      for (Expression expression : statement.effects().reads()) {
        expression.forEachCell(dead::remove);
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

  private static Statement rewrite(Statement.If branch, Set<Integer> dead) {
    Set<Integer> deadOtherwise = new HashSet<>(dead);
    List<Statement> then = rewrite(branch.then(), dead);
    List<Statement> otherwise = rewrite(branch.otherwise(), deadOtherwise);
    dead.retainAll(deadOtherwise);
    return new Statement.If(branch.condition(), then, otherwise, branch.span());
  }

  private static Statement rewrite(Statement.Loop loop, Set<Integer> dead) {
    // What the next trip overwrites is not known yet, so nothing counts as dead at the body's end.
    Set<Integer> deadInBody = new HashSet<>();
    List<Statement> body = rewrite(loop.body(), deadInBody);
    dead.retainAll(deadInBody);

    return new Statement.Loop(loop.offset(), body, loop.span());
  }

  private static List<Statement> withoutUnusedTemporaries(List<Statement> block) {
    int first = 0;
    while (first < block.size() && !(block.get(first) instanceof Statement.Let)) {
      first++;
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
