package dev.bf.spi;

import dev.bf.ir.Expression;
import dev.bf.ir.Program;
import dev.bf.ir.Statement;
import java.util.List;

/**
 * How much tape a program needs, in cells.
 *
 * <pre>
 * | margin | limit | start | limit | margin |
 * </pre>
 *
 * <p>The pointer may go {@link #limit} cells either way from the start. {@link TapeChecks} notices
 * that it has gone further before any access leaves the margins, which must begin as zeros. A tape
 * that grows may begin with nearer limits, but always keeps both margins whole.
 *
 * @param tapeSize the cells guaranteed on each side of the start
 * @param reach the largest distance from the pointer at which the program touches a cell
 */
public record TapeLayout(int tapeSize, int reach) {
  /** How far past a limit the pointer may stray unchecked. */
  public static final int SLACK = 1024;

  /** How many cells beyond the one where it stops a scan may read. */
  public static final int LOOKAHEAD = 4 * SLACK;

  /** The layout for this program. */
  public static TapeLayout of(Program program) {
    int reach = 0;
    for (List<Statement> procedure : program.procedures()) {
      reach = Math.max(reach, reach(procedure));
    }
    return new TapeLayout(program.machine().tapeSize(), reach);
  }

  /** How far from the start the pointer may be. It lags the source's by up to the reach. */
  public int limit() {
    return tapeSize + reach;
  }

  /**
   * The cells beyond each limit. The outermost cell that is not zero lies within slack + reach, an
   * unchecked walk can stand a reach beyond it, and its last round adds slack + reach again.
   */
  public int margin() {
    return 2 * SLACK + 3 * reach + LOOKAHEAD;
  }

  /** The index of the starting cell in the whole tape. */
  public int origin() {
    return margin() + limit();
  }

  /** The length of the whole tape. */
  public long length() {
    return 2L * origin() + 1;
  }

  private static int reach(List<Statement> block) {
    int reach = 0;
    for (Statement statement : block) {
      reach = Math.max(reach, Math.abs(offset(statement)));
      for (Expression expression : statement.effects().reads()) {
        reach = Math.max(reach, reach(expression));
      }
      for (List<Statement> inner : statement.blocks()) {
        reach = Math.max(reach, reach(inner));
      }
    }
    return reach;
  }

  private static int reach(Expression expression) {
    int reach = expression instanceof Expression.Cell cell ? Math.abs(cell.offset()) : 0;
    for (Expression operand : expression.operands()) {
      reach = Math.max(reach, reach(operand));
    }
    return reach;
  }

  private static int offset(Statement statement) {
    if (statement instanceof Statement.Assign assign) {
      return assign.offset();
    } else if (statement instanceof Statement.Read read) {
      return read.offset();
    } else if (statement instanceof Statement.Loop loop) {
      return loop.offset();
    }
    return statement instanceof Statement.Scan scan ? scan.offset() : 0;
  }
}
