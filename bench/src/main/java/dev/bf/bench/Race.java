package dev.bf.bench;

import com.google.common.io.Closer;
import dev.bf.chain.Build;
import dev.bf.chain.Case;
import dev.bf.chain.ChainException;
import dev.bf.chain.Executable;
import dev.bf.chain.Run;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/** The contenders' times on one program. They run in turn, so that noise falls on all alike. */
final class Race {
  /** A rival this much slower than another will not overtake it in a second run. */
  private static final double CLEARLY_SLOWER = 1.25;

  private final Case program;
  private final Map<Contender, Timing> timings;
  private final Set<Contender> unsuited = new HashSet<>();

  Race(Case program, Map<Contender, Timing> timings) {
    this.program = program;
    this.timings = timings;
  }

  /** Builds a program for each contender, and keeps the best of each one's runs. */
  static Race run(Case program, List<Contender> field, List<Row> rows, int runs, Duration limit)
      throws IOException, InterruptedException {
    Race race = new Race(program, new LinkedHashMap<>());
    try (Closer closer = Closer.create()) {
      Map<Contender, Build> builds = new LinkedHashMap<>();
      for (Contender contender : field) {
        if (!contender.suits(program)) {
          race.unsuited.add(contender);
          continue;
        }
        try {
          Build build = cutShort(contender.build(program), program);
          closer.register(build::close);
          builds.put(contender, build);
        } catch (ChainException e) {
          race.timings.put(contender, Timing.failed(String.valueOf(e.getMessage())));
        }
      }
      for (int round = 0; round < runs; round++) {
        for (Map.Entry<Contender, Build> entry : builds.entrySet()) {
          if (round == 0 || race.isWorthRepeating(entry.getKey(), rows)) {
            race.time(entry.getKey(), entry.getValue(), limit);
          }
        }
      }
    }
    return race;
  }

  /**
   * A program that never ends is killed after the bytes that count. Some peers ignore a closed
   * pipe.
   */
  private static Build cutShort(Build whole, Case program) {
    String bytes = program.column("bytes");
    if (bytes.isEmpty() || !(whole instanceof Executable build)) {
      return whole;
    }
    List<String> command =
        new ArrayList<>(
            List.of(
                "sh",
                "-c",
                "{ sh -c 'echo $$ >pid; exec \"$@\"' sh \"$@\"; } | { head -c \"$0\"; kill -9 $(cat pid) || true; }",
                bytes));
    command.addAll(build.command());
    return new Executable(build.workspace(), command, build.costs());
  }

  private void time(Contender contender, Build build, Duration limit)
      throws IOException, InterruptedException {
    Run run = build.run(program.input(), limit);
    if (run.succeeded() && Arrays.equals(run.output(), program.output())) {
      double compile = Timing.seconds(build.costs().translation().plus(build.costs().toolchain()));
      double best = Math.min(Timing.seconds(run.time()), timing(contender).run());
      timings.put(contender, new Timing(compile, best, Optional.empty()));
    } else {
      String reason = run.succeeded() ? "wrong output" : run.summary();
      timings.put(contender, Timing.failed(reason));
      contender.failed(program, reason);
    }
  }

  /** Whether a better time for a contender could change a ratio. */
  boolean isWorthRepeating(Contender contender, List<Row> rows) {
    double time = timing(contender).run();
    return timing(contender).counts()
        && rows.stream()
            .anyMatch(
                row ->
                    row.ours().equals(contender)
                        || (row.rivals().contains(contender)
                            && time <= CLEARLY_SLOWER * bestRival(row)
                            && time <= CLEARLY_SLOWER * Row.CAP * timing(row.ours()).run()));
  }

  boolean suits(Contender contender) {
    return !unsuited.contains(contender);
  }

  Case program() {
    return program;
  }

  Timing timing(Contender contender) {
    return timings.getOrDefault(contender, Timing.failed("not run"));
  }

  /** The best rival's time over ours, uncapped: zero if ours failed, none if all rivals did. */
  OptionalDouble ratio(Row row) {
    double best = bestRival(row);
    return Double.isFinite(best) && suits(row.ours())
        ? OptionalDouble.of(best / timing(row.ours()).run())
        : OptionalDouble.empty();
  }

  private double bestRival(Row row) {
    return row.rivals().stream()
        .mapToDouble(rival -> timing(rival).run())
        .min()
        .orElse(Double.POSITIVE_INFINITY);
  }
}
