package dev.bf.opt.internal.passes;

import com.google.common.base.Suppliers;
import dev.bf.ir.CellSize;
import dev.bf.ir.Effects;
import dev.bf.ir.Expression;
import dev.bf.ir.Pass;
import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.opt.internal.analysis.Footprint;
import dev.bf.opt.internal.analysis.Motion;
import dev.bf.opt.internal.analysis.TapeMap;
import dev.bf.opt.internal.loops.Ferry;
import dev.bf.opt.internal.symbolic.Effect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Replaces a scan over cells that are already known not to be zero by a jump to their far end. A
 * mark is set wherever the pointer comes to rest; {@link DeadMarks} drops those that are not used.
 */
final class Shortcuts {
  private static final int MAX_SHUTTLE = 200;
  private static final int MAX_PEELED = 40;
  private static final int MAX_ROUNDS = 4;
  private static final int FULL_SCAN = 100;

  private final CellSize size;
  private final Footprint.Cache footprints;
  private final IntSupplier unusedTemporary;
  private final List<Statement> out = new ArrayList<>();
  private TapeMap map;

  /** What the scans that are left cost, a short one counting as one. */
  private int scanCost;

  private Shortcuts(
      CellSize size, Footprint.Cache footprints, IntSupplier unusedTemporary, TapeMap map) {
    this.unusedTemporary = unusedTemporary;
    this.size = size;
    this.footprints = footprints;
    this.map = map;
  }

  static Program apply(Program program) {
    boolean[] marked = {false};
    program.forEachStatement(statement -> marked[0] |= statement instanceof Statement.Seek);
    if (marked[0]) {
      return program;
    }
    CellSize size = program.machine().cellSize();
    return program.mapProcedures(
        body -> {
          Supplier<Integer> unused = Suppliers.memoize(() -> Statement.Let.unusedIn(body));
          Shortcuts pass = new Shortcuts(size, new Footprint.Cache(), unused::get, new TapeMap());
          pass.startAfresh(Span.NONE);
          return DeadMarks.remove(pass.addAll(body).out);
        });
  }

  private Shortcuts addAll(List<Statement> block) {
    Pass.stopIfInterrupted();
    for (Statement statement : block) {
      if (statement instanceof Statement.Scan scan) {
        addScan(scan);
      } else if (statement instanceof Statement.Loop loop) {
        addLoop(loop);
      } else if (statement instanceof Statement.If branch && !Motion.isBalanced(branch)) {
        addBranch(branch, fork().entering(branch.condition()).addAll(branch.then()));
      } else {
        addPlain(statement);
      }
    }
    return this;
  }

  private void addPlain(Statement statement) {
    out.add(statement);
    Effects effects = statement.effects();
    if (statement instanceof Statement.Assign assign
        && assign.value() instanceof Expression.Constant constant) {
      map.store(assign.offset(), constant.value() == 0);
    } else if (effects.writes() instanceof Expression.Cell cell) {
      map.store(cell.offset(), null);
    }
    boolean lost = effects.pointer().isLost() || effects.touchesAnyCell();
    for (List<Statement> block : statement.blocks()) {
      Footprint footprint = footprints.of(block);
      lost |= !footprint.isBalanced();
      perhapsStore(footprint);
    }
    map.moveTo(map.mark(), map.pointer() + effects.distance());
    if (lost) {
      startAfresh(statement.span());
    }
  }

  /** Records the stores of a block that may or may not run. */
  private void perhapsStore(Footprint footprint) {
    for (int entry = 0; entry < footprint.changes().size(); entry++) {
      map.perhapsStore(
          footprint.changes().offsetAt(entry), storesZero(footprint.changes().valueAt(entry)));
    }
  }

  private @Nullable Boolean storesZero(Footprint.Change change) {
    return change.keeps(change.value()) ? size.wrap(change.value()) == 0 : null;
  }

  private void addScan(Statement.Scan scan) {
    if (scan.until() != 0 || scan.add() != 0) {
      out.add(scan);
      map.setOut(scan.stride());
      if (scan.add() != 0) {
        map.store(scan.offset(), null);
      }
      arrive(scan.offset(), false, false, scan.until() == 0, scan.span());
      return;
    }
    Optional<TapeMap.Shortcut> shortcut = map.shortcut(scan.offset(), scan.stride());
    if (shortcut.isPresent() && Math.abs(shortcut.get().offset()) <= Effect.MAX_OFFSET) {
      take(shortcut.get(), scan);
    } else {
      scanCost += FULL_SCAN;
      out.add(scan);
      boolean moves = map.knows(scan.offset(), false);
      map.setOut(scan.stride());
      arrive(scan.offset(), moves, true, true, scan.span());
    }
  }

  private void take(TapeMap.Shortcut shortcut, Statement.Scan scan) {
    Span span = scan.span();
    out.add(new Statement.Seek(shortcut.mark(), span));
    map.moveTo(shortcut.mark(), 0);
    if (!map.knows(shortcut.offset(), true)) {
      out.add(new Statement.Scan(shortcut.offset(), scan.stride(), 0, 0, span));
      out.add(new Statement.Mark(shortcut.mark(), span));
      scanCost++;
      map.extend(shortcut.trail());
      map.learn(shortcut.offset(), true);
    }
    if (shortcut.offset() != scan.offset()) {
      addPlain(new Statement.Move(shortcut.offset() - scan.offset(), span));
    }
  }

