package dev.bf.backend.elf.internal;

import dev.bf.ir.Expression;
import dev.bf.ir.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a block with a fixed shift uses the cells near where it starts. */
final class CellUsage {

  private static final int LOOP_WEIGHT = 4;
  private static final int MAX_WEIGHT = 1 << 16;

  /** One cell's part in the block. */
  static final class Use implements Comparable<Use> {
    final int offset;
    boolean read;
    boolean written;
    private long weight;

    private Use(int offset) {
      this.offset = offset;
    }

    /** The cells that gain most from a register come first. */
    @Override
    public int compareTo(Use other) {
      return Long.compare(other.gain(), gain());
    }

    private long gain() {
      return read && written ? 3 * weight : weight;
    }
  }

  private final List<Use> uses = new ArrayList<>();
  private int position;

  private CellUsage() {}

  /** The uses in a loop, best first. */
  static List<Use> of(int condition, Block body) {
    CellUsage usage = new CellUsage();
    usage.note(condition, LOOP_WEIGHT).read = true;
    usage.block(body.statements, LOOP_WEIGHT);
    List<Use> near = new ArrayList<>();
    for (Use use : usage.uses) {
      if (Math.abs(use.offset) <= Mapping.NEAR) {
        near.add(use);
      }
    }
    near.sort(null);
    return near;
  }

  private void block(List<Statement> statements, int weight) {
    for (Statement statement : statements) {
      if (statement instanceof Statement.Move move) {
        position += move.distance();
      } else if (statement instanceof Statement.Loop loop) {
        int inner = Math.min(weight * LOOP_WEIGHT, MAX_WEIGHT);
        note(loop.offset(), inner).read = true;
        block(loop.body(), inner);
      } else if (statement instanceof Statement.If branch) {
        read(branch.condition(), weight);
        int start = position;
        block(branch.then(), (weight + 1) / 2);
        position = start;
        block(branch.otherwise(), (weight + 1) / 2);
      } else if (statement instanceof Statement.Assign assign) {
        read(assign.value(), weight);
        note(assign.offset(), weight).written = true;
      } else if (statement instanceof Statement.Read read) {
        note(read.offset(), weight).written = true;
      } else {
        for (Expression expression : statement.effects().reads()) {
          read(expression, weight);
        }
      }
    }
  }

  private void read(Expression expression, int weight) {
    if (expression instanceof Expression.Cell cell) {
      note(cell.offset(), weight).read = true;
    } else {
      for (Expression operand : expression.operands()) {
        read(operand, weight);
      }
    }
  }

  private Use note(int offset, int weight) {
    Use use = find(uses, position + offset);
    if (use == null) {
      use = new Use(position + offset);
      uses.add(use);
    }
    use.weight += weight;
    return use;
  }

  static @Nullable Use find(List<Use> uses, int offset) {
    for (Use use : uses) {
      if (use.offset == offset) {
        return use;
      }
    }
    return null;
  }
}
