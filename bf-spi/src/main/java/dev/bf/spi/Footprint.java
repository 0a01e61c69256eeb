package dev.bf.spi;

import dev.bf.ir.Expression;
import dev.bf.ir.Statement;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The cells of a loop that stays in one place and touches few enough to keep all in locals. */
public final class Footprint {
  private final Set<Integer> touched = new TreeSet<>();
  private final Set<Integer> written = new HashSet<>();
  private final int maxCells;

  private Footprint(int maxCells) {
    this.maxCells = maxCells;
  }

  /** The loop's footprint, or null if it is not such a loop. */
  public static @Nullable Footprint of(Statement.Loop loop, int maxCells) {
    Footprint footprint = new Footprint(maxCells);
    return footprint.add(loop) ? footprint : null;
  }

  /** The offsets of the cells that the loop reads or writes, in order. */
  public Set<Integer> offsets() {
    return Collections.unmodifiableSet(touched);
  }

  /** Whether the loop may read or write this cell. */
  public boolean touches(int offset) {
    return touched.contains(offset);
  }

  /** Whether the loop may write this cell. */
  public boolean writes(int offset) {
    return written.contains(offset);
  }

  private boolean add(Statement statement) {
    if (statement instanceof Statement.Assign assign) {
      write(assign.offset());
    } else if (statement instanceof Statement.Read read) {
      write(read.offset());
    } else if (statement instanceof Statement.Loop loop) {
      touched.add(loop.offset());
    } else if (statement instanceof Statement.Move
        || statement instanceof Statement.Scan
        || statement instanceof Statement.Seek
        || statement instanceof Statement.Call
        || statement instanceof Statement.Probe) {
      return false;
    }
    read(statement.effects().reads());
    for (List<Statement> block : statement.blocks()) {
      for (Statement inner : block) {
        if (!add(inner)) {
          return false;
        }
      }
    }
    return touched.size() <= maxCells;
  }

  private void write(int offset) {
    touched.add(offset);
    written.add(offset);
  }

  private void read(List<Expression> expressions) {
    for (Expression expression : expressions) {
      if (expression instanceof Expression.Cell cell) {
        touched.add(cell.offset());
      }
      read(expression.operands());
    }
  }
}
