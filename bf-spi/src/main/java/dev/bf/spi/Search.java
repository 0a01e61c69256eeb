package dev.bf.spi;

import dev.bf.ir.Statement;
import java.util.List;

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

  /** The search that a scan makes. */
  public static Search of(Statement.Scan scan) {
    return new Search(scan.stride(), scan.until(), scan.add(), scan.run());
  }

  /** A key for maps that spares the start-up time of a record's own {@code hashCode}. */
  public List<Number> key() {
    return List.of(stride, until, add, run);
  }
}
