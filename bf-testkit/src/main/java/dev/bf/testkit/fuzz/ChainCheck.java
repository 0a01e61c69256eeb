package dev.bf.testkit.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Stopwatch;
import dev.bf.api.Brainfuck;
import dev.bf.chain.Build;
import dev.bf.chain.Chain;
import dev.bf.chain.ChainException;
import dev.bf.chain.Run;
import dev.bf.opt.Level;
import dev.bf.testkit.fuzz.Generator.Sample;
import dev.bf.testkit.fuzz.Outcome.Ending;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Runs generated programs through a backend or an engine, many in one build, and compares their
 * output and final tapes with the {@link ReferenceInterpreter}.
 */
public final class ChainCheck {
  private static final Duration BUILD_LIMIT = Duration.ofMinutes(5);
  private static final Duration RUN_LIMIT = Duration.ofSeconds(30);
  private static final Duration SHRINK_LIMIT = Duration.ofSeconds(40);

  private final Generator generator;
  private final Chain chain;
  private final Brainfuck settings;

  /** A check of a chain at a level. */
  public ChainCheck(Generator generator, Chain chain, Level level) {
    this.generator = generator;
    this.chain = chain;
    settings = Brainfuck.builder().level(level).build();
  }

  /** Checks the batch of one seed, which also picks the {@linkplain Generator#machine machine}. */
  public Optional<Counterexample> check(long seed, int programs) {
    List<Sample> samples = samples(seed, programs);
    Sample batch = Sample.of(Batch.of(samples));
    if (batch.expected().ending() != Ending.ENDS) {
      throw new IllegalStateException("the batch of seed " + seed + " does not end");
    }
    return problem(List.of(batch)).map(problem -> shrink(seed, samples, problem));
  }

  /** Programs that end; the last, and no other, reads past the end of input. */
  private List<Sample> samples(long seed, int programs) {
    List<Sample> samples = new ArrayList<>();
    for (long next = seed << Integer.SIZE; samples.size() < programs; next++) {
      Sample sample = generator.generate(next, Generator.machine(seed), 1).get(0);
      boolean last = samples.size() == programs - 1;
      if (sample.expected().ending() == Ending.ENDS && sample.expected().sawEof() == last) {
        samples.add(sample);
      }
    }
    return samples;
  }

  private Counterexample shrink(long seed, List<Sample> samples, String problem) {
    List<Sample> suspects = samples;
    while (suspects.size() > 1) {
      List<Sample> front = suspects.subList(0, suspects.size() / 2);
      List<Sample> back = suspects.subList(front.size(), suspects.size());
      if (fails(Batch.of(front))) {
        suspects = front;
      } else if (fails(Batch.of(back))) {
        suspects = back;
      } else {
        break;
      }
    }
    return shrink("batch " + seed, Batch.of(suspects), problem);
  }

  /** Checks runs of one program, each of which ends or exhausts the tape. */
  Optional<Counterexample> checkRuns(String origin, List<Sample> runs) {
    Optional<String> found = problem(runs);
    if (found.isEmpty()) {
      return Optional.empty();
    }
    Sample culprit =
        runs.stream()
            .filter(run -> problem(List.of(run)).isPresent())
            .findFirst()
            .orElse(runs.get(0));
    return Optional.of(shrink(origin, culprit.trial(), found.get()));
  }

  private Counterexample shrink(String origin, Trial failing, String problem) {
    Stopwatch stopwatch = Stopwatch.createStarted();
    Trial shrunk =
        Shrinker.shrink(
            failing,
            trial -> stopwatch.elapsed().compareTo(SHRINK_LIMIT) < 0 && fails(trial),
            20_000);
    return new Counterexample(
        chain.name() + ", " + origin, problem(List.of(Sample.of(shrunk))).orElse(problem), shrunk);
  }

  private boolean fails(Trial trial) {
    Sample sample = Sample.of(trial);
    Ending ending = sample.expected().ending();
    return (ending == Ending.ENDS || ending == Ending.EXHAUSTED)
        && problem(List.of(sample)).isPresent();
  }

  private static Optional<String> compare(Outcome expected, Run run) {
    boolean exhausted = run.status() == 3 && run.errors().contains("tape exhausted");
    return (expected.ending() == Ending.EXHAUSTED ? exhausted : run.succeeded())
        ? Outputs.difference(expected.output(), new String(run.output(), ISO_8859_1))
        : Optional.of(run.summary());
  }

  private Optional<String> problem(List<Sample> runs) {
    Trial trial = runs.get(0).trial();
    Brainfuck bf = settings.toBuilder().machine(trial.machine()).build();
    try (Build build = chain.build(bf, bf.source("batch.bf", trial.code()), BUILD_LIMIT)) {
      for (Sample sample : runs) {
        Optional<String> problem =
            compare(
                sample.expected(),
                build.run(sample.trial().input().getBytes(ISO_8859_1), RUN_LIMIT));
        if (problem.isPresent()) {
          return problem;
        }
      }
      return Optional.empty();
    } catch (ChainException | RuntimeException | LinkageError e) {
      return Optional.of(e.toString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("the check was interrupted", e);
    }
  }
}
