package dev.bf.backend.elf.internal.flow;

import dev.bf.ir.Statement;
import java.util.List;

/** A list of statements, with what the code generator needs to know before it reaches them. */
final class BlockPlan {
  private static final int[] NO_USES = {};
  private static final BlockPlan[] NO_BLOCKS = {};

  final List<Statement> statements;

  /** The blocks directly inside this one, in order. */
  BlockPlan[] inner = NO_BLOCKS;

  /** For each {@code Let} in turn, how often its temporary is used. */
  int[] uses = NO_USES;

  /** For each use within this block of a temporary that the enclosing block defines, its index. */
  List<Integer> borrowed = List.of();

  /**
   * For each statement, and for the end, the cells likely to be read from there on before they are
   * written: bit N stands for all offsets equal to N modulo 64. It is only ever a hint.
   */
  final long[] wanted;

  /** Whether it has loops other than scans. */
  boolean hasLoops;

  boolean hasCalls;

  /** Whether it only computes and moves, so that nothing in it looks at the count of steps. */
  boolean isQuiet = true;

  /** Whether one of its own statements is a move. */
  boolean moves;

  BlockPlan(List<Statement> statements) {
    this.statements = statements;
    wanted = new long[statements.size() + 1];
  }
}
