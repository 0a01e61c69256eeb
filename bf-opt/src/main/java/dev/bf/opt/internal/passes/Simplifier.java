package dev.bf.opt.internal.passes;

import dev.bf.ir.Expression;
import dev.bf.ir.LoopKind;
import dev.bf.ir.LoopNote;
import dev.bf.ir.Pass;
import dev.bf.ir.Program;
import dev.bf.ir.Statement;
import dev.bf.opt.internal.analysis.Facts;
import dev.bf.opt.internal.analysis.Footprint;
import dev.bf.opt.internal.analysis.Increments;
import dev.bf.opt.internal.analysis.Temporaries;
import dev.bf.opt.internal.loops.Solvers;
import dev.bf.opt.internal.loops.Wobble;
import dev.bf.opt.internal.symbolic.Algebra;
import dev.bf.opt.internal.symbolic.Budget;
import dev.bf.opt.internal.symbolic.Effect;
import dev.bf.opt.internal.symbolic.Evaluator;
import dev.bf.opt.internal.symbolic.Scheduler;
import dev.bf.opt.internal.symbolic.Speller;
import dev.bf.opt.internal.symbolic.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiFunction;

/**
 * Walks forwards through a procedure with what is known of the tape. It folds known values, drops
 * code that cannot run, and merges straight-line code; {@link LoopRewriter} does the loops.
 */
final class Simplifier {
  /** How many instructions it is worth to be rid of a branch that may be mispredicted. */
  private static final int BRANCH_COST = 12;

  final Algebra algebra;
  final Solvers solvers;
  final Footprint.Cache footprints = new Footprint.Cache();

  /** Whether to flatten ifs and solve branching loops, which hides the source's shape. */
  final boolean thorough;

  private final LoopRewriter loops;

  private Simplifier(Algebra algebra, Solvers solvers, boolean thorough, List<LoopNote> notes) {
    this.algebra = algebra;
    this.solvers = solvers;
    this.thorough = thorough;
    loops = new LoopRewriter(this, notes);
  }

  /** Sorts the loops into their four kinds, and replaces all but the general ones. */
  static Program classifyLoops(Program program, Budget budget) {
    List<LoopNote> notes = new ArrayList<>();
    List<List<Statement>> procedures = simplify(program, budget, false, notes);
    notes.sort((left, right) -> Integer.compare(left.span().start(), right.span().start()));
    return new Program(program.machine(), procedures, notes);
  }

  /** Also turns small ifs into selects, and division, carries and comparisons into formulas. */
  static Program findClosedForms(Program program, Budget budget) {
    return program.withProcedures(simplify(program, budget, true, new ArrayList<>()));
  }

  private static List<List<Statement>> simplify(
      Program program, Budget budget, boolean thorough, List<LoopNote> notes) {
    Algebra algebra = new Algebra(program.machine().cellSize(), budget);
    Solvers solvers = new Solvers(algebra);
    BiFunction<List<Statement>, Facts, List<Statement>> rewrite =
        (body, facts) ->
            new Simplifier(algebra, solvers, thorough, notes).simplify(body, facts).finish();
    return program
        .mapProcedures(
            main -> rewrite.apply(main, Facts.blankTape()),
            called -> rewrite.apply(called, new Facts()))
        .procedures();
  }

  PendingBlock simplify(List<Statement> block, Facts facts) {
    PendingBlock out = new PendingBlock(algebra, facts);
    addAll(block, out);
    return out;
  }

  void addAll(List<Statement> block, PendingBlock out) {
    BitSet usingTemporaries = null;
    int index = 0;
    while (index < block.size()) {
      Pass.stopIfInterrupted();
      Statement statement = block.get(index);
      if (statement instanceof Statement.Let) {
        if (usingTemporaries == null) {
          usingTemporaries = Temporaries.liveBefore(block);
        }
        int end = usingTemporaries.nextClearBit(index + 1);
        addComputation(block.subList(index, end), out);
        index = end;
      } else {
        Optional<Wobble> wobble = Wobble.at(block, index, out.facts(), footprints, algebra);
        if (wobble.isPresent() && statement instanceof Statement.Loop loop) {
          loops.note(loop, LoopKind.GENERAL);
        }
        add(wobble.isPresent() ? wobble.get().branch() : statement, out);
        index += wobble.isPresent() ? wobble.get().length() : 1;
      }
    }
  }

