package dev.bf.cli.internal;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.bf.api.Brainfuck;
import dev.bf.chain.Chain;
import dev.bf.lab.experiment.Chains;
import dev.bf.lab.experiment.Experiment;
import dev.bf.opt.Level;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that choose the chains to run through. */
final class ExperimentOptions {
  @Option(
      names = "--chains",
      paramLabel = "NAME",
      split = ",",
      description = "Only these, of interpreter, jvm and the targets.")
  @Nullable List<String> names;

  @Option(
      names = "-O",
      paramLabel = "LEVEL",
      description = "Only -O0, -O1 or -O2; may be repeated.")
  List<Level> levels = new ArrayList<>();

  @Option(
      names = "--cflags",
      paramLabel = "FLAGS",
      parameterConsumer = AnyText.class,
      description = "The C compiler's flags in place of -O2, with spaces between them.")
  @Nullable String cflags;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "How long each build and each run may take; 60 by default.")
  double seconds = 60;

  @Mixin MachineOptions machine = new MachineOptions();
  @Mixin PluginOptions plugins = new PluginOptions();

  /** The experiment at the levels that were asked for, or else at the usual ones. */
  Experiment experiment(List<Level> usualLevels, Progress progress, StandardStreams io) {
    Brainfuck compiler = plugins.load(Brainfuck.builder().machine(machine.machine()), io);
    List<Chain> chains = Chains.all(compiler);
    if (names != null) {
      chains = Chains.named(chains, names.isEmpty() ? List.of("") : names);
    }
    if (cflags != null) {
      Splitter words = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();
      chains = Chains.withFlags(chains, "c", words.splitToList(cflags));
    }
    List<Level> chosen = levels.isEmpty() ? usualLevels : levels.stream().distinct().toList();
    return new Experiment(compiler, chains, chosen, LimitOptions.timeout(seconds), progress);
  }
}
