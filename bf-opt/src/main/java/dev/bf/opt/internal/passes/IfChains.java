package dev.bf.opt.internal.passes;

import dev.bf.ir.Expression;
import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.opt.internal.analysis.Temporaries;
import dev.bf.opt.internal.symbolic.Algebra;
import dev.bf.opt.internal.symbolic.Budget;
import dev.bf.opt.internal.symbolic.Effect;
import dev.bf.opt.internal.symbolic.Evaluator;
import dev.bf.opt.internal.symbolic.Progression;
import dev.bf.opt.internal.symbolic.Scheduler;
import dev.bf.opt.internal.symbolic.Speller;
import dev.bf.opt.internal.symbolic.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Replaces a chain like {@code [->+<[->+<[->+<[ rest ]]]]} by one comparison: either the counter
 * outlasts the levels and the rest runs, or it says how many levels are entered.
 */
final class IfChains {
  private static final int MIN_LEVELS = 2;

  /** The count of levels must fit the narrowest cell. */
  private static final int MAX_LEVELS = 255;

  private final Algebra algebra;

  private IfChains(Algebra algebra) {
    this.algebra = algebra;
  }

  static Program apply(Program program, Budget budget) {
    return program.mapProcedures(
        new IfChains(new Algebra(program.machine().cellSize(), budget))::rewrite);
  }

  private List<Statement> rewrite(List<Statement> block) {
    List<Statement> out = new ArrayList<>(block.size());
    for (Statement statement : block) {
      out.add(shorten(statement).mapBlocks(this::rewrite));
    }
    return out;
  }

  /** Collapses the outer levels of a chain, as far as they repeat. */
  private Statement shorten(Statement statement) {
    if (statement instanceof Statement.If branch
        && branch.condition() instanceof Expression.Cell cell
        && !branch.then().isEmpty()
        && tests(branch.then().get(branch.then().size() - 1), cell.offset())
        && !Temporaries.areNeededBy(branch)) {
      return algebra.budget().attempt(() -> shorten(branch, cell.offset())).orElse(statement);
    }
    return statement;
  }

  private Optional<Statement> shorten(Statement.If branch, int counter) {
    List<Level> levels = new ArrayList<>();
    Effect previous = new Effect(algebra);
    for (Optional<Level> level = level(branch, counter);
        level.isPresent() && levels.size() < MAX_LEVELS;
        level = level(level.get().inner, counter)) {
      levels.add(new Level(asSteps(level.get().effect, previous), level.get().inner));
      previous = level.get().effect;
    }
    Optional<Statement> whole = collapseRepeats(levels, counter, branch.span());
    if (whole.isPresent() || levels.isEmpty()) {
      return whole;
    }
    return collapseRepeats(levels.subList(1, levels.size()), counter, branch.span())
        .map(inner -> withLast(branch, inner));
  }

  private static Statement withLast(Statement.If branch, Statement last) {
    List<Statement> then = new ArrayList<>(branch.then());
    then.set(then.size() - 1, last);
    return new Statement.If(branch.condition(), then, List.of(), branch.span());
  }

  /** Known values turn the adds to a known cell into constants; this turns them back. */
  private Effect asSteps(Effect level, Effect previous) {
    Effect steps = level.copy();
    for (int offset : level.changed()) {
      if (level.get(offset).isConstant() && previous.get(offset).isConstant()) {
        Value step = algebra.subtract(level.get(offset), previous.get(offset));
        steps.set(offset, algebra.add(Value.cell(offset), step));
      }
    }
    return steps;
  }

  private Optional<Statement> collapseRepeats(List<Level> levels, int counter, Span span) {
    for (int period = 1; period <= 2; period++) {
      int count = period;
      while (count < levels.size() && levels.get(count).isLike(levels.get(count - period))) {
        count++;
      }
      if (count >= MIN_LEVELS * period) {
        return collapse(levels.subList(0, count), period, counter, span);
      }
    }
    return Optional.empty();
  }

  private Optional<Statement> collapse(List<Level> levels, int period, int counter, Span span) {
    Effect first = levels.get(0).effect;
    Effect second = levels.get(1).effect;
    Optional<Progression> level = Progression.of(first);
    Optional<Progression> round = Progression.of(period == 1 ? first : first.then(second));
    Optional<Value> trips = level.flatMap(each -> each.tripsToZero(Value.cell(counter)));
    if (trips.isEmpty() || round.isEmpty() || !first.get(counter).equals(second.get(counter))) {
      return Optional.empty();
    }
    Value length = algebra.constant(period);
    Function<Value, Effect> after =
        entered ->
            level
                .orElseThrow()
                .advance(
                    round.get().advance(new Effect(algebra), algebra.divide(entered, length)),
                    algebra.remainder(entered, length));
    Value count = algebra.constant(levels.size());
    Effect all = after.apply(count);
    Effect some = after.apply(trips.get());
    some.set(counter, Value.ZERO);
    if (all.ifSmall().isEmpty() || some.ifSmall().isEmpty()) {
      return Optional.empty();
    }
    List<Statement> deep = Scheduler.statements(all, span);
    Statement rest = levels.get(levels.size() - 1).inner;
    deep.addAll(rest instanceof Statement.If entered ? entered.then() : List.of(rest));
    return new Speller(algebra)
        .spellCondition(algebra.less(count, trips.get()))
        .map(outlasts -> new Statement.If(outlasts, deep, Scheduler.statements(some, span), span));
  }

  /** An if on the counter that computes something, and ends with another test of the counter. */
  private Optional<Level> level(Statement statement, int counter) {
    if (!(statement instanceof Statement.If branch && tests(branch, counter))
        || branch.then().isEmpty()) {
      return Optional.empty();
    }
    List<Statement> work = branch.then().subList(0, branch.then().size() - 1);
    Statement inner = branch.then().get(work.size());
    if (!tests(inner, counter) || (setsTemporaries(work) && Temporaries.areNeededBy(inner))) {
      return Optional.empty();
    }
    return Evaluator.effectOf(work, algebra, Value::cell).map(effect -> new Level(effect, inner));
  }

  private static boolean setsTemporaries(List<Statement> block) {
    for (Statement statement : block) {
      if (statement instanceof Statement.Let) {
        return true;
      }
    }
    return false;
  }

  /** Whether a statement does nothing when the counter is zero. */
  private static boolean tests(Statement statement, int counter) {
    return (statement instanceof Statement.Loop loop && loop.offset() == counter)
        || (statement instanceof Statement.If branch
            && branch.otherwise().isEmpty()
            && branch.condition() instanceof Expression.Cell cell
            && cell.offset() == counter);
  }

  private record Level(Effect effect, Statement inner) {
    boolean isLike(Level other) {
      return effect.sameAs(other.effect);
    }
  }
}
