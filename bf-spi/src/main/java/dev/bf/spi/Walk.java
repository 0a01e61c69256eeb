package dev.bf.spi;

import dev.bf.ir.Expression;
import dev.bf.ir.Statement;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Straight-line code and one move, which repeat until a test says otherwise. It is a loop's whole
 * body, or an arm of the if that is: then it also ends when the other arm is due.
 */
public final class Walk {
  private static final int MAX_STATEMENTS = 32;
  private static final int MAX_DISTANCE = 1 << 16;
  private static final int MAX_UNROLLED_ITERATIONS = 4;
  private static final int MAX_UNROLLED_OPERATIONS = 48;

  /** An iteration without its move: assignments and lets that use no outside temporary. */
  final List<Statement> body;

  private final int stride;

  /** The cell that ends the loop by being zero. */
  final int condition;

  /** What else ends the walk, by not being zero. */
  final @Nullable Expression guard;

  /** For each cell that is written, the index of the last statement to do so. */
  final Map<Integer, Integer> lastWrites = new HashMap<>();

  /** The cells that the body or the tests read. */
  final Set<Integer> reads = new HashSet<>();

  /** Roughly how many instructions an iteration has. */
  private int operations = 1;

  private final Set<Integer> temporaries = new HashSet<>();

  private Walk(List<Statement> body, int stride, int condition, @Nullable Expression guard) {
    this.body = body;
    this.stride = stride;
    this.condition = condition;
    this.guard = guard;
  }

  /** The walk that a loop on this cell makes with this body, if it is one. */
  public static @Nullable Walk ofBody(int condition, List<Statement> body) {
    return of(body, condition, null);
  }

  /** The if that is all of a loop's body, but for tape checks after it, if there is one. */
  public static Statement.@Nullable If choiceIn(List<Statement> body) {
    int end = body.size();
    while (end > 0 && body.get(end - 1) instanceof Statement.Check) {
      end--;
    }
    return end == 1 && body.get(0) instanceof Statement.If choice ? choice : null;
  }

  /** The walk of a loop whose whole body is an if, while it takes the first arm. */
  public static @Nullable Walk ofThen(int condition, Statement.If body) {
    return of(body.then(), condition, Expression.isZero(body.condition()));
  }

  /** The same while it takes the second arm. */
  public static @Nullable Walk ofOtherwise(int condition, Statement.If body) {
    return of(body.otherwise(), condition, body.condition());
  }

  /** How far each iteration moves. */
  public int stride() {
    return stride;
  }

  /** How many iterations to write out in each round, for code of a modest size. */
  public int unrolling() {
    return Math.max(1, Math.min(MAX_UNROLLED_OPERATIONS / operations, MAX_UNROLLED_ITERATIONS));
  }

  private static @Nullable Walk of(
      List<Statement> block, int condition, @Nullable Expression guard) {
    int length = block.size() - 1;
    if (length < 0
        || length > MAX_STATEMENTS
        || !(block.get(length) instanceof Statement.Move move)
        || move.distance() == 0
        || !isNear(move.distance())) {
      return null;
    }
    Walk walk = new Walk(block.subList(0, length), move.distance(), condition, guard);
    return walk.survey() ? walk : null;
  }

  private static boolean isNear(int offset) {
    return Math.abs(offset) <= MAX_DISTANCE;
  }

  /** Notes what an iteration reads, writes and costs, and says whether a walk may do all that. */
  private boolean survey() {
    if (!survey(new Expression.Cell(condition)) || (guard != null && !survey(guard))) {
      return false;
    }
    for (int i = 0; i < body.size(); i++) {
      Statement statement = body.get(i);
      operations++;
      if (statement instanceof Statement.Assign assign
          && isNear(assign.offset())
          && survey(assign.value())) {
        lastWrites.put(assign.offset(), i);
      } else if (statement instanceof Statement.Let let && survey(let.value())) {
        temporaries.add(let.index());
      } else {
        return false;
      }
    }
    return true;
  }

  private boolean survey(Expression expression) {
    if (expression instanceof Expression.Cell cell) {
      reads.add(cell.offset());
      return isNear(cell.offset());
    } else if (expression instanceof Expression.Temporary temporary) {
      return temporaries.contains(temporary.index());
    }
    for (Expression operand : expression.operands()) {
      if (!survey(operand)) {
        return false;
      }
    }
    operations += expression.operands().isEmpty() ? 0 : 1;
    return true;
  }
}
