package dev.bf.jvm;

import dev.bf.ir.Effects;
import dev.bf.ir.Expression;
import dev.bf.ir.Lowered;
import dev.bf.ir.Statement;
import java.util.List;
import java.util.function.ToIntFunction;

/** What a statement, without its blocks, adds to a method: about its bytes, or more. */
final class CodeSize implements ToIntFunction<Statement> {
  /**
   * HotSpot compiles no method over 8,000 bytes. Staying far below that also leaves room for the
   * statements that temporaries hold together.
   */
  static final int METHOD = 3500;

  /**
   * HotSpot compiles a method anew for each of its loops that gets hot, and for each branch that is
   * first taken late. Programs get up to speed soonest with about ten loops in a method. A scan
   * takes about as many bytes.
   */
  private static final int LOOP = 300;

  /** A cell's load or store, on the tape and in its local. */
  private static final int CELL = 14;

  /** A call of a procedure or of the state, which is more than the other statements take. */
  private static final int CALL = 36;

  private static final int LEAF = 4;
  private static final int OPERATION = 12;

  @Override
  public int applyAsInt(Statement statement) {
    Effects effects = statement.effects();
    return own(statement, effects) + expressions(effects.reads());
  }

  private static int own(Statement statement, Effects effects) {
    if (statement instanceof Statement.Print print) {
      return CALL * (1 + print.bytes().length() / ProcedureWriter.PRINT_CHUNK);
    } else if (statement instanceof Lowered.Until walk && walk.resumable()) {
      // It gets hot together with the loop around it.
      return CALL + expressions(effects.reads());
    } else if (statement.repeats() || statement instanceof Statement.Scan) {
      return LOOP;
    } else if (!effects.isPure() && effects.pointer() != Effects.Pointer.MOVES) {
      return CALL;
    }
    return 2 * (effects.writes() instanceof Expression.Cell ? CELL : LEAF);
  }

  private static int expressions(List<Expression> expressions) {
    int bytes = 0;
    for (Expression expression : expressions) {
      if (!expression.operands().isEmpty()) {
        bytes += OPERATION + expressions(expression.operands());
      } else {
        bytes +=
            expression instanceof Expression.Cell || expression instanceof Expression.Outside
                ? CELL
                : LEAF;
      }
    }
    return bytes;
  }
}
