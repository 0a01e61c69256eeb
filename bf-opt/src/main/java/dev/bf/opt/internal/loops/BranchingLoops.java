package dev.bf.opt.internal.loops;

import dev.bf.ir.Expression;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.opt.internal.OffsetMap;
import dev.bf.opt.internal.analysis.Footprint;
import dev.bf.opt.internal.symbolic.Algebra;
import dev.bf.opt.internal.symbolic.Guard;
import dev.bf.opt.internal.symbolic.Path;
import dev.bf.opt.internal.symbolic.PathFinder;
import dev.bf.opt.internal.symbolic.Scheduler;
import dev.bf.opt.internal.symbolic.Speller;
import dev.bf.opt.internal.symbolic.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the {@link EventLoop} in a loop whose body branches, and writes the code for it. */
final class BranchingLoops {
  private static final int MAX_BODY = 60;
  private static final int MAX_PATHS = 4;

  /** A scan that stands for an if takes one step. {@link Clearance} relies on that. */
  private static final int MAX_SCAN_STEPS = 1;

  private final Statement.Loop loop;
  private final Footprint footprint;
  private final Algebra algebra;

  /** Scratch cells that the body reads before it resets them, with their values after a trip. */
  private final OffsetMap<Value> scratch = new OffsetMap<>();

  private BranchingLoops(Statement.Loop loop, Footprint footprint, Algebra algebra) {
    this.loop = loop;
    this.footprint = footprint;
    this.algebra = algebra;
  }

  static boolean mayClose(Footprint body) {
    return body.size() <= MAX_BODY && body.isSilent() && !body.alwaysMoves();
  }

  static Optional<Solution> close(Statement.Loop loop, Footprint footprint, Algebra algebra) {
    return new BranchingLoops(loop, footprint, algebra).close();
  }

  private Optional<Solution> close() {
    List<Path> paths = new ArrayList<>();
    for (Path path : PathFinder.paths(loop.body(), MAX_SCAN_STEPS, algebra, this::initial)) {
      if (path.move() == 0 && paths.size() < MAX_PATHS && path.effect().ifSmall().isPresent()) {
        paths.add(path);
      }
    }
    for (Path path : paths) {
      for (int offset : scratch.offsets()) {
        path.effect().set(offset, Value.cell(offset));
      }
    }
    for (int second = 1; second < paths.size(); second++) {
      for (int first = 0; first < second; first++) {
        Optional<Solution> code =
            EventLoop.solve(paths.get(first), paths.get(second), loop.offset()).flatMap(this::code);
        if (code.isPresent()) {
          return code;
        }
      }
    }
    return Optional.empty();
  }

  private Value initial(int offset) {
    Footprint.Change change = footprint.changes().get(offset);
    if (!footprint.isBalanced()
        || offset == loop.offset()
        || change == null
        || change.kind() != Footprint.Kind.SET) {
      return Value.cell(offset);
    }
    Value value = algebra.constant(change.value());
    scratch.put(offset, value);
    return value;
  }

  private Optional<Solution> code(EventLoop solved) {
    Guard guard = new Guard(algebra);
    solved.assumptions().forEach(guard::require);
    Optional<Expression> fails = guard.fails();
    Optional<Expression> reachesEvent = new Speller(algebra).spellCondition(solved.reachesEvent());
    if (fails.isEmpty() || reachesEvent.isEmpty()) {
      return Optional.empty();
    }
    // A solution that counts trips also covers a loop that is skipped.
    boolean needsTest = !guard.alwaysHolds() || solved.reachesEvent().isConstant();
    return Optional.of(
        new ClosedForm(solved, fails.get(), reachesEvent.get(), needsTest, !scratch.isEmpty()));
  }

  private record ClosedForm(
      EventLoop solved,
      Expression fails,
      Expression reachesEvent,
      boolean needsTest,
      boolean needsFirstTrip)
      implements Solution {
    @Override
    public Statement codeFor(Statement.Loop loop) {
      Span span = loop.span();
      Statement closed =
          new Statement.If(
              reachesEvent,
              Scheduler.statements(solved.withEvents(), span),
              Scheduler.statements(solved.withoutEvents(), span),
              span);
      Statement guarded = new Statement.If(fails, List.of(loop), List.of(closed), span);
      Statement whole = needsTest ? Entered.only(loop, List.of(guarded)) : closed;
      if (!needsFirstTrip) {
        return whole;
      }
      List<Statement> afterFirstTrip = new ArrayList<>(loop.body());
      afterFirstTrip.add(whole);
      return Entered.only(loop, afterFirstTrip);
    }
  }
}
