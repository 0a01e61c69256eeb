package dev.bf.lab.trace;

import dev.bf.api.StopReason;
import dev.bf.ir.Diagnostic;
import java.util.List;

/**
 * What one run relied on, that not every Brainfuck machine offers.
 *
 * @param stop why the run ended; the rest holds up to there
 * @param lowestCell the leftmost cell that it used, counted from the start
 * @param highestCell the rightmost one
 * @param findings the first place of each of {@code left-of-start}, {@code long-tape}, {@code
 *     ring}, {@code wraparound}, {@code large-output} and {@code end-of-input} that occurred, in
 *     the order of the run
 */
public record Needs(StopReason stop, int lowestCell, int highestCell, List<Diagnostic> findings) {
  /** Copies the list. */
  public Needs {
    findings = List.copyOf(findings);
  }
}
