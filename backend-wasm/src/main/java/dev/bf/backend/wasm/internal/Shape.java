package dev.bf.backend.wasm.internal;

import dev.bf.ir.Effects;
import dev.bf.ir.Expression;
import dev.bf.ir.Lowered;
import dev.bf.ir.Program;
import dev.bf.ir.Statement;
import dev.bf.ir.Verifier;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** What a block holds, as far as it decides whether and how a loop becomes a function. */
final class Shape {
  /** Variables are numbered with the temporaries first, and then the IR's locals. */
  static final int FIRST_LOCAL = Verifier.MAX_TEMPORARIES;

  static final int VARIABLES = FIRST_LOCAL + Verifier.MAX_LOCALS;

  private final BitSet outerVariables = new BitSet(0);

  private int height;
  private boolean unrolled;

  private Shape() {}

  /** The shape of each loop of a program. */
  static Map<Statement, Shape> ofLoops(Program program) {
    Survey survey = new Survey(program.procedures().size());
    for (int index = survey.heights.length - 1; index >= 0; index--) {
      survey.heights[index] = survey.shape(program.procedures().get(index)).height;
    }
    return survey.loops;
  }

  /** How deep its loops nest, counting those of the procedures that it calls. */
  int height() {
    return height;
  }

  /** Whether it holds several iterations of a walk. */
  boolean isUnrolled() {
    return unrolled;
  }

  /** The variables that it uses but does not define. */
  BitSet outerVariables() {
    return outerVariables;
  }

  private void use(Expression expression) {
    if (expression instanceof Expression.Temporary temporary) {
      outerVariables.set(temporary.index());
    } else if (expression instanceof Expression.Local local) {
      outerVariables.set(FIRST_LOCAL + local.index());
    }
    expression.operands().forEach(this::use);
  }

  private void include(Shape inner) {
    height = Math.max(height, inner.height);
    outerVariables.or(inner.outerVariables);
  }

  private static final class Survey {
    private final IdentityHashMap<Statement, Shape> loops = new IdentityHashMap<>();
    private final int[] heights;

    Survey(int procedures) {
      heights = new int[procedures];
    }

    Shape shape(List<Statement> block) {
      Shape shape = new Shape();
      for (int index = block.size() - 1; index >= 0; index--) {
        prepend(block.get(index), shape);
      }
      return shape;
    }

    private void prepend(Statement statement, Shape shape) {
      Effects effects = statement.effects();
      Shape own = statement.repeats() ? new Shape() : shape;
      for (List<Statement> block : statement.blocks()) {
        Shape inner = shape(block);
        own.include(inner);
        own.unrolled |= statement.repeats() && inner.unrolled;
      }
      if (effects.writes() instanceof Expression.Temporary temporary) {
        own.outerVariables.clear(temporary.index());
      } else if (effects.writes() != null) {
        own.use(effects.writes());
      } else if (statement instanceof Lowered.With scope) {
        own.outerVariables.clear(FIRST_LOCAL + scope.first(), VARIABLES);
      } else if (statement instanceof Statement.Call call) {
        own.height = Math.max(own.height, heights[call.procedure()]);
      }
      own.unrolled |= statement instanceof Lowered.Leave;
      effects.reads().forEach(own::use);
      if (statement.repeats()) {
        // A resumable loop only takes rounds off the one around it.
        own.height += statement instanceof Lowered.Until walk && walk.resumable() ? 0 : 1;
        loops.put(statement, own);
        shape.include(own);
      }
    }
  }
}
