package dev.bf.opt.internal.passes;

import dev.bf.ir.CellSize;
import dev.bf.ir.Expression;
import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.opt.internal.analysis.Increments;
import dev.bf.opt.internal.analysis.Motion;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/**
 * Finds loops that search the tape: {@code [>>]}, the marking walk {@code [->>]}, and the sentinel
 * walk {@code [-<+]}.
 */
final class Scans {
  private final CellSize size;

  private Scans(CellSize size) {
    this.size = size;
  }

  static Program apply(Program program) {
    return program.mapProcedures(new Scans(program.machine().cellSize())::rewrite);
  }

  private List<Statement> rewrite(List<Statement> block) {
    List<Statement> out = new ArrayList<>(block.size());
    for (Statement statement : block) {
      if (!(statement instanceof Statement.Loop loop && addScan(loop, out))) {
        out.add(statement.mapBlocks(this::rewrite));
      }
    }
    return out;
  }

  private boolean addScan(Statement.Loop loop, List<Statement> out) {
    List<Statement> body = loop.body();
    int stride = Motion.finalMove(body);
    if (stride == 0) {
      return false;
    }
    int offset = loop.offset();
    long onLeaving = 0;
    long onArriving = 0;
    for (Statement statement : body.subList(0, body.size() - 1)) {
      OptionalLong here = Increments.amount(statement, offset);
      OptionalLong next = Increments.amount(statement, offset + stride);
      if (here.isEmpty() && next.isEmpty()) {
        return false;
      }
      onLeaving += here.orElse(0);
      onArriving += next.orElse(0);
    }
    Span span = loop.span();
    long until = size.wrap(-onArriving);
    if (until != 0) {
      out.add(Increments.of(offset, until, size, span));
    }
    out.add(new Statement.Scan(offset, stride, until, size.wrap(onLeaving + onArriving), span));
    if (until != 0) {
      out.add(new Statement.Assign(offset, new Expression.Constant(0), span));
    }
    return true;
  }
}
