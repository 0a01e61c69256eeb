package dev.bf.lower;

import dev.bf.ir.CellSize;
import dev.bf.ir.Expression;
import dev.bf.ir.Lowered;
import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts a walk with a {@link Lowered.Sweep}, if its iterations are independent and look many. */
final class Sweeps {
  /**
   * The iterations whose tests must pass first, innermost first. A vector load waits for recent
   * stores to single cells, which would cost a short walk more than all its work.
   */
  private static final int[] PROBES = {0, 5, 16};

  private Sweeps() {}

  static Program find(Program program, int maxStride, boolean exactSteps) {
    CellSize size = program.machine().cellSize();
    return HeadStarts.add(
        program,
        (walk, checks, span) ->
            checks.isEmpty() && Math.abs(walk.stride) <= maxStride
                ? of(walk, size, exactSteps, span)
                : null);
  }

  private static @Nullable Statement of(Walk walk, CellSize size, boolean exactSteps, Span span) {
    // A constant that one iteration leaves for the next is no real dependence.
    Carries carries = new Carries(walk, 0, 0, size);
    Lowered.Sweep sweep = new Lowered.Sweep(walk.condition, carries.iteration(false, span), span);
    if (carries.exits().get(0).negated() == null
        || !sweep.isIndependent()
        || SweepPlan.effectOf(sweep, size) == null) {
      return null;
    }
    List<Statement> code = new ArrayList<>();
    if (carries.hasConstants()) {
      if (exactSteps) {
        code.add(oneStep(span));
      }
      code.addAll(carries.iteration(true, span));
    }
    code.add(sweep);
    code.addAll(carries.storesAfterLoop(span));
    for (int iteration : PROBES) {
      Expression tested = new Expression.Cell(walk.condition + iteration * walk.stride);
      code = List.of(new Statement.If(tested, code, List.of(), span));
    }
    return code.get(0);
  }

  /** A loop of one round, which takes the step of a peeled iteration. */
  private static Statement oneStep(Span span) {
    Statement finish = new Lowered.Keep(0, new Expression.Constant(1), span);
    Statement loop =
        new Lowered.Until(List.of(new Expression.Local(0)), false, List.of(finish), span);
    return new Lowered.With(0, List.of(new Expression.Constant(0)), List.of(loop), span);
  }
}
