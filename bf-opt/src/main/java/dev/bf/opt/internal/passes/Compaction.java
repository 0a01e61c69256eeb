package dev.bf.opt.internal.passes;

import dev.bf.ir.CellSize;
import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.opt.internal.analysis.Increments;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;

/** Makes one operation of each run of {@code + -} or {@code > <}, and none if it cancels out. */
final class Compaction {
  private final CellSize size;
  private final UnaryOperator<List<Statement>> compactor = this::compact;

  private Compaction(CellSize size) {
    this.size = size;
  }

  static Program apply(Program program) {
    return program.mapProcedures(new Compaction(program.machine().cellSize())::compact);
  }

  private List<Statement> compact(List<Statement> block) {
    List<Statement> result = new ArrayList<>(block.size());
    for (Statement statement : block) {
      if (result.isEmpty() || !mergeIntoLast(result, statement)) {
        result.add(compactInside(statement));
      }
    }
    return result;
  }

  private Statement compactInside(Statement statement) {
    Statement compacted = statement.mapBlocks(compactor);
    return compacted instanceof Statement.Loop loop && loop.body().isEmpty()
        ? new Statement.Loop(loop.offset(), List.of(new Statement.Hang(loop.span())), loop.span())
        : compacted;
  }

  private boolean mergeIntoLast(List<Statement> result, Statement next) {
    Statement last = result.get(result.size() - 1);
    if (last instanceof Statement.Move first && next instanceof Statement.Move second) {
      result.remove(result.size() - 1);
      int distance = first.distance() + second.distance();
      if (distance != 0) {
        result.add(new Statement.Move(distance, last.span().union(next.span())));
      }
      return true;
    }
    if (!(last instanceof Statement.Assign && next instanceof Statement.Assign)) {
      return false;
    }
    OptionalLong first = Increments.amount(last, 0);
    OptionalLong second = Increments.amount(next, 0);
    if (first.isEmpty() || second.isEmpty()) {
      return false;
    }
    result.remove(result.size() - 1);
    long amount = size.wrap(first.getAsLong() + second.getAsLong());
    if (amount != 0) {
      Span span = last.span().union(next.span());
      result.add(Increments.of(0, amount, size, span));
    }
    return true;
  }
}
