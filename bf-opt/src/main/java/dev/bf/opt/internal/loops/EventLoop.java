package dev.bf.opt.internal.loops;

import dev.bf.opt.internal.symbolic.Algebra;
import dev.bf.opt.internal.symbolic.Effect;
import dev.bf.opt.internal.symbolic.Path;
import dev.bf.opt.internal.symbolic.Progression;
import dev.bf.opt.internal.symbolic.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The total effect of a loop with two ways through its body: the usual one, and an event that
 * happens when some value has been counted to zero. Division resets that value, a carry lets it
 * wrap, and a comparison leaves it at zero or ends the loop.
 *
 * @param assumptions what must hold on entry for each trip to go one of the two ways
 * @param reachesEvent not zero if there is an event before the loop ends
 * @param withEvents what the loop does then
 * @param withoutEvents what it does otherwise
 */
record EventLoop(
    List<Path.Test> assumptions, Value reachesEvent, Effect withEvents, Effect withoutEvents) {

  /** Solves a loop that is entered, from two paths through its body that keep the pointer. */
  static Optional<EventLoop> solve(Path first, Path second, int counter) {
    int fork = 0;
    while (first.tests().get(fork).zero() == second.tests().get(fork).zero()) {
      fork++;
    }
    boolean firstIsEvent = first.tests().get(fork).zero();
    Path usual = firstIsEvent ? second : first;
    Path event = firstIsEvent ? first : second;
    Optional<Progression> progression = Progression.of(usual.effect());
    return progression.isEmpty()
        ? Optional.empty()
        : new Solver(usual, event, fork, progression.get(), counter).solve();
  }

  private static final class Solver {
    private final Path usual;
    private final Path event;
    private final int fork;
    private final Progression progression;
    private final int counter;
    private final Algebra algebra;
    private final Effect start;
    private final List<Path.Test> assumptions = new ArrayList<>();

    Solver(Path usual, Path event, int fork, Progression progression, int counter) {
      this.usual = usual;
      this.event = event;
      this.fork = fork;
      this.progression = progression;
      this.counter = counter;
      algebra = usual.effect().algebra();
      start = new Effect(algebra);
    }

    Optional<EventLoop> solve() {
      Optional<Value> wait = progression.tripsToZero(usual.tests().get(fork).value());
      if (wait.isEmpty() || !assumeUsualTests()) {
        return Optional.empty();
      }
      Effect beforeEvent = progression.advance(start, wait.get());
      for (Path.Test test : eventTests()) {
        assumptions.add(new Path.Test(beforeEvent.evaluate(test.value()), test.zero()));
      }
      Effect cycle = beforeEvent.then(event.effect());
      boolean eventEndsLoop = cycle.get(counter).isZero();
      if (eventEndsLoop && !usual.effect().changes(counter)) {
        return finish(Value.ONE, cycle, start);
      }
      Optional<Value> trips = progression.tripsToZero(Value.cell(counter));
      if (trips.isEmpty() || cycle.ifSmall().isEmpty()) {
        return Optional.empty();
      }
      Value tripsLeft = algebra.add(algebra.subtract(trips.get(), wait.get()), -1);
      Optional<Effect> withEvents =
          eventEndsLoop ? Optional.of(cycle) : repeat(cycle, wait.get(), tripsLeft);
      return withEvents.flatMap(
          effect ->
              finish(
                  algebra.less(wait.get(), trips.get()),
                  effect,
                  progression.advance(start, trips.get())));
    }

    /** The usual path's other tests must come out the same on every trip. */
    private boolean assumeUsualTests() {
      assumptions.addAll(usual.tests());
      assumptions.remove(fork);
      for (Path.Test test : assumptions) {
        if (test.value().reads(usual.effect()::changes)
            || test.value().reads(event.effect()::changes)) {
          return false;
        }
      }
      return true;
    }

    private List<Path.Test> eventTests() {
      return event.tests().subList(fork + 1, event.tests().size());
    }

    /** Goes on from the first event, provided that all later cycles are alike. */
    private Optional<Effect> repeat(Effect cycle, Value firstWait, Value tripsLeft) {
      Value wait = cycle.evaluate(firstWait);
      Effect twice = cycle.then(cycle);
      if (!usual.effect().get(counter).equals(event.effect().get(counter))
          || twice.ifSmall().isEmpty()) {
        return Optional.empty();
      }
      // Induction: if the guess holds after any number of cycles, it holds after one more.
      Effect any = guess(cycle, twice, Value.unknown());
      Effect next = guess(cycle, twice, algebra.add(Value.unknown(), 1));
      if (!any.evaluate(firstWait).equals(wait) || !any.then(cycle).sameAs(next)) {
        return Optional.empty();
      }
      for (Path.Test test : eventTests()) {
        Value second = progression.advance(cycle, wait).evaluate(test.value());
        if (!progression.advance(any, wait).evaluate(test.value()).equals(second)) {
          return Optional.empty();
        }
        assumptions.add(new Path.Test(second, test.zero()));
      }
      // A period of zero has wrapped: it is longer than any count of trips.
      Value period = algebra.add(wait, 1);
      Value cycles = algebra.select(period, algebra.divide(tripsLeft, period), Value.ZERO);
      Value rest = algebra.subtract(tripsLeft, algebra.multiply(cycles, period));
      return Optional.of(progression.advance(guess(cycle, twice, cycles), rest));
    }

    /** The state after the first cycle and a number more, if each adds what the second does. */
    private Effect guess(Effect once, Effect twice, Value cycles) {
      Effect state = new Effect(algebra);
      for (int offset : once.changedWith(twice)) {
        Value gain = algebra.subtract(twice.get(offset), once.get(offset));
        state.set(offset, algebra.add(once.get(offset), algebra.multiply(cycles, gain)));
      }
      return state;
    }

    private Optional<EventLoop> finish(Value reachesEvent, Effect with, Effect without) {
      with.set(counter, Value.ZERO);
      without.set(counter, Value.ZERO);
      return with.ifSmall().isPresent() && without.ifSmall().isPresent()
          ? Optional.of(new EventLoop(assumptions, reachesEvent, with, without))
          : Optional.empty();
    }
  }
}
