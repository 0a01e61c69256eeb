package dev.bf.opt.internal.passes;

import dev.bf.ir.CellSize;
import dev.bf.ir.Effects;
import dev.bf.ir.Expression;
import dev.bf.ir.Pass;
import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.opt.internal.OffsetMap;
import dev.bf.opt.internal.analysis.Increments;
import dev.bf.opt.internal.analysis.Motion;
import dev.bf.opt.internal.symbolic.Effect;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/**
 * Defers pointer moves, which become offsets, and composes the constant changes to each cell. A
 * move is left only at the end of a block that does not end where it began.
 */
final class Offsets {
  /** Past this, the pointer catches up before code that moves it, to keep offsets short. */
  private static final int MAX_DRIFT = 24;

  private final CellSize size;
  private final List<Statement> out = new ArrayList<>();

  /** Empty whenever a block begins or ends, so all blocks share it. */
  private final OffsetMap<Change> pending;

  private final boolean inBalancedCode;
  private int lag;
  private Span moves = Span.NONE;

  // The body of the latest loop, and the lag there.
  private List<Statement> lastBody = List.of();
  private int lastLag;

  private Offsets(CellSize size, OffsetMap<Change> pending, int lag, boolean inBalancedCode) {
    this.size = size;
    this.pending = pending;
    this.lag = lag;
    this.inBalancedCode = inBalancedCode;
  }

  static Program apply(Program program) {
    CellSize size = program.machine().cellSize();
    return program.mapProcedures(
        body -> new Offsets(size, new OffsetMap<>(), 0, false).rewrite(body, 0));
  }

  private List<Statement> rewrite(List<Statement> block, int endLag) {
    Pass.stopIfInterrupted();
    for (Statement statement : block) {
      if (statement instanceof Statement.Move move) {
        lag += move.distance();
        moves = move.span();
        if (Math.abs(lag) > Effect.MAX_OFFSET) {
          flushChanges();
          catchUp(0);
        }
      } else if (!(statement instanceof Statement.Assign assign && compose(assign))) {
        flushChanges();
        add(statement);
      }
    }
    flushChanges();
    catchUp(endLag);
    return out;
  }

  private boolean compose(Statement.Assign assign) {
    int offset = assign.offset() + lag;
    if (assign.value() instanceof Expression.Constant constant) {
      pending.put(offset, new Change(true, constant.value(), assign.span()));
      return true;
    }
    OptionalLong amount = Increments.amount(assign, assign.offset());
    if (amount.isPresent()) {
      Change old = pending.getOrDefault(offset, Change.NONE);
      Span span = old.span.union(assign.span());
      pending.put(offset, new Change(old.set, size.wrap(old.value + amount.getAsLong()), span));
    }
    return amount.isPresent();
  }

  private void add(Statement statement) {
    Effects.Pointer use = statement.effects().pointer();
    if (use == Effects.Pointer.SHOWS || use == Effects.Pointer.JUMPS) {
      catchUp(0);
    }
    boolean stays = inBalancedCode;
    if (!stays && Math.abs(lag) > MAX_DRIFT) {
      stays = Motion.isBalanced(statement);
      if (!stays && !isOneStepFromLastLoop()) {
        catchUp(0);
      }
    }
    boolean balanced = stays;
    int deferred = lag + Motion.commonMove(statement);
    int endLag = Math.abs(deferred) <= Effect.MAX_OFFSET ? deferred : lag;
    out.add(
        statement
            .shifted(lag)
            .mapBlocks(body -> new Offsets(size, pending, lag, balanced).rewrite(body, endLag)));
    lag = endLag;
    if (statement instanceof Statement.Loop loop) {
      lastBody = loop.body();
      lastLag = lag;
    }
  }

  /** A move here would part a walk from its way back, or an if from its else, however wide. */
  private boolean isOneStepFromLastLoop() {
    int stride = Math.abs(Motion.distance(lastBody).orElse(0));
    return stride != 0 && Math.abs(lag - lastLag) == stride;
  }

  private void catchUp(int remainingLag) {
    if (lag != remainingLag) {
      out.add(new Statement.Move(lag - remainingLag, moves));
      lag = remainingLag;
      lastBody = List.of();
    }
  }

  private void flushChanges() {
    if (pending.isEmpty()) {
      return;
    }
    for (int entry = 0; entry < pending.size(); entry++) {
      Change change = pending.valueAt(entry);
      if (change.set) {
        out.add(
            new Statement.Assign(
                pending.offsetAt(entry), new Expression.Constant(change.value), change.span));
      } else if (change.value != 0) {
        out.add(Increments.of(pending.offsetAt(entry), change.value, size, change.span));
      }
    }
    pending.clear();
  }

  /** A cell is set to the value, or has the value added. */
  private record Change(boolean set, long value, Span span) {
    static final Change NONE = new Change(false, 0, Span.NONE);
  }
}
