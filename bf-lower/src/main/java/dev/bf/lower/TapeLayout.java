package dev.bf.lower;

import dev.bf.ir.Program;
import dev.bf.ir.Statement;
import java.util.function.IntConsumer;

/**
 * How much tape a program needs, in cells.
 *
 * <pre>
 * | margin | limit | start | limit | margin |
 * </pre>
 *
 * <p>The pointer may go {@link #limit} cells either way from the start. A tape check notices that
 * it has gone further before any access leaves the margins, which must begin as zeros. A tape that
 * grows may begin with nearer limits, but always keeps both margins whole.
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
    int[] reach = {0};
    IntConsumer touch = offset -> reach[0] = Math.max(reach[0], Math.abs(offset));
    program.forEachStatement(statement -> statement.effects().forEachCell(touch));
    return new TapeLayout(program.machine().extent(), reach[0]);
  }

  /**
   * Whether a scan is sure to stop within the margin. The code for any other has to test the limit
   * itself as it goes.
   */
  public static boolean stopsInMargin(Statement.Scan scan) {
    return scan.until() == 0 && Math.abs(scan.stride()) <= SLACK / scan.run();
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
}
