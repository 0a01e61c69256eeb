package dev.bf.lower;

import dev.bf.ir.Effects;
import dev.bf.ir.Expression;
import dev.bf.ir.Lowered;
import dev.bf.ir.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a loop that stays in one place uses its cells. */
final class CellUsage {
  private static final int LOOP_WEIGHT = 4;
  private static final int MAX_WEIGHT = 1 << 16;

  /** One cell's part in the loop. */
  static final class Use {
    final int offset;
    boolean read;
    boolean written;
    private long weight;

    private Use(int offset) {
      this.offset = offset;
    }

    private long gain() {
      return read && written ? 3 * weight : weight;
    }
  }

  /** The cells, those that gain most from a local first. */
  final List<Use> uses = new ArrayList<>();

  /** How deep the loop's blocks nest. */
  int height;

  private final int maxCells;
  private int statementsLeft;
  private int position;

  private CellUsage(int maxCells, int maxStatements) {
    this.maxCells = maxCells;
    statementsLeft = maxStatements;
  }

  /** The usage of a loop, or null if it moves, reaches cells that it does not name, or is large. */
  static @Nullable CellUsage of(Statement.Loop loop, int maxCells, int maxStatements) {
    CellUsage usage = new CellUsage(maxCells, maxStatements);
    if (!usage.add(loop, 1, 0)) {
      return null;
    }
    usage.uses.sort((left, right) -> Long.compare(right.gain(), left.gain()));
    return usage;
  }

  private boolean add(Statement statement, int outerWeight, int depth) {
    Effects effects = statement.effects();
    if (statementsLeft-- < 0
        || effects.pointer().isLost()
        || effects.touchesAnyCell()
        || statement instanceof Lowered) {
      return false;
    }
    int weight =
        statement.repeats() ? Math.min(outerWeight * LOOP_WEIGHT, MAX_WEIGHT) : outerWeight;
    for (Expression expression : effects.reads()) {
      expression.forEachCell(offset -> note(offset, weight).read = true);
    }
    if (effects.writes() instanceof Expression.Cell cell) {
      note(cell.offset(), weight).written = true;
    }
    position += effects.distance();
    height = Math.max(height, depth);
    // Cells are loaded before the loop, and so before the tape checks that a long move needs.
    return Math.abs(position) <= TapeLayout.SLACK
        && uses.size() <= maxCells
        && addBlocks(statement, statement.repeats() ? weight : (weight + 1) / 2, depth + 1);
  }

  /** A loop must end where it began, and the arms of an if in one place. */
  private boolean addBlocks(Statement statement, int weight, int depth) {
    int start = position;
    Integer end = statement.repeats() ? start : null;
    for (List<Statement> block : statement.blocks()) {
      position = start;
      for (Statement inner : block) {
        if (!add(inner, weight, depth)) {
          return false;
        }
      }
      if (end != null && position != end) {
        return false;
      }
      end = position;
    }
    return true;
  }

  private Use note(int offset, int weight) {
    Use found = null;
    for (int index = 0; found == null && index < uses.size(); index++) {
      found = uses.get(index).offset == position + offset ? uses.get(index) : null;
    }
    if (found == null) {
      found = new Use(position + offset);
      uses.add(found);
    }
    found.weight += weight;
    return found;
  }
}
