package dev.bf.lab.profile;

import com.google.common.collect.Comparators;
import dev.bf.api.LoopCount;
import dev.bf.ir.LoopKind;
import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.lab.profile.RunProfile.Outcome;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Joins the counts of a run with what the optimiser knows of each loop. Spans are the key. */
final class LoopRanking {
  private final Map<Span, LoopKind> kinds = new HashMap<>();
  private final Map<Span, Outcome> outcomes = new HashMap<>();
  private final Map<Span, Double> workPerRound = new HashMap<>();

  private LoopRanking(Program ran, Program optimised) {
    optimised.loops().forEach(note -> kinds.put(note.span(), note.kind()));
    optimised.procedures().forEach(procedure -> noteOutcomes(procedure, false));
    ran.forEachStatement(
        statement -> {
          if (statement instanceof Statement.Loop loop) {
            workPerRound.put(loop.span(), LoopWork.of(loop));
          }
        });
  }

  /** The loops that went round, hottest first. */
  static List<RunProfile.Loop> rank(List<LoopCount> counts, Program ran, Program optimised) {
    LoopRanking ranking = new LoopRanking(ran, optimised);
    double total = counts.stream().mapToDouble(ranking::work).sum();
    // A pass may have made several loops of one.
    Map<Span, RunProfile.Loop> loops = new HashMap<>();
    for (LoopCount count : counts) {
      loops.merge(count.span(), ranking.describe(count, total), LoopRanking::sum);
    }
    return loops.values().stream()
        .filter(loop -> loop.iterations() > 0)
        .sorted(
            Comparator.comparingDouble(RunProfile.Loop::share)
                .reversed()
                .thenComparingInt(loop -> loop.span().start()))
        .toList();
  }

  private void noteOutcomes(List<Statement> block, boolean inFallback) {
    for (Statement statement : block) {
      Outcome outcome = outcomeOf(statement);
      if (outcome != Outcome.STRAIGHT_LINE) {
        outcomes.merge(statement.span(), inFallback ? Outcome.FORMULA : outcome, Comparators::max);
      }
      for (List<Statement> inner : statement.blocks()) {
        noteOutcomes(inner, inFallback || isFallback(inner, statement));
      }
    }
  }

  /** Whether a block is the arm of a guard that keeps the loop which the other arm solves. */
  private static boolean isFallback(List<Statement> block, Statement owner) {
    if (!(owner instanceof Statement.If guard) || guard.blocks().contains(List.of())) {
      return false;
    }
    return hasLoop(block, guard.span())
        && !(hasLoop(guard.then(), guard.span()) && hasLoop(guard.otherwise(), guard.span()));
  }

  private static boolean hasLoop(List<Statement> block, Span span) {
    return block.stream().anyMatch(it -> it instanceof Statement.Loop && it.span().equals(span));
  }

  private static Outcome outcomeOf(Statement statement) {
    if (statement instanceof Statement.Loop || statement instanceof Statement.Hang) {
      return Outcome.LOOP;
    }
    if (statement instanceof Statement.Scan) {
      return Outcome.SCAN;
    }
    if (statement instanceof Statement.If) {
      return Outcome.IF;
    }
    return statement instanceof Statement.Seek ? Outcome.JUMP : Outcome.STRAIGHT_LINE;
  }

  private double work(LoopCount count) {
    return count.iterations() * (count.scan() ? 1 : workPerRound.getOrDefault(count.span(), 1.0));
  }

  private RunProfile.Loop describe(LoopCount count, double totalWork) {
    return new RunProfile.Loop(
        count.span(),
        kinds.getOrDefault(count.span(), LoopKind.GENERAL),
        outcomes.getOrDefault(count.span(), Outcome.STRAIGHT_LINE),
        count.entries(),
        count.iterations(),
        work(count) / totalWork);
  }

  private static RunProfile.Loop sum(RunProfile.Loop one, RunProfile.Loop other) {
    return new RunProfile.Loop(
        one.span(),
        one.kind(),
        one.outcome(),
        one.entries() + other.entries(),
        one.iterations() + other.iterations(),
        one.share() + other.share());
  }
}
