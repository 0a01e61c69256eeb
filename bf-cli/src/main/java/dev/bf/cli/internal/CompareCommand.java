package dev.bf.cli.internal;

import static java.util.stream.Collectors.joining;

import dev.bf.ir.Source;
import dev.bf.lab.experiment.Comparison;
import dev.bf.lab.experiment.Experiment;
import dev.bf.lab.experiment.Fingerprint;
import dev.bf.opt.Level;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bf compare}. */
@Command(
    name = "compare",
    sortOptions = false,
    description = "Time a program on every engine and target, and check that all write the same.")
final class CompareCommand implements Action {
  private static final List<String> FORMATS = List.of("text", "markdown", "csv", "json");
  private static final int BAR_WIDTH = 20;

  @Parameters(paramLabel = "FILE", description = "The source; - is standard input.")
  String file = "";

  @Mixin InputOption input = new InputOption();

  @Option(
      names = "--chain",
      paramLabel = "NAME=COMMAND",
      description =
          "Add a command of your own that runs {source}. With NAME:TARGET=COMMAND it translates"
              + " {source} to {output}, or standard input to standard output, and that target's"
              + " tools build and run the result. May be repeated.")
  List<String> ownChains = new ArrayList<>();

  @Option(
      names = "--expect",
      paramLabel = "FILE",
      description = "The right output, in place of what most chains write.")
  @Nullable String expect;

  @Option(names = "--runs", paramLabel = "N", description = "Show the median of this many runs.")
  int runs = 1;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (the default), markdown, csv or json.")
  String format = "text";

  @Mixin ExperimentOptions options = new ExperimentOptions();
  @Mixin SourceOptions sources = new SourceOptions();

  @Override
  public int run(StandardStreams io) throws IOException, InterruptedException {
    if (!FORMATS.contains(format)) {
      throw CommandException.usage("expected --format=text, markdown, csv or json, not " + format);
    }
    if (runs < 1) {
      throw CommandException.usage("--runs must be at least 1");
    }
    Source source;
    Comparison comparison;
    try (Progress progress = new Progress(io)) {
      Experiment experiment = options.experiment(List.of(Level.values()), ownChains, progress, io);
      source = sources.read(file, io);
      byte[] expected = expect == null ? null : InputOption.readAll(expect, io);
      comparison = experiment.compare(source, input.readAll(io), runs, expected);
    }
    List<ChainRow> rows = ChainRow.of(comparison);
    boolean agree = comparison.output() != null && comparison.failures().isEmpty();
    switch (format) {
      case "json" -> Json.print(new Report(source.name(), agree, comparison.output(), rows), io);
      case "csv" -> io.print(csv(rows));
      case "markdown" -> io.print(table(rows).markdown());
      default -> io.print(table(rows).text() + (agree ? agreement(comparison) : ""));
    }
    if (!agree
        && !comparison.rows().stream()
            .allMatch(row -> row.status() == Comparison.Status.MISSING_TOOL)) {
      throw new CommandException(ExitStatus.FAILURE, disagreement(comparison));
    }
    return ExitStatus.SUCCESS;
  }

  private static Table<ChainRow> table(List<ChainRow> rows) {
    double best =
        rows.stream().map(ChainRow::speedUp).filter(Objects::nonNull).reduce(1.0, Math::max);
    return new Table<>(rows)
        .left("chain", ChainRow::chain)
        .left("level", row -> row.level() == null ? "" : "-" + row.level())
        .left("flags", ChainRow::flags)
        .right("translate", row -> Units.time(row.translateSeconds()))
        .right("build", row -> Units.time(row.buildSeconds()))
        .right("run", row -> Units.time(row.runSeconds()))
        .right("emitted", row -> Units.bytes(row.emittedBytes()))
        .right("built", row -> Units.bytes(row.builtBytes()))
        .right("speed-up", row -> row.speedUp() == null ? "" : Units.decimal(row.speedUp()) + "x")
        .left("", row -> row.speedUp() == null ? row.note() : bar(row.speedUp(), best));
  }

  /** Speed-ups reach the thousands, so the scale is logarithmic. */
  private static String bar(double speedUp, double best) {
    double part = Math.log(speedUp) / Math.log(Math.max(2, best));
    return "#".repeat(1 + (int) Math.round(part * (BAR_WIDTH - 1)));
  }

  private static String csv(List<ChainRow> rows) {
    return new Table<>(rows)
        .left("chain", ChainRow::chain)
        .left("level", ChainRow::level)
        .left("flags", ChainRow::flags)
        .left("status", ChainRow::status)
        .right("translate_seconds", ChainRow::translateSeconds)
        .right("build_seconds", ChainRow::buildSeconds)
        .right("run_seconds", ChainRow::runSeconds)
        .right("emitted_bytes", ChainRow::emittedBytes)
        .right("built_bytes", ChainRow::builtBytes)
        .right("speed_up", ChainRow::speedUp)
        .left("note", ChainRow::note)
        .csv();
  }

  private static String agreement(Comparison comparison) {
    long finished = comparison.rows().stream().filter(row -> row.output() != null).count();
    return "\n"
        + finished
        + " of "
        + comparison.rows().size()
        + " finished, and wrote the same "
        + Units.count(Objects.requireNonNull(comparison.output()).size())
        + " bytes.\n";
  }

  private String disagreement(Comparison comparison) {
    if (comparison.output() == null) {
      return "no chain ran the program to its end";
    }
    String right = expect == null ? "what the others did" : "what " + expect + " holds";
    return comparison.failures().stream()
        .map(Comparison.Row::name)
        .collect(joining(", ", "these did not write " + right + ": ", ""));
  }

  record Report(String file, boolean agree, @Nullable Fingerprint output, List<ChainRow> rows) {}
}
