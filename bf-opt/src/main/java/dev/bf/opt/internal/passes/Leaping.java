package dev.bf.opt.internal.passes;

import dev.bf.ir.Program;
import dev.bf.ir.Statement;
import dev.bf.opt.internal.analysis.Footprint;
import dev.bf.opt.internal.analysis.Temporaries;
import dev.bf.opt.internal.loops.Solvers;
import dev.bf.opt.internal.symbolic.Algebra;
import dev.bf.opt.internal.symbolic.Budget;
import dev.bf.opt.internal.symbolic.Guard;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Lets a loop that has no closed form take the dull stretches between its events in one leap. The
 * leaps go at the start of its body, which stays as it is.
 */
final class Leaping {
  /** The blocks that a leap nests. */
  private static final int LEVELS = Guard.MAX_CONDITIONS + 2;

  private final Solvers solvers;
  private final Footprint.Cache footprints = new Footprint.Cache();

  private Leaping(Solvers solvers) {
    this.solvers = solvers;
  }

  static Program apply(Program program, Budget budget) {
    Solvers solvers = new Solvers(new Algebra(program.machine().cellSize(), budget));
    return program.mapProcedures(body -> new Leaping(solvers).rewrite(body, 0));
  }

  private List<Statement> rewrite(List<Statement> block, int depth) {
    if (depth + LEVELS >= Program.MAX_DEPTH) {
      return block;
    }
    List<Statement> out = new ArrayList<>(block);
    BitSet busy = null;
    for (int index = 0; index < block.size(); index++) {
      Statement statement = block.get(index);
      if (busy == null && statement instanceof Statement.Let) {
        busy = Temporaries.liveBefore(block);
      }
      // A leap has temporaries of its own.
      if ((busy == null || !busy.get(index)) && !isGuardedClosedForm(statement)) {
        Statement inner = statement.mapBlocks(each -> rewrite(each, depth + 1));
        out.set(index, statement instanceof Statement.Loop loop ? withLeaps(loop, inner) : inner);
      }
    }
    return out;
  }

  /** The loop behind a closed form's guard hardly ever runs, so it is left small. */
  private static boolean isGuardedClosedForm(Statement statement) {
    return statement instanceof Statement.If guard
        && !guard.otherwise().isEmpty()
        && guard.then().size() == 1
        && guard.then().get(0) instanceof Statement.Loop loop
        && loop.span().equals(guard.span());
  }

  private Statement withLeaps(Statement.Loop asWritten, Statement rewritten) {
    List<Statement> leaps = solvers.leaps(asWritten, footprints.of(asWritten.body()));
    if (leaps.isEmpty()) {
      return rewritten;
    }
    return rewritten.mapBlocks(
        body -> {
          List<Statement> both = new ArrayList<>(leaps);
          both.addAll(body);
          return both;
        });
  }
}
