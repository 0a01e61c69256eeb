package dev.bf.lab.experiment;

import com.google.common.base.Preconditions;
import dev.bf.api.Brainfuck;
import dev.bf.chain.Chain;
import dev.bf.ir.Source;
import dev.bf.opt.Level;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program through several chains, one after the other.
 *
 * <pre>{@code
 * Brainfuck bf = Brainfuck.create();
 * Experiment experiment =
 *     new Experiment(bf, Chains.all(bf), List.of(Level.values()), Duration.ofMinutes(1), step -> {});
 * Comparison comparison = experiment.compare(bf.read(file), new byte[0], 3);
 * }</pre>
 *
 * @param settings the machine, and all else about the translation but its level
 * @param chains the chains
 * @param levels the levels at which each chain runs
 * @param limit how long each toolchain and each run may take
 * @param progress is told of each step as it starts
 */
public record Experiment(
    Brainfuck settings,
    List<Chain> chains,
    List<Level> levels,
    Duration limit,
    Consumer<String> progress) {
  /** Copies the lists. */
  public Experiment {
    chains = List.copyOf(chains);
    levels = List.copyOf(levels);
  }

  /**
   * Times each chain at each level, and checks that all write the same bytes.
   *
   * @param runs how often each is run
   * @throws dev.bf.ir.SourceException if the source has errors
   */
  public Comparison compare(Source source, byte[] input, int runs)
      throws IOException, InterruptedException {
    return compare(source, input, runs, null);
  }

  /**
   * The same, against an expected output if there is one. If no chain writes those very bytes, they
   * count as {@linkplain dev.bf.lab.suite.SavedText#plain plain text}.
   */
  public Comparison compare(Source source, byte[] input, int runs, byte @Nullable [] expected)
      throws IOException, InterruptedException {
    Preconditions.checkArgument(runs > 0, "there must be at least one run");
    ChainRunner runner = ChainRunner.run(this, source, input, runs, (name, build) -> {});
    if (expected != null) {
      runner.expect(expected);
    }
    return runner.comparison();
  }

  /**
   * Has a compiler that is written in Brainfuck compile itself, then <em>runs what it wrote</em> to
   * compile itself again.
   *
   * @throws dev.bf.ir.SourceException if the compiler or the sample has errors
   */
  public Bootstrap bootstrap(Source compiler, Bootstrap.Options options)
      throws IOException, InterruptedException {
    return new Bootstrapper(this, compiler, options).run();
  }
}
