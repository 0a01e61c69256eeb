package dev.bf.opt.internal.loops;

import dev.bf.ir.Expression;
import dev.bf.ir.Statement;
import java.util.List;

/** The test that is left of a loop once its trips are solved. */
public final class Entered {
  private Entered() {}

  /** Runs a block just when the loop would be entered. */
  public static Statement.If only(Statement.Loop loop, List<Statement> block) {
    return new Statement.If(new Expression.Cell(loop.offset()), block, List.of(), loop.span());
  }
}
