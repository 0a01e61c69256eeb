package dev.bf.opt.internal.analysis;

import dev.bf.ir.Effects;
import dev.bf.ir.Statement;
import java.util.List;
import java.util.OptionalInt;

/** How code moves the pointer. */
public final class Motion {
  private Motion() {}

  /** Whether a statement always ends where it began, and never shows where that is. */
  public static boolean isBalanced(Statement statement) {
    if (statement.effects().pointer() != Effects.Pointer.STAYS) {
      return false;
    }
    for (List<Statement> block : statement.blocks()) {
      if (distance(block).orElse(1) != 0) {
        return false;
      }
    }
    return true;
  }

  /**
   * The distance that both arms of an if move by; zero if they differ, and for other statements.
   */
  public static int commonMove(Statement statement) {
    if (statement instanceof Statement.If branch && !branch.otherwise().isEmpty()) {
      int distance = distance(branch.then()).orElse(0);
      return distance != 0 && distance == distance(branch.otherwise()).orElse(0) ? distance : 0;
    }
    return 0;
  }

  /** The distance of the move that ends a block; zero if it ends otherwise. */
  public static int finalMove(List<Statement> block) {
    return block.isEmpty() ? 0 : block.get(block.size() - 1).effects().distance();
  }

  /** How far a block moves the pointer, if that is always the same. */
  public static OptionalInt distance(List<Statement> block) {
    int distance = 0;
    for (Statement statement : block) {
      if (statement instanceof Statement.Move move) {
        distance += move.distance();
      } else if (!isBalanced(statement)) {
        return OptionalInt.empty();
      }
    }
    return OptionalInt.of(distance);
  }
}