  private void arrive(int offset, boolean moved, boolean leftNonZero, boolean zero, Span span) {
    map.arrive(offset, moved, leftNonZero);
    map.learn(offset, zero);
    out.add(new Statement.Mark(map.mark(), span));
  }

  private void addLoop(Statement.Loop loop) {
    Footprint footprint = footprints.of(loop.body());
    if (footprint.isBalanced()) {
      addPlain(loop);
    } else if (!footprint.losesPointer()) {
      addWalk(loop, footprint);
    } else if (footprint.size() > MAX_SHUTTLE || nestsTravel(loop.body()) || !addShuttle(loop)) {
      Shortcuts body = fork();
      body.startAfresh(loop.span());
      body.map.learn(loop.offset(), false);
      out.add(new Statement.Loop(loop.offset(), body.addAll(loop.body()).out, loop.span()));
      scanCost += body.scanCost;
      startAfresh(loop.span());
    }
    map.learn(loop.offset(), true);
  }

  /** A loop that moves by the same distance on each trip passes over cells as a scan does. */
  private void addWalk(Statement.Loop loop, Footprint footprint) {
    int stride = footprint.distance();
    boolean leavesNonZero = true;
    for (int entry = 0; entry < footprint.changes().size(); entry++) {
      int ahead = footprint.changes().offsetAt(entry) - loop.offset();
      boolean passed = ahead % stride == 0 && ahead / stride <= 0;
      leavesNonZero &=
          !passed || Boolean.FALSE.equals(storesZero(footprint.changes().valueAt(entry)));
    }
    out.add(loop);
    boolean moves = map.knows(loop.offset(), false);
    map.setOut(stride);
    perhapsStore(footprint);
    arrive(loop.offset(), moves, leavesNonZero, true, loop.span());
  }

  /** A loop that goes out and comes back can keep what it knows from one trip to the next. */
  private boolean addShuttle(Statement.Loop loop) {
    Shortcuts plain = fork();
    boolean settles = plain.addSteadily(loop);
    if ((!settles || plain.scanCost > 0) && footprints.of(loop.body()).size() <= MAX_PEELED) {
      // The first trip may find the way for the others.
      Expression test = new Expression.Cell(loop.offset());
      Shortcuts peeled = fork().entering(test).addAll(loop.body());
      int onFirstTrip = peeled.scanCost;
      peeled.scanCost = 0;
      if (peeled.addSteadily(loop) && peeled.scanCost < (settles ? plain.scanCost : onFirstTrip)) {
        addBranch(new Statement.If(test, List.of(), List.of(), loop.span()), peeled);
        return true;
      }
    }
    if (settles) {
      out.addAll(plain.out);
      map = plain.map;
    }
    return settles;
  }

  /** Adds a loop, if some of what is known now holds again at the end of every trip. */
  private boolean addSteadily(Statement.Loop loop) {
    for (int round = 0; round < MAX_ROUNDS; round++) {
      Shortcuts body = fork().entering(new Expression.Cell(loop.offset())).addAll(loop.body());
      if (body.map.implies(map)) {
        Statement.Loop steady = new Statement.Loop(loop.offset(), body.out, loop.span());
        out.add(Ferry.solve(steady, size, unusedTemporary));
        scanCost += body.scanCost;
        return true;
      }
      if (!map.meet(body.map)) {
        return false;
      }
    }
    return false;
  }

  /** Whether a block holds a loop that scans. Trying those again and again would multiply. */
  private boolean nestsTravel(List<Statement> block) {
    for (Statement statement : block) {
      for (List<Statement> inner : statement.blocks()) {
        boolean isLoop = statement instanceof Statement.Loop;
        if (isLoop ? footprints.of(inner).losesPointer() : nestsTravel(inner)) {
          return true;
        }
      }
    }
    return false;
  }

  private void addBranch(Statement.If branch, Shortcuts then) {
    Shortcuts otherwise = fork();
    if (branch.condition() instanceof Expression.Cell cell) {
      otherwise.map.learn(cell.offset(), true);
    }
    otherwise.addAll(branch.otherwise());
    out.add(new Statement.If(branch.condition(), then.out, otherwise.out, branch.span()));
    scanCost += then.scanCost + otherwise.scanCost;
    map = then.map;
    if (!map.meet(otherwise.map)) {
      startAfresh(branch.span());
    }
  }

  private Shortcuts fork() {
    return new Shortcuts(size, footprints, unusedTemporary, map.copy());
  }

  private Shortcuts entering(Expression condition) {
    if (condition instanceof Expression.Cell cell) {
      map.learn(cell.offset(), false);
    }
    return this;
  }

  private void startAfresh(Span span) {
    map = new TapeMap();
    out.add(new Statement.Mark(map.mark(), span));
  }
}
