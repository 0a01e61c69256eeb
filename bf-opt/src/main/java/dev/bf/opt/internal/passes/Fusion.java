package dev.bf.opt.internal.passes;

import dev.bf.ir.Expression;
import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.opt.internal.analysis.Shift;
import dev.bf.opt.internal.loops.Traversal;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes one walk of several that go up and down the same array. They cover the same elements if the
 * cell before the first one is zero, which a guard checks.
 */
final class Fusion {
  private static final int MAX_WALKS = 8;

  private Fusion() {}

  static Program apply(Program program) {
    return program.mapProcedures(Fusion::rewrite);
  }

  private static List<Statement> rewrite(List<Statement> block) {
    List<Statement> out = new ArrayList<>(block.size());
    int index = 0;
    while (index < block.size()) {
      boolean twoLoops =
          index + 1 < block.size() && block.get(index).repeats() && block.get(index + 1).repeats();
      List<Traversal> walks = twoLoops ? fusibleWalks(block, index) : List.of();
      int working = 0;
      for (Traversal walk : walks) {
        working += walk.work().isEmpty() ? 0 : 1;
      }
      if (working < 2) {
        out.add(block.get(index++).mapBlocks(Fusion::rewrite));
      } else {
        out.add(fuse(walks, block.subList(index, index + walks.size())));
        index += walks.size();
      }
    }
    return out;
  }

  private static List<Traversal> fusibleWalks(List<Statement> block, int start) {
    List<Traversal> walks = new ArrayList<>();
    for (int index = start; index < block.size() && walks.size() < MAX_WALKS; index++) {
      Traversal walk = Traversal.of(block.get(index)).orElse(null);
      if (walk == null || !(walks.isEmpty() || mayJoin(walks, walk))) {
        break;
      }
      walks.add(walk);
    }
    return walks;
  }

  private static boolean mayJoin(List<Traversal> walks, Traversal next) {
    Traversal last = walks.get(walks.size() - 1);
    int step = walks.get(0).stride();
    boolean turnsBack =
        next.stride() == -last.stride() && next.offset() == last.offset() + next.stride();
    // A walk that is to run the other way must not depend on its own order.
    boolean free = turnsBack && (next.stride() == step || !next.reachesBackInto(next, step));
    for (Traversal earlier : walks) {
      free = free && !earlier.reachesBackInto(next, step);
    }
    return free;
  }

  private static Statement fuse(List<Traversal> walks, List<Statement> asWritten) {
    Traversal first = walks.get(0);
    Traversal last = walks.get(walks.size() - 1);
    Span span = asWritten.get(0).span();
    List<Statement> body = new ArrayList<>();
    for (Traversal walk : walks) {
      body.addAll(Shift.block(walk.work(), first.offset() - walk.offset()));
    }
    body.add(new Statement.Move(first.stride(), span));
    List<Statement> fused = new ArrayList<>();
    fused.add(new Statement.Loop(first.offset(), body, span));
    if (last.stride() != first.stride()) {
      fused.add(
          new Statement.Loop(
              last.offset(), List.of(new Statement.Move(last.stride(), span)), span));
    }
    Expression before = new Expression.Cell(first.offset() - first.stride());
    return new Statement.If(before, asWritten, fused, span);
  }
}
