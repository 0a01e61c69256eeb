package dev.bf.backend.wasm.internal;

import dev.bf.ir.Expression;
import dev.bf.ir.Program;
import dev.bf.ir.Statement;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** What a block holds, as far as it decides whether and how a loop becomes a function. */
final class Shape {
  private final BitSet outerTemporaries = new BitSet(0);

  private int height;

  private Shape() {}

  /** The shape of each loop of a program. */
  static Map<Statement.Loop, Shape> ofLoops(Program program) {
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

  /** The temporaries that it uses but does not define. */
  BitSet outerTemporaries() {
    return outerTemporaries;
  }

  private void include(Shape inner) {
    height = Math.max(height, inner.height);
    outerTemporaries.or(inner.outerTemporaries);
  }

  private static final class Survey {
    private final IdentityHashMap<Statement.Loop, Shape> loops = new IdentityHashMap<>();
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
      if (statement instanceof Statement.Let let) {
        shape.outerTemporaries.clear(let.index());
      } else if (statement instanceof Statement.Loop loop) {
        Shape inner = shape(loop.body());
        inner.height++;
        loops.put(loop, inner);
        shape.include(inner);
      } else if (statement instanceof Statement.If branch) {
        shape.include(shape(branch.then()));
        shape.include(shape(branch.otherwise()));
      } else if (statement instanceof Statement.Call call) {
        shape.height = Math.max(shape.height, heights[call.procedure()]);
      }
      for (Expression expression : statement.effects().reads()) {
        expression.addTemporariesTo(shape.outerTemporaries);
      }
    }
  }
}
