package dev.bf.testkit.fuzz;

import java.util.SortedMap;

/**
 * What a program did on the {@link ReferenceInterpreter}.
 *
 * @param ending whether the program ends
 * @param output the bytes written, one character each
 * @param pointer where the pointer stopped, in cells right of the start
 * @param cells the cells that are not zero, by their distance right of the start
 * @param sawEof whether a read met the end of input
 * @param iterations how often the body of a loop began
 * @param steps how many commands were run
 * @param lowest the leftmost cell that was used
 * @param highest the rightmost one
 */
public record Outcome(
    Ending ending,
    String output,
    int pointer,
    SortedMap<Integer, Long> cells,
    boolean sawEof,
    int iterations,
    int steps,
    int lowest,
    int highest) {

  /** What is known of a program's end. */
  public enum Ending {
    /** It ran to its end. */
    ENDS,
    /** It used a cell off a bounded tape. */
    EXHAUSTED,
    /** It came back to an earlier state, so it never ends. */
    ENDLESS,
    /** It ran out of steps or tape first. */
    UNDECIDED
  }
}