  void add(Statement statement, PendingBlock out) {
    if (statement instanceof Statement.Assign assign) {
      addStore(assign, out);
    } else if (statement instanceof Statement.Loop loop) {
      loops.add(loop, out);
    } else if (statement instanceof Statement.If branch) {
      addBranch(branch, out);
    } else if (statement instanceof Statement.Print print) {
      out.print(print.bytes(), print.span());
    } else if (statement instanceof Statement.Write write) {
      addWrite(write, out);
    } else if (statement instanceof Statement.Move move) {
      out.add(move);
      out.facts().move(move.distance());
    } else {
      addUnchanged(List.of(statement), out);
    }
  }

  private void addWrite(Statement.Write write, PendingBlock out) {
    Value value = valueOf(write.value(), out.facts()).orElse(Value.unknown());
    if (value.isConstant()) {
      out.print(String.valueOf((char) (value.constant() & 0xff)), write.span());
    } else {
      addUnchanged(List.of(write), out);
    }
  }

  private void addStore(Statement.Assign assign, PendingBlock out) {
    OptionalLong amount = Increments.amount(assign, assign.offset());
    if (amount.isPresent()) {
      out.store(assign.offset(), true, amount.getAsLong(), assign.span());
    } else if (assign.value() instanceof Expression.Constant constant) {
      out.store(assign.offset(), false, constant.value(), assign.span());
    } else {
      addComputation(List.of(assign), out);
    }
  }

  private void addComputation(List<Statement> statements, PendingBlock out) {
    Optional<Effect> effect = Evaluator.effectOf(statements, algebra, out.facts()::value);
    if (effect.isPresent()) {
      out.store(effect.get(), statements.get(0).span());
    } else {
      addUnchanged(statements, out);
    }
  }

  void addUnchanged(List<Statement> statements, PendingBlock out) {
    for (Statement statement : statements) {
      out.add(statement);
    }
    footprints.summarize(statements).applyTo(out.facts(), algebra);
  }

  private void addBranch(Statement.If branch, PendingBlock out) {
    Facts facts = out.facts();
    Optional<Value> condition = valueOf(branch.condition(), facts);
    Facts thenFacts = facts.inner();
    Facts otherwiseFacts = facts.inner();
    if (branch.condition() instanceof Expression.Cell cell) {
      condition = facts.isNonZero(cell.offset()) ? Optional.of(Value.ONE) : condition;
      thenFacts.learnNonZero(cell.offset());
      otherwiseFacts.set(cell.offset(), Value.ZERO);
    }
    if (condition.isPresent() && condition.get().isConstant()) {
      addAll(condition.get().isZero() ? branch.otherwise() : branch.then(), out);
      return;
    }
    PendingBlock then = simplify(branch.then(), thenFacts);
    PendingBlock otherwise = simplify(branch.otherwise(), otherwiseFacts);
    Optional<Effect> both =
        condition.flatMap(
            value -> algebra.budget().attempt(() -> flatten(value, then, otherwise, facts)));
    if (both.isPresent()) {
      out.store(both.get(), branch.span());
    } else {
      Expression test =
          condition.flatMap(new Speller(algebra)::spellCondition).orElse(branch.condition());
      out.add(new Statement.If(test, then.finish(), otherwise.finish(), branch.span()));
      facts.join(thenFacts, otherwiseFacts);
    }
  }

  /** Does both arms of an if at once, where that is cheap. */
  private Optional<Effect> flatten(
      Value condition, PendingBlock then, PendingBlock otherwise, Facts facts) {
    if (then.asEffect().isEmpty() || otherwise.asEffect().isEmpty()) {
      return Optional.empty();
    }
    Effect first = then.asEffect().get();
    Effect second = otherwise.asEffect().get();
    Effect both = new Effect(algebra);
    boolean linear = true;
    for (int offset : first.changedWith(second)) {
      Value old = facts.value(offset);
      Value value =
          algebra.select(
              condition,
              first.changes(offset) ? first.get(offset) : old,
              second.changes(offset) ? second.get(offset) : old);
      both.set(offset, value);
      linear &= value.isLinear();
    }
    boolean cheap =
        linear
            || (thorough
                && Scheduler.cost(both)
                    <= (Scheduler.cost(first) + Scheduler.cost(second)) / 2 + BRANCH_COST);
    return cheap ? both.ifSmall() : Optional.empty();
  }

  private Optional<Value> valueOf(Expression expression, Facts facts) {
    if (expression instanceof Expression.Outside) {
      return Optional.empty();
    }
    return expression instanceof Expression.Cell cell
        ? Optional.of(facts.value(cell.offset()))
        : algebra
            .budget()
            .attempt(() -> Optional.of(expression.accept(new Evaluator(algebra, facts::value))));
  }
}
