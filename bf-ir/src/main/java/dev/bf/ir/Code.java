package dev.bf.ir;

import java.util.List;

/**
 * A procedure flattened for the interpreter.
 *
 * @param instructions see {@link Opcode}
 * @param statements the statements that instructions refer to
 * @param loops the loops, scans and hangs, each before any that is around it
 * @param registers the number of registers; temporaries, scratch registers and locals take turns
 * @param marks the number of marks
 * @param reach the largest offset, either way
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed once built.
record Code(
    int[] instructions,
    List<Statement> statements,
    List<Extent> loops,
    int registers,
    int marks,
    int reach) {
  /** The addresses of a statement's instructions, without the end. */
  record Extent(Statement statement, int start, int end) {}

  /** The register of a temporary. */
  public static int temporary(int index) {
    return 3 * index;
  }

  static int scratch(int depth) {
    return temporary(depth) + 1;
  }

  static int local(int index) {
    return temporary(index) + 2;
  }

  /** The number of instructions. */
  public int size() {
    return instructions.length / Opcode.WIDTH;
  }
}
