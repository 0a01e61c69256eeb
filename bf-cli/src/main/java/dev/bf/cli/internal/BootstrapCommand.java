package dev.bf.cli.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bf.chain.Tools;
import dev.bf.ir.Source;
import dev.bf.lab.experiment.Bootstrap;
import dev.bf.lab.experiment.Experiment;
import dev.bf.opt.Level;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bf bootstrap}. */
@Command(
    name = "bootstrap",
    sortOptions = false,
    description = {
      "Have a Brainfuck compiler that is written in Brainfuck compile itself.",
      "This runs the executables that the compiler writes, with your permissions and no sandbox."
          + " Use it only on a compiler that you trust."
    })
final class BootstrapCommand implements Action {
  @Parameters(
      paramLabel = "COMPILER",
      description = "A program that reads a source and writes an executable, or C.")
  String file = "";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      description = "Keep stage 2 here, if nothing went wrong.")
  @Nullable String output;

  @Option(
      names = "--first-line",
      paramLabel = "TEXT",
      parameterConsumer = AnyText.class,
      description = "A line that goes before every source that the compiler is given.")
  @Nullable String firstLine;

  @Option(
      names = "--sample",
      paramLabel = "FILE",
      description = "Compile this on each chain and with each stage, then time and check it.")
  @Nullable String sample;

  @Mixin InputOption input = new InputOption();
  @Mixin FormatOption format = new FormatOption();
  @Mixin ExperimentOptions options = new ExperimentOptions();
  @Mixin SourceOptions sources = new SourceOptions();

  @Override
  public int run(StandardStreams io) throws IOException, InterruptedException {
    boolean json = format.isJson();
    checkFiles();
    Source compiler;
    Bootstrap result;
    try (Progress progress = new Progress(io)) {
      Experiment experiment = options.experiment(List.of(Level.O2), List.of(), progress, io);
      compiler = sources.read(file, io);
      Source program = sample == null ? null : new SourceOptions().read(sample, io);
      result =
          experiment.bootstrap(
              compiler, new Bootstrap.Options(firstLine, program, input.readAll(io)));
    }
    Report report = Report.of(compiler, result);
    if (json) {
      Json.print(report, io);
    } else {
      io.print(text(report));
    }
    result.problems().forEach(io::report);
    byte[] executable = result.compiler();
    if (executable != null && output != null) {
      boolean runs = Tools.startsExecutable(new String(executable, ISO_8859_1));
      Output.write(output, file, runs, io, out -> out.write(executable));
    }
    return executable != null ? ExitStatus.SUCCESS : ExitStatus.FAILURE;
  }

  private void checkFiles() throws IOException {
    if (input.file != null && sample == null) {
      throw CommandException.usage("--input is what the sample reads, and needs --sample");
    }
    if (SourceOptions.STANDARD_STREAM.equals(output)) {
      throw CommandException.usage("-o needs a file: standard output carries the report");
    }
    if (output != null) {
      for (String read : Stream.of(file, sample, input.file).filter(Objects::nonNull).toList()) {
        Output.checkDistinct(read, output);
      }
    }
  }

  private static String text(Report report) {
    String stages =
        new Table<>(report.stages())
            .right("stage", Stage::stage)
            .left("written by", Stage::writtenBy)
            .right("time", stage -> Units.time(stage.seconds()))
            .right("size", stage -> Units.bytes(stage.bytes()))
            .left("SHA-256", stage -> Units.shortHash(stage.sha256()))
            .left("", Stage::note)
            .text();
    String samples =
        new Table<>(report.samples())
            .left("sample compiled by", Sample::compiledBy)
            .right("produce", row -> Units.time(row.produceSeconds()))
            .right("compile", row -> Units.time(row.seconds()))
            .right("run", row -> Units.time(row.runSeconds()))
            .right("size", row -> Units.bytes(row.bytes()))
            .left("SHA-256", row -> Units.shortHash(row.sha256()))
            .left("output", row -> row.correct() ? "same as ours" : "WRONG")
            .text();
    return stages
        + (report.fixedPoint() ? "\nA fixed point: stage 2 is the same as stage 1.\n" : "")
        + (report.samples().isEmpty() ? "" : "\n" + samples);
  }

  record Report(
      String file,
      boolean fixedPoint,
      List<Stage> stages,
      List<Sample> samples,
      List<String> problems) {
    static Report of(Source compiler, Bootstrap result) {
      List<Stage> stages = new ArrayList<>();
      ChainRow.of(result.stage1()).forEach(row -> stages.add(Stage.first(row)));
      if (result.stage2() != null) {
        stages.add(Stage.second(result.stage2()));
      }
      List<Sample> samples = result.samples().stream().map(Sample::of).toList();
      return new Report(compiler.name(), result.isFixedPoint(), stages, samples, result.problems());
    }
  }

  record Stage(
      int stage,
      String writtenBy,
      @Nullable Double seconds,
      @Nullable Long bytes,
      @Nullable String sha256,
      String note) {
    static Stage first(ChainRow row) {
      String writer = "stage 0 on " + row.chain() + " -" + row.level();
      return new Stage(
          1, writer, row.runSeconds(), row.outputBytes(), row.outputSha256(), row.note());
    }

    static Stage second(Bootstrap.Product product) {
      long size = product.output().size();
      return new Stage(
          2, "stage 1", Units.seconds(product.time()), size, product.output().sha256(), "");
    }
  }

  record Sample(
      int stage,
      @Nullable String chain,
      double produceSeconds,
      double seconds,
      long bytes,
      String sha256,
      double runSeconds,
      boolean correct) {
    static Sample of(Bootstrap.Sample sample) {
      Bootstrap.Product executable = sample.executable();
      return new Sample(
          sample.stage(),
          sample.chain(),
          Units.seconds(sample.produceTime()),
          Units.seconds(executable.time()),
          executable.output().size(),
          executable.output().sha256(),
          Units.seconds(sample.runTime()),
          sample.correct());
    }

    String compiledBy() {
      return "stage " + stage + (chain == null ? "" : " on " + chain);
    }
  }
}
