package dev.bf.opt.internal.loops;

import dev.bf.ir.Expression;
import dev.bf.ir.Statement;
import dev.bf.opt.internal.analysis.Footprint;
import dev.bf.opt.internal.analysis.Motion;
import dev.bf.opt.internal.symbolic.Algebra;
import dev.bf.opt.internal.symbolic.Effect;
import dev.bf.opt.internal.symbolic.Guard;
import dev.bf.opt.internal.symbolic.Path;
import dev.bf.opt.internal.symbolic.PathFinder;
import dev.bf.opt.internal.symbolic.Scheduler;
import dev.bf.opt.internal.symbolic.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Straightens a loop body whose ifs push the pointer aside and whose scans bring it back in line.
 * The paths that end on the same cell are those that its author meant. They become selects, behind
 * a guard that sends all others to the body as written.
 */
final class Realignment {
  private static final int MAX_BODY = 30;
  private static final int MAX_COST = 64;

  /** A scan that realigns takes a step or two. One that may take this many crosses an array. */
  private static final int ARRAY_STEPS = 3;

  private final Guard guard;

  private Realignment(Algebra algebra) {
    guard = new Guard(algebra);
  }

  static boolean mayStraighten(Statement.Loop loop, Footprint body) {
    return body.losesPointer()
        && body.isSilent()
        && body.size() <= MAX_BODY
        && hasUnevenIf(loop.body());
  }

  static Optional<Solution> straighten(Statement.Loop loop, Algebra algebra) {
    List<Path> paths =
        commonestEnd(PathFinder.paths(loop.body(), ARRAY_STEPS, algebra, Value::cell));
    if (paths.size() < 2 || longestScan(paths) == ARRAY_STEPS) {
      return Optional.empty();
    }
    Realignment realignment = new Realignment(algebra);
    Effect effect = realignment.merge(paths, 0);
    // Such a loop is one more if, for the loop around it to straighten.
    boolean runsOnce = effect.get(paths.get(0).move() + loop.offset()).isZero();
    if (runsOnce || effect.ifSmall().isEmpty() || Scheduler.cost(effect) > MAX_COST) {
      return Optional.empty();
    }
    int move = paths.get(0).move();
    return realignment.guard.fails().map(fails -> like -> code(like, fails, effect, move));
  }

  private static Statement code(Statement.Loop loop, Expression fails, Effect effect, int move) {
    List<Statement> straight = Scheduler.statements(effect, loop.span());
    straight.add(new Statement.Move(move, loop.span()));
    return new Statement.If(fails, loop.body(), straight, loop.span());
  }

  private static boolean hasUnevenIf(List<Statement> block) {
    for (Statement statement : block) {
      for (List<Statement> inner : statement.blocks()) {
        if ((statement instanceof Statement.If && Motion.distance(inner).orElse(0) != 0)
            || hasUnevenIf(inner)) {
          return true;
        }
      }
    }
    return false;
  }

  /** The paths that end on the cell where most do; of equally many, those that scan least. */
  private static List<Path> commonestEnd(List<Path> paths) {
    Map<Integer, List<Path>> byEnd = new TreeMap<>();
    for (Path path : paths) {
      byEnd.computeIfAbsent(path.move(), move -> new ArrayList<>()).add(path);
    }
    List<Path> best = List.of();
    for (List<Path> group : byEnd.values()) {
      if (group.size() > best.size()
          || (group.size() == best.size() && longestScan(group) < longestScan(best))) {
        best = group;
      }
    }
    return best;
  }

  private static int longestScan(List<Path> paths) {
    int longest = 0;
    for (Path path : paths) {
      longest = Math.max(longest, path.longestScan());
    }
    return longest;
  }

  /** Joins paths that agree on their first tests. */
  private Effect merge(List<Path> paths, int agreed) {
    Path first = paths.get(0);
    if (agreed == first.tests().size()) {
      return first.effect();
    }
    List<Path> zero = new ArrayList<>();
    List<Path> nonZero = new ArrayList<>();
    for (Path path : paths) {
      (path.tests().get(agreed).zero() ? zero : nonZero).add(path);
    }
    Path.Test test = first.tests().get(agreed);
    if (zero.isEmpty() || nonZero.isEmpty()) {
      guard.require(test);
      return merge(paths, agreed + 1);
    }
    return merge(nonZero, agreed + 1).orElse(test.value(), merge(zero, agreed + 1));
  }
}
