package dev.bf.lower;

import dev.bf.ir.Expression;
import dev.bf.ir.Program;
import dev.bf.ir.Statement;
import dev.bf.ir.Verifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a nest such as {@code [[>]>]} or {@code [[[>]>]>]} one scan for a run of zeros. */
final class Searches {
  private final int maxStride;

  private Searches(int maxStride) {
    this.maxStride = maxStride;
  }

  static Program find(Program program, int maxStride) {
    return program.mapProcedures(new Searches(maxStride)::rewrite);
  }

  private List<Statement> rewrite(List<Statement> block) {
    List<Statement> out = new ArrayList<>(block.size());
    for (Statement statement : block) {
      Statement.Scan scan = statement instanceof Statement.Loop loop ? scanOf(loop, 1) : null;
      out.add(
          scan != null && Math.abs(scan.stride()) <= maxStride && TapeLayout.stopsInMargin(scan)
              ? new Statement.If(
                  new Expression.Cell(scan.offset()), List.of(scan), List.of(), scan.span())
              : statement.mapBlocks(this::rewrite));
    }
    return out;
  }

  /** The scan that a statement makes once it is entered, within this many loops of a nest. */
  private static Statement.@Nullable Scan scanOf(Statement statement, int level) {
    if (statement instanceof Statement.Scan scan) {
      return scan.until() == 0 && scan.add() == 0 && scan.run() == 1 ? scan : null;
    }
    if (level == Verifier.MAX_RUN
        || !(statement instanceof Statement.Loop loop)
        || loop.body().size() != 2
        || !(loop.body().get(1) instanceof Statement.Move move)) {
      return null;
    }
    Statement.Scan inner = scanOf(loop.body().get(0), level + 1);
    return inner != null && inner.offset() == loop.offset() && inner.stride() == move.distance()
        ? new Statement.Scan(inner.offset(), inner.stride(), 0, 0, inner.run() + 1, loop.span())
        : null;
  }
}
