package dev.bf.lower;

import dev.bf.ir.CellSize;
import dev.bf.ir.Expression;
import dev.bf.ir.Lowered;
import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.ir.Verifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Unrolls each {@link Walk}. Where a loop's body is one if, it stays in either arm for as long as
 * that is a walk.
 */
final class Walks {
  /** Past this many statements of copies, the rest of a program is left small rather than fast. */
  private static final int MAX_COPIED = 1 << 21;

  /** The most blocks that a walk and its loop nest. */
  private static final int LEVELS = 4;

  private final CellSize size;
  private final boolean exactSteps;
  private int copied;

  /** The first temporary that the current procedure leaves unused, or -1 before it is needed. */
  private int spare;

  private List<Statement> procedure = List.of();

  private Walks(CellSize size, boolean exactSteps) {
    this.size = size;
    this.exactSteps = exactSteps;
  }

  static Program unroll(Program program, boolean exactSteps) {
    return program.mapProcedures(new Walks(program.machine().cellSize(), exactSteps)::procedure);
  }

  private List<Statement> procedure(List<Statement> body) {
    procedure = body;
    spare = -1;
    return rewrite(body, 0);
  }

  private List<Statement> rewrite(List<Statement> block, int depth) {
    List<Statement> out = new ArrayList<>(block.size());
    for (Statement statement : block) {
      boolean hasRoom = depth + LEVELS <= Program.MAX_DEPTH && copied < MAX_COPIED;
      out.add(
          statement instanceof Statement.Loop loop && hasRoom
              ? loop(loop, depth)
              : statement.mapBlocks(inner -> rewrite(inner, depth + 1)));
    }
    return out;
  }

  private Statement loop(Statement.Loop loop, int depth) {
    int end = Walk.firstCheck(loop.body());
    List<Statement> work = loop.body().subList(0, end);
    List<Statement> checks = loop.body().subList(end, loop.body().size());
    Walk whole = checks.isEmpty() ? Walk.of(work, loop.offset(), null) : null;
    if (whole != null) {
      return whole(loop, carriesOf(whole));
    }
    List<Statement> body = new ArrayList<>();
    if (end == 1 && work.get(0) instanceof Statement.If choice) {
      Expression condition = choice.condition();
      body.add(
          new Statement.If(
              condition,
              condition instanceof Expression.Outside
                  ? choice.then()
                  : arm(loop, choice.then(), Expression.isZero(condition), checks, depth + 2),
              arm(loop, choice.otherwise(), condition, checks, depth + 2),
              choice.span()));
    } else {
      body.addAll(arm(loop, work, null, checks, depth + 1));
    }
    body.addAll(checks);
    return loop.mapBlocks(unused -> body);
  }

  private Statement whole(Statement.Loop loop, Carries carries) {
    Span span = loop.span();
    boolean peels = carries.hasConstants();
    List<Statement> code = code(carries, peels, false, List.of(), span);
    if (carries.isEmpty()) {
      return code.get(0);
    }
    // A loop that ends after one round takes the step of the peeled iteration.
    return peels && exactSteps
        ? new Statement.Loop(loop.offset(), code, span)
        : new Statement.If(new Expression.Cell(loop.offset()), code, List.of(), span);
  }

  /**
   * Code for one trip of a loop, which goes on with the next trips while they are the same walk.
   */
  private List<Statement> arm(
      Statement.Loop loop,
      List<Statement> trip,
      @Nullable Expression guard,
      List<Statement> checks,
      int depth) {
    Walk walk = Walk.of(trip, loop.offset(), guard);
    // The first iteration and a whole round go unchecked.
    if (walk == null
        || (!checks.isEmpty()
            && (1L + walk.unrolling()) * Math.abs(walk.stride) > TapeLayout.SLACK)) {
      return rewrite(trip, depth);
    }
    List<Statement> ahead = new ArrayList<>(checks);
    ahead.removeIf(check -> ((Statement.Check) check).right() != walk.stride > 0);
    return code(carriesOf(walk), true, true, ahead, loop.span());
  }

  private List<Statement> code(
      Carries carries, boolean peels, boolean resumable, List<Statement> checks, Span span) {
    List<Expression> exits = carries.exits();
    List<Statement> iteration = carries.iteration(false, span);
    List<Statement> round = new ArrayList<>(iteration);
    for (int copy = 1; copy < carries.walk.unrolling(); copy++) {
      round.add(new Lowered.Leave(exits, span));
      round.addAll(iteration);
    }
    round.addAll(checks);
    copied += round.size();

    List<Statement> code = new ArrayList<>(peels ? carries.iteration(true, span) : List.of());
    code.add(new Lowered.Until(exits, resumable, round, span));
    code.addAll(carries.storesAfterLoop(span));
    List<Expression> loads = carries.loads();
    return loads.isEmpty() ? code : List.of(new Lowered.With(0, loads, code, span));
  }

  private Carries carriesOf(Walk walk) {
    if (spare < 0) {
      spare = Statement.Let.unusedIn(procedure);
    }
    return new Carries(walk, spare, Verifier.MAX_TEMPORARIES - spare, size);
  }
}
