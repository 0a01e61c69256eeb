package dev.bf.api.internal.jvm;

import dev.bf.ir.Expression;
import dev.bf.ir.Statement;
import dev.bf.spi.Walk;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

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
    int copies = statement instanceof Statement.Loop loop ? copiesOfWalks(loop) : 0;
    return own(statement) + expressions(statement.effects().reads()) + copies;
  }

  private int copiesOfWalks(Statement.Loop loop) {
    Walks walks = Walks.of(loop);
    Statement.If choice = walks.choice();
    if (choice == null) {
      return round(walks.whole(), loop.body(), CALL);
    }
    int tests = CALL + expressions(choice.effects().reads());
    return round(walks.then(), choice.then(), tests)
        + round(walks.otherwise(), choice.otherwise(), tests);
  }

  /** Beside its first iteration, a walk has a round of several, each with its tests. */
  private int round(@Nullable Walk walk, List<Statement> iteration, int tests) {
    if (walk == null) {
      return 0;
    }
    int body = tests;
    for (Statement statement : iteration) {
      body += applyAsInt(statement);
    }
    return walk.unrolling() * body;
  }

  private static int own(Statement statement) {
    if (statement instanceof Statement.Loop || statement instanceof Statement.Scan) {
      return LOOP;
    } else if (statement instanceof Statement.Assign) {
      return 2 * CELL;
    } else if (statement instanceof Statement.Print print) {
      return CALL * (1 + print.bytes().length() / ProcedureWriter.PRINT_CHUNK);
    } else if (statement instanceof Statement.Let
        || statement instanceof Statement.Move
        || statement instanceof Statement.If) {
      return 2 * LEAF;
    }
    return CALL;
  }

  private static int expressions(List<Expression> expressions) {
    int bytes = 0;
    for (Expression expression : expressions) {
      if (!expression.operands().isEmpty()) {
        bytes += OPERATION + expressions(expression.operands());
      } else {
        bytes += expression instanceof Expression.Cell ? CELL : LEAF;
      }
    }
    return bytes;
  }
}
