package dev.bf.opt.internal.passes;

import dev.bf.ir.Feature;
import dev.bf.ir.Program;
import dev.bf.opt.Level;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The one list of passes. Levels, {@code --passes} and the help text all come from it. */
public final class Passes {
  public static final List<Entry> PIPELINE =
      List.of(
          new Entry("compaction", Level.O1, Compaction::apply),
          new Entry("offsets", Level.O2, Offsets::apply),
          new Entry("loops", Level.O2, Simplifier::classifyLoops),
          new Entry("if-chains", Level.O2, IfChains::apply),
          new Entry("fusion", Level.O2, Fusion::apply),
          new Entry("evaluation", Level.O2, Evaluation::apply),
          new Entry("closed-forms", Level.O2, Simplifier::findClosedForms),
          new Entry("scans", Level.O2, Scans::apply),
          new Entry("late-offsets", Level.O2, Offsets::apply),
          new Entry("shortcuts", Level.O2, Shortcuts::apply, Set.of(Feature.MARKS)),
          new Entry("dead-stores", Level.O2, DeadStores::apply));

  private Passes() {}

  /**
   * A row of the table.
   *
   * @param level the lowest level that runs the pass
   * @param needs features that the pass adds and that cannot be lowered; without them it is skipped
   */
  public record Entry(
      String name, Level level, UnaryOperator<Program> rewrite, Set<Feature> needs) {
    Entry(String name, Level level, UnaryOperator<Program> rewrite) {
      this(name, level, rewrite, Set.of());
    }
  }
}
