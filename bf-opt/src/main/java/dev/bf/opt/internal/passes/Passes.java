package dev.bf.opt.internal.passes;

import dev.bf.ir.Feature;
import dev.bf.ir.Pass;
import dev.bf.ir.Program;
import dev.bf.opt.internal.symbolic.Budget;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** The one list of passes. Levels, {@code --passes} and the help text all come from it. */
public final class Passes {
  public static final List<Entry> PIPELINE =
      List.of(
          new Entry("compaction", 1, Compaction::apply),
          new Entry("outlining", 2, Outlining::apply),
          new Entry("offsets", 2, Offsets::apply),
          new Entry("loops", 2, Simplifier::classifyLoops),
          new Entry("if-chains", 2, IfChains::apply),
          new Entry("fusion", 2, Fusion::apply),
          new Entry("evaluation", 2, Evaluation::apply),
          new Entry("closed-forms", 2, Simplifier::findClosedForms),
          new Entry("scans", 2, Scans::apply),
          new Entry("late-offsets", 2, Offsets::apply),
          new Entry("shortcuts", 2, Shortcuts::apply, Feature.MARKS),
          new Entry("leaps", 2, Leaping::apply),
          new Entry("dead-stores", 2, DeadStores::apply));

  private Passes() {}

  /**
   * A row of the table.
   *
   * @param level the number of the lowest level that runs the pass
   * @param needs features that the pass adds and that cannot be lowered; without them it is skipped
   */
  public record Entry(
      String name, int level, BiFunction<Program, Budget, Program> rewrite, Set<Feature> needs) {
    /** A pass that works with formulas, or searches. */
    Entry(String name, int level, BiFunction<Program, Budget, Program> rewrite) {
      this(name, level, rewrite, Set.of());
    }

    /** A pass that is linear as it stands, and needs no budget. */
    Entry(String name, int level, UnaryOperator<Program> rewrite, Feature... needs) {
      this(name, level, (program, budget) -> rewrite.apply(program), Set.of(needs));
    }

    /** Runs the pass, with a budget of its own. */
    public Program apply(Program program) {
      Pass.stopIfInterrupted();
      return rewrite.apply(program, new Budget(program));
    }
  }
}
