package dev.bf.opt.internal.symbolic;

import dev.bf.ir.Statement;
import java.util.function.IntFunction;

/**
 * Runs a block along one outcome of each of its tests. The pointer is then always known, however
 * the brackets move it.
 */
abstract class Follower extends Evaluator {
  final Algebra algebra;

  Follower(Algebra algebra, IntFunction<Value> initial) {
    super(algebra, initial);
    this.algebra = algebra;
  }

  /** Whether to go on as if a value were zero. */
  abstract boolean decideZero(Value value);

  /** Whether to follow a loop or a scan into this step, counted from 1. */
  abstract boolean follows(Statement loop, int step, boolean hasMoved);

  @Override
  boolean run(Statement statement) {
    int start = pointer;
    if (statement instanceof Statement.If branch && !testsPointer(branch)) {
      return run(decideZero(branch.condition().accept(this)) ? branch.otherwise() : branch.then());
    } else if (statement instanceof Statement.Loop loop) {
      for (int step = 1; !decideZero(load(loop.offset())); step++) {
        if (!follows(loop, step, pointer != start) || !run(loop.body())) {
          return false;
        }
      }
    } else if (statement instanceof Statement.Scan scan) {
      for (int step = 1; !decideZero(algebra.add(load(scan.offset()), -scan.until())); step++) {
        if (!follows(scan, step, pointer != start)
            || !store(scan.offset(), algebra.add(load(scan.offset()), scan.add()))
            || !super.run(new Statement.Move(scan.stride(), scan.span()))) {
          return false;
        }
      }
    } else {
      return super.run(statement);
    }
    return true;
  }
}
