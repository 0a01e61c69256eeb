package dev.bf.opt.internal.loops;

import dev.bf.ir.Expression;
import dev.bf.ir.Statement;
import dev.bf.opt.internal.analysis.Facts;
import dev.bf.opt.internal.analysis.Footprint;
import dev.bf.opt.internal.analysis.Increments;
import dev.bf.opt.internal.symbolic.Algebra;
import dev.bf.opt.internal.symbolic.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * An if spelt as a loop that moves the pointer onto a cell known to be zero. A second such loop
 * often follows as the else, as in {@code >+<[>-]>[->]<<}; then both arms end on the same cell.
 *
 * @param branch the if
 * @param length how many statements it replaces
 */
public record Wobble(Statement.If branch, int length) {
  private static final int MAX_BETWEEN = 4;

  public static Optional<Wobble> at(
      List<Statement> block, int index, Facts facts, Footprint.Cache footprints, Algebra algebra) {
    if (block.get(index) instanceof Statement.If branch) {
      return withNextStore(branch, block, index, facts, footprints);
    }
    if (!(block.get(index) instanceof Statement.Loop loop)
        || !endsWithMove(loop.body())
        || facts.holds(loop.offset(), Value.ZERO)) {
      return Optional.empty();
    }
    Footprint body = footprints.of(loop.body());
    if (body.losesPointer()
        || body.distance() == 0
        || !body.valueAtEnd(loop.offset(), facts, algebra).isZero()) {
      return Optional.empty();
    }
    int next = index + 1;
    while (next < block.size()
        && next <= index + MAX_BETWEEN
        && block.get(next) instanceof Statement.Assign) {
      next++;
    }
    Expression test = new Expression.Cell(loop.offset());
    if (next < block.size() && block.get(next) instanceof Statement.Loop second) {
      List<Statement> then = new ArrayList<>(loop.body());
      then.addAll(block.subList(index + 1, next));
      Value tested = footprints.summarize(then).valueAtEnd(second.offset(), facts, algebra);
      if (tested.isZero()) {
        List<Statement> otherwise = block.subList(index + 1, next + 1);
        return Optional.of(
            new Wobble(new Statement.If(test, then, otherwise, loop.span()), next + 1 - index));
      }
    }
    return Optional.of(new Wobble(Entered.only(loop, loop.body()), 1));
  }

  /** After an if that moves, what was known of a cell is lost, so its store goes into the arms. */
  private static Optional<Wobble> withNextStore(
      Statement.If branch,
      List<Statement> block,
      int index,
      Facts facts,
      Footprint.Cache footprints) {
    if (index + 1 == block.size()
        || !branch.otherwise().isEmpty()
        || !(block.get(index + 1) instanceof Statement.Assign store)
        || Increments.amount(store, store.offset()).isEmpty()
        || !facts.value(store.offset()).isConstant()
        || footprints.of(branch.then()).isBalanced()) {
      return Optional.empty();
    }
    List<Statement> then = new ArrayList<>(branch.then());
    then.add(store);
    return Optional.of(
        new Wobble(new Statement.If(branch.condition(), then, List.of(store), branch.span()), 2));
  }

  private static boolean endsWithMove(List<Statement> body) {
    return !body.isEmpty() && body.get(body.size() - 1) instanceof Statement.Move;
  }
}
