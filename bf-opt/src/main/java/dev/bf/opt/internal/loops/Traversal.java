package dev.bf.opt.internal.loops;

import dev.bf.ir.Effects;
import dev.bf.ir.Expression;
import dev.bf.ir.Statement;
import dev.bf.opt.internal.analysis.Motion;
import dev.bf.opt.internal.analysis.Temporaries;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A loop over the elements of an array. It only computes, moves by one element on each trip, and
 * leaves the tested cell of every element alone. A plain scan is a walk that does no work.
 *
 * @param touched the cells that a trip reads or writes, counted from the tested one
 * @param written those that it writes
 */
public record Traversal(
    int offset, int stride, List<Statement> work, Set<Integer> touched, Set<Integer> written) {
  private static final int MAX_WORK = 24;

  public static Optional<Traversal> of(Statement statement) {
    if (!(statement instanceof Statement.Loop loop)
        || loop.body().size() > MAX_WORK
        || Motion.finalMove(loop.body()) == 0) {
      return Optional.empty();
    }
    List<Statement> work = loop.body().subList(0, loop.body().size() - 1);
    int stride = Motion.finalMove(loop.body());
    Traversal walk = new Traversal(loop.offset(), stride, work, new HashSet<>(), new HashSet<>());
    return walk.collect(work) && !Temporaries.areNeededBy(loop)
        ? Optional.of(walk)
        : Optional.empty();
  }

  /**
   * Whether, going by a stride, this walk's trip at an element must stay before a later walk's trip
   * at an earlier element.
   */
  public boolean reachesBackInto(Traversal later, int step) {
    return overlapsBehind(written, later.touched, step)
        || overlapsBehind(touched, later.written, step);
  }

  private static boolean overlapsBehind(Set<Integer> own, Set<Integer> others, int step) {
    for (int cell : own) {
      for (int other : others) {
        if ((other - cell) % step == 0 && (other - cell) / step > 0) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean collect(List<Statement> block) {
    for (Statement statement : block) {
      Effects effects = statement.effects();
      if (!effects.isPure()) {
        return false;
      }
      if (effects.writes() instanceof Expression.Cell cell) {
        if ((cell.offset() - offset) % stride == 0) {
          return false;
        }
        written.add(cell.offset() - offset);
        touched.add(cell.offset() - offset);
      }
      for (Expression read : effects.reads()) {
        read.forEachCell(cell -> touched.add(cell - offset));
      }
      for (List<Statement> inner : statement.blocks()) {
        if (!collect(inner)) {
          return false;
        }
      }
    }
    return touched.size() <= MAX_WORK;
  }
}
