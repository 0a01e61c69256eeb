package dev.bf.backend.elf.internal;

import dev.bf.ir.Statement;
import dev.bf.spi.Walk;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list of statements, with what the code generator needs to know before it reaches them. */
final class Block {
  private static final int[] NO_USES = {};
  private static final Block[] NO_BLOCKS = {};

  final List<Statement> statements;

  /** The blocks directly inside this one, in order. */
  Block[] inner = NO_BLOCKS;

  /** For each {@code Let} in turn, how often its temporary is used. */
  int[] uses = NO_USES;

  /** For each use within this block of a temporary that the enclosing block defines, its index. */
  List<Integer> borrowed = List.of();

  /**
   * For each statement, and for the end, the cells likely to be read from there on before they are
   * written: bit N stands for all offsets equal to N modulo 64. It is only ever a hint.
   */
  final long[] wanted;

  /** How many statements it has, at all depths. */
  int size;

  /** How far it moves the pointer, if {@link #fixedShift}. */
  int shift;

  /** Whether every path through it moves the pointer equally far, by plain moves. */
  boolean fixedShift = true;

  boolean hasLoops;
  boolean hasCalls;

  /** Set if the block is to be repeated as a walk. */
  @Nullable Walk walk;

  Block(List<Statement> statements) {
    this.statements = statements;
    wanted = new long[statements.size() + 1];
  }

  boolean isBalanced() {
    return fixedShift && shift == 0;
  }
}
