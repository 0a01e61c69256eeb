package dev.bf.backend.elf.internal.flow;

import dev.bf.backend.elf.internal.code.Condition;
import dev.bf.backend.elf.internal.code.Operand;
import dev.bf.ir.Expression;
import dev.bf.ir.Lowered;
import dev.bf.ir.Statement;
import java.util.List;

/**
 * The choice of instructions for one processor. An expression comes after {@link Demand#begin},
 * unless it is part of a statement.
 */
public interface Processor {
  /** The widest stride, in cells, at which one scan for a run of zeros beats nested loops. */
  int widestRunStride();

  /** The widest stride, in cells, at which a sweep beats a walk; 0 if it has no code for one. */
  int widestSweepStride();

  /** The value of an expression, to be released after use. */
  LiveValue evaluate(Expression expression);

  /** A register or an address that has an expression's value, for the next instruction to read. */
  Operand operand(Expression expression);

  /** Sets the flags, and returns the condition under which an expression is not zero. */
  Condition test(Expression expression);

  /** Sets the flags, and returns the condition under which a word has a bit of a mask set. */
  Condition testWords(List<Integer> offsets, long mask);

  /**
   * Emits the assignment at an index, perhaps with those after it, and returns how many in all.
   *
   * @param wanted the cells read afterwards, as {@link Demand#has} takes them
   */
  int assign(List<Statement> block, int index, long wanted);

  /**
   * Moves the pointer's register until the scan's cell is the first of the run that it seeks. It
   * may change the lag.
   */
  void scan(Statement.Scan scan);

  /** Does some iterations of a sweep, and moves the pointer's register past them. */
  void sweep(Lowered.Sweep sweep);

  /** Emits the routines that code has called since the last time. */
  void emitRoutines();

  /** Code that runs once, before all other. */
  void emitStart();
}
