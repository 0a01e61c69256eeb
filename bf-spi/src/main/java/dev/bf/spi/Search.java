package dev.bf.spi;

import dev.bf.ir.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a scan looks for: the first of {@code run} successive cells, a stride apart, that all hold
 * {@code until}. Runs longer than one are only ever of zeros, with nothing added on the way.
 *
 * @param stride the cells from one test to the next
 * @param until the value sought
 * @param add what is added to each cell that is passed
 * @param run how many successive cells must hold the value
 */
public record Search(int stride, long until, long add, int run) {
  private static final int LONGEST_RUN = 6;

  /** The search that a scan makes. */
  public static Search of(Statement.Scan scan) {
    return new Search(scan.stride(), scan.until(), scan.add(), scan.run());
  }

  /**
   * The search that a loop such as {@code [[>]>]} or {@code [[[>]>]>]} makes once it is entered, if
   * it is one. The loop ends on the last zero of the run. Tape checks within it are ignored.
   */
  public static @Nullable Search of(Statement.Loop loop) {
    int run = 1;
    int stride = 0;
    Statement inner = loop;
    while (inner instanceof Statement.Loop outer && run < LONGEST_RUN) {
      List<Statement> body = withoutChecks(outer.body());
      if (outer.offset() != loop.offset()
          || body.size() != 2
          || !(body.get(1) instanceof Statement.Move move)
          || (run > 1 && move.distance() != stride)) {
        return null;
      }
      stride = move.distance();
      inner = body.get(0);
      run++;
    }
    return inner instanceof Statement.Scan scan
            && scan.offset() == loop.offset()
            && scan.stride() == stride
            && scan.until() == 0
            && scan.add() == 0
        ? new Search(stride, 0, 0, run)
        : null;
  }

  /** Enough of a block to tell whether it is two statements and their checks. */
  private static List<Statement> withoutChecks(List<Statement> block) {
    List<Statement> statements = new ArrayList<>();
    for (int index = 0; index < block.size() && statements.size() <= 2; index++) {
      if (!(block.get(index) instanceof Statement.Check)) {
        statements.add(block.get(index));
      }
    }
    return statements;
  }

  /** A key for maps that spares the start-up time of a record's own {@code hashCode}. */
  public List<Number> key() {
    return List.of(stride, until, add, run);
  }
}
