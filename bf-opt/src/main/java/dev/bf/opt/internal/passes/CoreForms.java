package dev.bf.opt.internal.passes;

import dev.bf.ir.CellSize;
import dev.bf.ir.Expression;
import dev.bf.ir.Feature;
import dev.bf.ir.Program;
import dev.bf.ir.Statement;
import dev.bf.opt.internal.analysis.Increments;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Spells the optional statements that a backend does not accept with core ones. */
public final class CoreForms {
  private final CellSize size;
  private final Set<Feature> accepted;

  private CoreForms(CellSize size, Set<Feature> accepted) {
    this.size = size;
    this.accepted = accepted;
  }

  public static Program apply(Program program, Set<Feature> accepted) {
    if (accepted.contains(Feature.PRINT) && accepted.contains(Feature.SCAN)) {
      return program;
    }
    return program.mapProcedures(new CoreForms(program.machine().cellSize(), accepted)::lower);
  }

  private List<Statement> lower(List<Statement> block) {
    List<Statement> result = new ArrayList<>();
    for (Statement statement : block) {
      if (statement instanceof Statement.Print print && !accepted.contains(Feature.PRINT)) {
        for (char character : print.bytes().toCharArray()) {
          result.add(new Statement.Write(new Expression.Constant(character), print.span()));
        }
      } else if (statement instanceof Statement.Scan scan && !accepted.contains(Feature.SCAN)) {
        lowerScan(scan, result);
      } else {
        result.add(statement.mapBlocks(this::lower));
      }
    }
    return result;
  }

  /** A loop only tests for zero, so the cell under test is kept biased by the value sought. */
  private void lowerScan(Statement.Scan scan, List<Statement> result) {

    List<Statement> body = new ArrayList<>();
    increment(scan, scan.until() + scan.add(), body);
    body.add(new Statement.Move(scan.stride(), scan.span()));
    increment(scan, -scan.until(), body);
    increment(scan, -scan.until(), result);
    result.add(new Statement.Loop(scan.offset(), body, scan.span()));
    increment(scan, scan.until(), result);
  }

  private void increment(Statement.Scan scan, long amount, List<Statement> block) {
    if (size.wrap(amount) != 0) {
      block.add(Increments.of(scan.offset(), amount, size, scan.span()));
    }
  }
}
