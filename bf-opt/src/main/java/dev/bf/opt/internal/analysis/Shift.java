package dev.bf.opt.internal.analysis;

import dev.bf.ir.Statement;
import java.util.ArrayList;
import java.util.List;

/** Adds a distance to offsets. */
public final class Shift {
  private Shift() {}

  /** Shifts a block with all that is inside it. */
  public static List<Statement> block(List<Statement> block, int by) {
    List<Statement> shifted = new ArrayList<>();
    for (Statement statement : block) {
      shifted.add(statement.shifted(by).mapBlocks(inner -> block(inner, by)));
    }
    return shifted;
  }
}
