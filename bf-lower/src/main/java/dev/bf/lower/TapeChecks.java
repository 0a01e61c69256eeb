package dev.bf.lower;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.bf.lower.TapeLayout.SLACK;

import dev.bf.ir.Effects;
import dev.bf.ir.Expression;
import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Places the few {@link Statement.Check}s that keep a program on a tape laid out by {@link
 * TapeLayout}. At a check that finds the pointer past its side's limit, the backend stops with
 * {@code tape exhausted}, or grows the tape until the pointer is within it.
 *
 * <p>Balanced loops and short moves get no check. A scan or a walk that must stop at the margin's
 * zeros gets one, after it. Other loops get one a round, on the side that they move to.
 */
final class TapeChecks {
  /** How far past a limit a mark may lie. */
  private static final int MARK_SLACK = SLACK / 2;

  private final Block[] procedures;

  private TapeChecks(int procedureCount) {
    procedures = new Block[procedureCount];
  }

  /** The program with its checks. Place them before {@linkplain Splitter splitting}. */
  static Program place(Program program) {
    TapeChecks checks = new TapeChecks(program.procedures().size());
    List<List<Statement>> bodies = new ArrayList<>();
    // A huge program's equal procedures are one object, and stay so.
    IdentityHashMap<List<Statement>, Block> done = new IdentityHashMap<>();
    for (int index = checks.procedures.length - 1; index >= 0; index--) {
      checks.procedures[index] =
          done.computeIfAbsent(
              program.procedures().get(index), body -> checks.checked(body).frozen());
      bodies.add(checks.procedures[index].statements);
    }
    Collections.reverse(bodies);
    return program.withProcedures(bodies);
  }

  private Block checked(List<Statement> statements) {
    Block block = new Block();
    for (Statement statement : statements) {
      if (statement instanceof Statement.Move move) {
        block.addMove(move);
      } else if (statement instanceof Statement.Scan scan) {
        block.addWalk(scan, scan.stride() > 0, Drift.NONE);
      } else if (statement instanceof Statement.Loop loop) {
        addLoop(loop, block);
      } else if (statement instanceof Statement.If branch) {
        Block then = checked(branch.then());
        Block otherwise = checked(branch.otherwise());
        block.add(
            new Statement.If(
                branch.condition(), then.statements, otherwise.statements, branch.span()),
            then.left.or(otherwise.left),
            then.right.or(otherwise.right));
      } else if (statement instanceof Statement.Call call) {
        block.add(call, procedures[call.procedure()].left, procedures[call.procedure()].right);
      } else if (statement instanceof Statement.Mark) {
        block.add(statement, Drift.needing(SLACK - MARK_SLACK), Drift.needing(SLACK - MARK_SLACK));
      } else if (statement instanceof Statement.Seek) {
        block.add(statement, Drift.jump(MARK_SLACK), Drift.jump(MARK_SLACK));
      } else {
        checkArgument(
            !statement.effects().pointer().isLost() && statement.blocks().isEmpty(),
            "no rule bounds the pointer in %s",
            statement.getClass());
        block.statements.add(statement);
      }
    }
    return block;
  }

  private void addLoop(Statement.Loop loop, Block block) {
    Block body = checked(loop.body());
    int stride = body.stride();
    if (stride != 0 && !writesAhead(loop.body(), -loop.offset(), stride)) {
      block.addWalk(loop, stride > 0, (stride > 0 ? body.left : body.right).repeated());
      return;
    }
    if (body.left.creeps() || body.left.repeated().furthest() > SLACK) {
      body.check(false, loop.span());
    }
    if (body.right.creeps() || body.right.repeated().furthest() > SLACK) {
      body.check(true, loop.span());
    }
    block.add(
        loop.mapBlocks(unchecked -> body.statements), body.left.repeated(), body.right.repeated());
  }

  /**
   * Whether a block of a walk may write a cell that a later round tests.
   *
   * @param start where the pointer is, counted from the cell that this round tested
   */
  private static boolean writesAhead(List<Statement> block, int start, int stride) {
    int pointer = start;
    for (Statement statement : block) {
      Effects effects = statement.effects();
      if (effects.touchesAnyCell()
          || (effects.writes() instanceof Expression.Cell cell
              && isAhead(pointer + cell.offset(), stride))) {
        return true;
      }
      for (List<Statement> inner : statement.blocks()) {
        if (writesAhead(inner, pointer, stride)) {
          return true;
        }
      }
      pointer += shift(statement);
    }
    return false;
  }

  private static boolean isAhead(int cell, int stride) {
    return cell % stride == 0 && cell / stride > 0;
  }

  /** How far a statement of a walk moves: its loops are balanced, and its ifs' arms agree. */
  private static int shift(Statement statement) {
    int shift = statement.effects().distance();
    if (statement instanceof Statement.If branch) {
      for (Statement inner : branch.then()) {
        shift += shift(inner);
      }
    }
    return shift;
  }

  /** Checked statements. Entered within the limits, they never stray more than the slack. */
  private static final class Block {
    private List<Statement> statements = new ArrayList<>();
    private Drift left = Drift.NONE;
    private Drift right = Drift.NONE;

    Block frozen() {
      statements = List.copyOf(statements);
      return this;
    }

    void add(Statement statement, Drift leftward, Drift rightward) {
      if (left.then(leftward).furthest() > SLACK) {
        check(false, statement.span());
      }
      if (right.then(rightward).furthest() > SLACK) {
        check(true, statement.span());
      }
      statements.add(statement);
      left = left.then(leftward).touching();
      right = right.then(rightward).touching();
    }

    void addMove(Statement.Move move) {
      statements.add(move);
      left = left.moved(-move.distance());
      right = right.moved(move.distance());
      if (left.furthest() > SLACK || right.furthest() > SLACK) {
        check(move.distance() > 0, move.span());
      }
      left = left.touching();
      right = right.touching();
    }

    /** Adds a loop that may run into the margin, and has this drift on the other side. */
    void addWalk(Statement walk, boolean rightward, Drift behind) {
      add(walk, rightward ? behind : Drift.NONE, rightward ? Drift.NONE : behind);
      check(rightward, walk.span());
    }

    void check(boolean rightward, Span span) {
      statements.add(new Statement.Check(rightward, span));
      if (rightward) {
        right = right.then(Drift.CHECK);
      } else {
        left = left.then(Drift.CHECK);
      }
    }

    /** How far every path through the block moves, or zero if they differ or hold a check. */
    int stride() {
      boolean fixed =
          left.end().isRelative()
              && right.end().isRelative()
              && left.end().relative() == -right.end().relative();
      return fixed ? right.end().relative() : 0;
    }
  }
}
