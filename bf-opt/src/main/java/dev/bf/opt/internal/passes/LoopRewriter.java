package dev.bf.opt.internal.passes;

import dev.bf.ir.Expression;
import dev.bf.ir.LoopKind;
import dev.bf.ir.LoopNote;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.opt.internal.analysis.Facts;
import dev.bf.opt.internal.analysis.Footprint;
import dev.bf.opt.internal.analysis.Increments;
import dev.bf.opt.internal.loops.Entered;
import dev.bf.opt.internal.loops.LinearLoop;
import dev.bf.opt.internal.symbolic.Algebra;
import dev.bf.opt.internal.symbolic.Effect;
import dev.bf.opt.internal.symbolic.Evaluator;
import dev.bf.opt.internal.symbolic.Scheduler;
import dev.bf.opt.internal.symbolic.Speller;
import dev.bf.opt.internal.symbolic.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Classifies each loop that the {@link Simplifier} meets, and adds the best code for it. */
final class LoopRewriter {
  private static final int MAX_UNROLLED_TRIPS = 32;

  private final Simplifier simplifier;
  private final Algebra algebra;
  private final List<LoopNote> notes;

  /** Loops that stand behind the guard of their own closed form. */
  private final Set<Statement> fallbacks = Collections.newSetFromMap(new IdentityHashMap<>());

  LoopRewriter(Simplifier simplifier, List<LoopNote> notes) {
    this.simplifier = simplifier;
    this.notes = notes;
    algebra = simplifier.algebra;
  }

  void add(Statement.Loop loop, PendingBlock out) {
    note(loop, rewrite(loop, out));
  }

  void note(Statement.Loop loop, LoopKind kind) {
    if (!simplifier.thorough && !loop.span().isEmpty()) {
      notes.add(new LoopNote(loop.span(), kind));
    }
  }

  private LoopKind rewrite(Statement.Loop loop, PendingBlock out) {
    int counter = loop.offset();
    Facts facts = out.facts();
    boolean counted = facts.value(counter).isConstant();
    if (facts.holds(counter, Value.ZERO)) {
      return LoopKind.COUNTED;
    }
    // Most loops only add constants, and need no facts to be solved.
    Optional<Effect> adds = Increments.effectOf(loop.body(), algebra);
    if (adds.isPresent() && addTotalEffect(loop, adds.get(), out)) {
      return kindOfSolved(adds.get(), counter, counted);
    }
    Footprint footprint = simplifier.footprints.of(loop.body());
    if (fallbacks.contains(loop)) {
      keep(loop, footprint, out);
      return LoopKind.GENERAL;
    }
    if (footprint.endsWithZeroAt(counter)) {
      simplifier.add(Entered.only(loop, loop.body()), out);
      return footprint.onlySets() ? LoopKind.CLEAR : counted ? LoopKind.COUNTED : LoopKind.GENERAL;
    }
    Facts inside = footprint.invariants(facts, algebra);
    inside.learnNonZero(counter);
    PendingBlock body = simplifier.simplify(loop.body(), inside);
    Optional<Effect> trip =
        footprint.alwaysMoves()
            ? Optional.empty()
            : body.asEffect().or(() -> Evaluator.effectOf(body.finish(), algebra, Value::cell));
    if (trip.isPresent() && addTotalEffect(loop, trip.get(), out)) {
      return kindOfSolved(trip.get(), counter, counted);
    }
    boolean endless = trip.isPresent() && !trip.get().changes(counter);
    List<Statement> statements = endless ? List.of(new Statement.Hang(loop.span())) : body.finish();
    Statement.Loop simplified = new Statement.Loop(counter, statements, loop.span());
    if (inside.holds(counter, Value.ZERO)) {
      simplifier.addUnchanged(List.of(Entered.only(simplified, statements)), out);
    } else if (!(simplifier.thorough && addBranchingClosedForm(simplified, out))) {
      keep(simplifier.thorough ? realigned(simplified) : simplified, footprint, out);
    }
    return LoopKind.GENERAL;
  }

  private static LoopKind kindOfSolved(Effect trip, int counter, boolean counted) {
    for (int offset : trip.changed()) {
      if (offset != counter && !trip.get(offset).isConstant()) {
        return counted ? LoopKind.COUNTED : LoopKind.MULTIPLY;
      }
    }
    return LoopKind.CLEAR;
  }

  private boolean addTotalEffect(Statement.Loop loop, Effect trip, PendingBlock out) {
    // A plain clear is the commonest loop, so it is spared the solver.
    if (trip.count() == 1
        && trip.get(loop.offset()).isCellPlusConstant(loop.offset())
        && trip.get(loop.offset()).constant() % 2 != 0) {
      out.store(loop.offset(), false, 0, loop.span());
      return true;
    }
    Optional<LinearLoop> solved = simplifier.solvers.linear(trip, loop.offset());
    if (solved.isEmpty()) {
      Optional<Effect> total = algebra.budget().attempt(() -> unrolled(loop, trip, out.facts()));
      total.ifPresent(effect -> out.store(effect, loop.span()));
      return total.isPresent();
    }
    LinearLoop linear = solved.get();
    Span span = loop.span();
    if (linear.coversNoTrips() && linear.endless().isZero()) {
      out.store(linear.effect(), span);
      return true;
    }
    Optional<Expression> endless = new Speller(algebra).spellCondition(linear.endless());
    if (endless.isEmpty()) {
      return false;
    }
    List<Statement> code = new ArrayList<>();
    code.add(new Statement.If(endless.get(), List.of(new Statement.Hang(span)), List.of(), span));
    Scheduler.emit(linear.effect(), span, code);
    simplifier.addAll(linear.coversNoTrips() ? code : List.of(Entered.only(loop, code)), out);
    return true;
  }

  /** Composes the trips one by one, if the known cells tell that they are few. */
  private Optional<Effect> unrolled(Statement.Loop loop, Effect trip, Facts facts) {
    if (!facts.value(loop.offset()).isConstant()) {
      return Optional.empty();
    }
    Effect total = new Effect(algebra);
    for (int offset : trip.changed()) {
      total.set(offset, facts.value(offset));
    }
    int maxSize = Scheduler.cost(trip) * 2;
    for (int trips = 0; trips < MAX_UNROLLED_TRIPS && total.size() <= maxSize; trips++) {
      total = total.then(trip);
      Value counter = total.get(loop.offset());
      if (!counter.isConstant() || total.ifSmall().isEmpty()) {
        return Optional.empty();
      }
      if (counter.isZero()) {
        return Optional.of(total);
      }
    }
    return Optional.empty();
  }

  private boolean addBranchingClosedForm(Statement.Loop loop, PendingBlock out) {
    Footprint footprint = simplifier.footprints.of(loop.body());
    Optional<Statement> code = simplifier.solvers.branching(loop, footprint);
    if (code.isPresent()) {
      fallbacks.add(loop);
      simplifier.add(code.get(), out);
    }
    return code.isPresent();
  }

  private Statement.Loop realigned(Statement.Loop loop) {
    Footprint footprint = simplifier.footprints.of(loop.body());
    return simplifier
        .solvers
        .realigned(loop, footprint)
        .map(body -> new Statement.Loop(loop.offset(), List.of(body), loop.span()))
        .orElse(loop);
  }

  private void keep(Statement.Loop loop, Footprint asWritten, PendingBlock out) {
    out.add(loop);
    Footprint footprint =
        asWritten.isBalanced() ? asWritten : simplifier.footprints.of(loop.body());
    footprint.applyRepeatedlyTo(out.facts(), algebra);
    out.facts().set(loop.offset(), Value.ZERO);
  }
}
