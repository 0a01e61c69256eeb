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
  Experiment experiment(
      List<Level> usualLevels, List<String> ownChains, Progress progress, StandardStreams io) {
    Brainfuck compiler = plugins.load(Brainfuck.builder().machine(machine.machine()), io);
    List<Chain> known = new ArrayList<>(Chains.all(compiler));
    if (cflags != null) {
      Splitter words = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();
      known = new ArrayList<>(Chains.withFlags(known, "c", words.splitToList(cflags)));
    }
    List<String> wanted = new ArrayList<>();
    if (names == null) {
      known.forEach(chain -> wanted.add(chain.name()));
    } else {
      wanted.addAll(names.isEmpty() ? List.of("") : names);
    }
    for (String value : ownChains) {
      Chain own = ChainOption.parse(value, known);
      known.add(own);
      wanted.add(own.name());
    }
    List<Chain> chains = Chains.named(known, wanted);
    List<Level> chosen = levels.isEmpty() ? usualLevels : levels.stream().distinct().toList();
    return new Experiment(compiler, chains, chosen, LimitOptions.timeout(seconds), progress);
  }
}
