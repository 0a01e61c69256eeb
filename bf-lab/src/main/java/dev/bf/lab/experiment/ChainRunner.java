package dev.bf.lab.experiment;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.math.Quantiles;
import dev.bf.api.Brainfuck;
import dev.bf.chain.Build;
import dev.bf.chain.Chain;
import dev.bf.chain.ChainException;
import dev.bf.chain.Run;
import dev.bf.ir.Source;
import dev.bf.lab.experiment.Comparison.Row;
import dev.bf.lab.experiment.Comparison.Status;
import dev.bf.lab.suite.SavedText;
import dev.bf.opt.Level;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs a program through each chain of an experiment, and judges the outputs by majority. */
final class ChainRunner {
  private final Experiment experiment;
  private final Source source;
  private final byte[] input;
  private final int runs;
  private final Sequel sequel;
  private final List<Row> rows = new ArrayList<>();
  private final Multiset<Fingerprint> votes = LinkedHashMultiset.create();
  private final Map<Fingerprint, byte[]> outputs = new HashMap<>();

  private @Nullable Fingerprint expected;
  private int total;

  private ChainRunner(Experiment experiment, Source source, byte[] input, int runs, Sequel sequel) {
    this.experiment = experiment;
    this.source = source;
    this.input = input;
    this.runs = runs;
    this.sequel = sequel;
  }

  static ChainRunner run(
      Experiment experiment, Source source, byte[] input, int runs, Sequel sequel)
      throws IOException, InterruptedException {
    // This reports errors first, and spares the first row the loading of the compiler.
    experiment.settings().optimize(source);
    ChainRunner runner = new ChainRunner(experiment, source, input, runs, sequel);
    List<Attempt> attempts = new ArrayList<>();
    for (Chain chain : experiment.chains()) {
      if (chain.hasLevels()) {
        experiment.levels().forEach(level -> attempts.add(runner.new Attempt(chain, level)));
      } else {
        attempts.add(runner.new Attempt(chain, null));
      }
    }
    runner.total = attempts.size();
    for (Attempt attempt : attempts) {
      runner.rows.add(attempt.measure());
    }
    return runner;
  }

  /** Judges by these bytes in place of the majority. */
  void expect(byte[] saved) throws IOException {
    byte[] bytes = votes.contains(Fingerprint.of(saved)) ? saved : SavedText.plain(saved);
    expected = Fingerprint.of(bytes);
    outputs.put(expected, bytes);
  }

  Comparison comparison() {
    return new Comparison(rows.stream().map(this::judge).toList(), winner());
  }

  /** The bytes that a row wrote. */
  byte[] output(Fingerprint fingerprint) {
    return Objects.requireNonNull(outputs.get(fingerprint));
  }

  private @Nullable Fingerprint winner() {
    if (expected != null && !votes.isEmpty()) {
      return expected;
    }
    return votes.elementSet().stream().max(Comparator.comparingInt(votes::count)).orElse(null);
  }

  private Row judge(Row row) {
    Fingerprint own = row.output();
    Fingerprint winner = winner();
    if (own == null || winner == null || own.equals(winner)) {
      return row;
    }
    String note = "its output differs at byte " + Arrays.mismatch(output(own), output(winner));
    return new Row(
        row.chain(),
        row.level(),
        row.flags(),
        Status.DIFFERS,
        note,
        row.costs(),
        row.runTime(),
        own);
  }

  /** What else is done with a build that ran to its end, before it is removed. */
  interface Sequel {
    void follow(String row, Build build) throws IOException, InterruptedException;
  }

  /** One row in the making. */
  private final class Attempt {
    private final Chain chain;
    private final @Nullable Level level;
    private Build.@Nullable Costs costs;
    private @Nullable Duration runTime;
    private @Nullable Fingerprint output;

    Attempt(Chain chain, @Nullable Level level) {
      this.chain = chain;
      this.level = level;
    }

    Row measure() throws IOException, InterruptedException {
      report("building");
      Brainfuck settings =
          level == null
              ? experiment.settings()
              : experiment.settings().toBuilder().level(level).build();
      try (Build build = chain.build(settings, source, experiment.limit())) {
        costs = build.costs();
        return time(build);
      } catch (ChainException e) {
        Status status =
            switch (e.reason()) {
              case MISSING_TOOL -> Status.MISSING_TOOL;
              case FAILED -> Status.FAILED;
              case TIME_LIMIT -> Status.TIME_LIMIT;
            };
        return row(status, String.valueOf(e.getMessage()));
      }
    }

    private Row time(Build build) throws IOException, InterruptedException {
      List<Long> nanos = new ArrayList<>();
      byte[] written = {};
      for (int number = 1; number <= runs; number++) {
        report(runs == 1 ? "running" : "run " + number + " of " + runs);
        Run run = build.run(input, experiment.limit());
        if (!run.succeeded()) {
          boolean late = run.ending() == Run.Ending.TIME_LIMIT;
          return row(late ? Status.TIME_LIMIT : Status.FAILED, run.summary());
        }
        int mismatch = Arrays.mismatch(written, run.output());
        if (number > 1 && mismatch >= 0) {
          return row(Status.DIFFERS, "run " + number + " differs from run 1 at byte " + mismatch);
        }
        written = run.output();
        nanos.add(run.time().toNanos());
      }
      runTime = Duration.ofNanos(Math.round(Quantiles.median().compute(nanos)));
      output = Fingerprint.of(written);
      votes.add(output);
      outputs.putIfAbsent(output, written);
      sequel.follow(Row.name(chain.name(), level), build);
      return row(Status.OK, "");
    }

    private Row row(Status status, String note) {
      return new Row(chain.name(), level, chain.flags(), status, note, costs, runTime, output);
    }

    private void report(String step) {
      String name = Row.name(chain.name(), level);
      experiment.progress().accept((rows.size() + 1) + "/" + total + " " + name + ": " + step);
    }
  }
}
