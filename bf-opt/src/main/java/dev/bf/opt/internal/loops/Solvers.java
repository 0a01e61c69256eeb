package dev.bf.opt.internal.loops;

import dev.bf.ir.Statement;
import dev.bf.opt.internal.analysis.Footprint;
import dev.bf.opt.internal.symbolic.Algebra;
import dev.bf.opt.internal.symbolic.Effect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Solves loops within the budget. Generated programs repeat a few loops thousands of times, so each
 * answer is kept, failures included.
 */
public final class Solvers {
  /** A program whose loops all differ must not fill the heap with their answers. */
  private static final int MAX_KEPT = 1 << 14;

  private static final int MAX_LEAPING = 80;
  private static final int MAX_WITH_TESTS = 300;

  private final Algebra algebra;
  private final Map<Trip, Optional<LinearLoop>> linear = new HashMap<>();
  private final Map<String, Optional<Solution>> branching = new HashMap<>();
  private final Map<String, Optional<Solution>> realigned = new HashMap<>();

  private final Map<String, Optional<List<Leap>>> leaps = new HashMap<>();

  public Solvers(Algebra algebra) {
    this.algebra = algebra;
  }

  /** Solves {@code while [counter] { trip }}. The answer is shared, and must not be changed. */
  public Optional<LinearLoop> linear(Effect trip, int counter) {
    return once(
        linear, new Trip(trip.copy(), counter), () -> LinearLoop.solve(trip.copy(), counter));
  }

  /** Code that does what a branching loop does. It may keep the loop, for cases it cannot solve. */
  public Optional<Statement> branching(Statement.Loop loop, Footprint body) {
    if (body.testsPointer()) {
      return body.size() <= MAX_WITH_TESTS ? branchingNearEdges(loop) : Optional.empty();
    }
    return BranchingLoops.mayClose(body)
        ? code(branching, loop, () -> BranchingLoops.close(loop, body, algebra))
        : Optional.empty();
  }

  /** A straight body for a loop, as {@link Realignment} makes it. */
  public Optional<Statement> realigned(Statement.Loop loop, Footprint body) {
    return Realignment.mayStraighten(loop, body)
        ? code(realigned, loop, () -> Realignment.straighten(loop, algebra))
        : Optional.empty();
  }

  /** Code for the start of a loop's body that takes many of its trips at once; often none. */
  public List<Statement> leaps(Statement.Loop loop, Footprint body) {
    List<Statement> code = new ArrayList<>();
    if (body.isSilent() && !body.alwaysMoves() && body.size() <= MAX_LEAPING) {
      LoopKey.of(loop)
          .flatMap(shape -> once(leaps, shape, () -> Optional.of(findLeaps(loop, body))))
          .orElse(List.of())
          .forEach(leap -> code.addAll(leap.code(loop.span())));
    }
    return code;
  }

  private Optional<Statement> branchingNearEdges(Statement.Loop loop) {
    Statement.Loop clear = Clearance.withoutTests(loop);
    Footprint body = new Footprint.Cache().of(clear.body());
    return LoopKey.of(clear)
        .filter(shape -> BranchingLoops.mayClose(body))
        .flatMap(shape -> once(branching, shape, () -> BranchingLoops.close(clear, body, algebra)))
        .flatMap(solution -> Clearance.guard(loop, solution.codeFor(loop)));
  }

  private List<Leap> findLeaps(Statement.Loop loop, Footprint body) {
    Optional<Leap> clean = body.losesPointer() ? CleanTrips.leap(loop, algebra) : Optional.empty();
    return clean.isPresent() ? List.of(clean.get()) : SteadyTrips.leaps(loop, algebra);
  }

  private Optional<Statement> code(
      Map<String, Optional<Solution>> known,
      Statement.Loop loop,
      Supplier<Optional<Solution>> solver) {
    Optional<String> shape = LoopKey.of(loop);
    return (shape.isPresent() ? once(known, shape.get(), solver) : algebra.budget().attempt(solver))
        .map(solution -> solution.codeFor(loop));
  }

  private <K, T> Optional<T> once(Map<K, Optional<T>> known, K key, Supplier<Optional<T>> solver) {
    if (known.size() == MAX_KEPT) {
      known.clear();
    }
    return known.computeIfAbsent(key, same -> algebra.budget().attempt(solver));
  }

  private record Trip(Effect effect, int counter) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Trip trip && counter == trip.counter && effect.sameAs(trip.effect);
    }

    @Override
    public int hashCode() {
      int hash = counter;
      for (int offset : effect.changed()) {
        hash += effect.get(offset).hashCode() * (2 * offset + 1);
      }
      return hash;
    }
  }
}
