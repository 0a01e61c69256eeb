package dev.bf.lower;

import dev.bf.ir.Expression;
import dev.bf.ir.Statement;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Straight-line code and one move, which repeat until a test says otherwise. */
final class Walk {
  private static final int MAX_STATEMENTS = 32;
  private static final int MAX_UNROLLED_ITERATIONS = 4;
  private static final int MAX_UNROLLED_OPERATIONS = 48;

  /** An iteration without its move: assignments and lets that use no outside temporary. */
  final List<Statement> body;

  final int stride;

  /** The cell that ends the loop by being zero. */
  final int condition;

  /** What else ends the walk, by not being zero. */
  final @Nullable Expression guard;

  /** For each cell that is written, the index of the last statement to do so. */
  final Map<Integer, Integer> lastWrites = new HashMap<>();

  /** The same for each cell that is read; -1 if only the tests read it. */
  final Map<Integer, Integer> lastReads = new HashMap<>();

  /** Roughly how many instructions an iteration has. */
  private int operations = 1;

  private final BitSet temporaries = new BitSet();

  private Walk(List<Statement> body, int stride, int condition, @Nullable Expression guard) {
    this.body = body;
    this.stride = stride;
    this.condition = condition;
    this.guard = guard;
  }

  /** The walk that repeats a block, if the block is fit for one. */
  static @Nullable Walk of(List<Statement> block, int condition, @Nullable Expression guard) {
    int length = block.size() - 1;
    if (length < 0
        || length > MAX_STATEMENTS
        || !(block.get(length) instanceof Statement.Move move)
        || move.distance() == 0) {
      return null;
    }
    Walk walk = new Walk(block.subList(0, length), move.distance(), condition, guard);
    return walk.survey() ? walk : null;
  }

  /** Where the tape checks that end a block begin. */
  static int firstCheck(List<Statement> block) {
    int end = block.size();
    while (end > 0 && block.get(end - 1) instanceof Statement.Check) {
      end--;
    }
    return end;
  }

  /** Whether an iteration's last store to a cell is of zero. */
  boolean clears(int cell) {
    Integer index = lastWrites.get(cell);
    return index != null
        && ((Statement.Assign) body.get(index)).value() instanceof Expression.Constant constant
        && constant.value() == 0;
  }

  /** How many iterations to write out in each round, for code of a modest size. */
  int unrolling() {
    return Math.max(1, Math.min(MAX_UNROLLED_OPERATIONS / operations, MAX_UNROLLED_ITERATIONS));
  }

  /** Notes what an iteration reads, writes and costs, and says whether a walk may do all that. */
  private boolean survey() {
    lastReads.put(condition, -1);
    if (guard != null && !survey(guard, -1)) {
      return false;
    }
    for (int index = 0; index < body.size(); index++) {
      Statement statement = body.get(index);
      operations++;
      if (statement instanceof Statement.Assign assign && survey(assign.value(), index)) {
        lastWrites.put(assign.offset(), index);
      } else if (statement instanceof Statement.Let let && survey(let.value(), index)) {
        temporaries.set(let.index());
      } else {
        return false;
      }
    }
    return true;
  }

  private boolean survey(Expression expression, int index) {
    if (expression instanceof Expression.Cell cell) {
      lastReads.put(cell.offset(), index);
    } else if (expression instanceof Expression.Temporary temporary) {
      return temporaries.get(temporary.index());
    }
    for (Expression operand : expression.operands()) {
      if (!survey(operand, index)) {
        return false;
      }
    }
    operations += expression.operands().isEmpty() ? 0 : 1;
    return true;
  }
}
