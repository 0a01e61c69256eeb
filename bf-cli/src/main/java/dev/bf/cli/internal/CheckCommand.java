package dev.bf.cli.internal;

import dev.bf.api.Limits;
import dev.bf.api.StopReason;
import dev.bf.ir.Diagnostic;
import dev.bf.ir.Machine;
import dev.bf.ir.Source;
import dev.bf.ir.SourceException;
import dev.bf.lab.text.SourceTools;
import dev.bf.lab.trace.Needs;
import dev.bf.lab.trace.Tracer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bf check}. */
@Command(
    name = "check",
    sortOptions = false,
    description = "Warn of likely mistakes, and find out what a program needs from a machine.")
final class CheckCommand implements Action {
  @Parameters(
      paramLabel = "PATH",
      arity = "0..*",
      description = "A source, or a folder of them; - is standard input.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = "-e",
      paramLabel = "CODE",
      parameterConsumer = AnyText.class,
      description = "The source itself, in place of PATH.")
  @Nullable String code;

  @Option(names = "--strict", description = "Exit 1 if there is a warning.")
  boolean strict;

  @Option(
      names = "--run",
      description =
          "Also run it on standard input, and report where it first relies on cells left of the"
              + " start, more than 30,000 cells, wraparound, values over 255 in its output or the end of input.")
  boolean run;

  @Mixin InputOption input = new InputOption();
  @Mixin FormatOption format = new FormatOption();
  @Mixin MachineOptions machineOptions = new MachineOptions();
  @Mixin SourceOptions sources = new SourceOptions();
  @Mixin LimitOptions limitOptions = new LimitOptions();

  @Override
  public int run(StandardStreams io) throws IOException, InterruptedException {
    if (!run && (input.file != null || limitOptions.any())) {
      throw CommandException.usage("--input and limits need --run");
    }
    if (paths.isEmpty() == (code == null)) {
      throw CommandException.usage("give either a PATH or -e CODE (see 'bf check --help')");
    }
    boolean json = format.isJson();
    List<String> files = code != null ? List.of("-e") : SourceFiles.find(paths);
    boolean single = code != null || (files.size() == 1 && files.equals(paths));
    byte[] shared = single ? null : input.readAll(io);
    List<Report> reports = new ArrayList<>();
    int status =
        SourceFiles.forEach(files, io, file -> check(file, shared, json ? reports : null, io));
    if (json && !(single && reports.isEmpty())) {
      Json.print(single ? reports.get(0) : reports, io);
    }
    return status;
  }

  /**
   * Checks one source.
   *
   * @param shared what the run reads, if it is one of several
   * @param reports where the result goes, if it is not to be printed as text
   */
  private int check(
      String file, byte @Nullable [] shared, @Nullable List<Report> reports, StandardStreams io)
      throws IOException, InterruptedException {
    Machine machine = machineOptions.machine();
    Limits limits = limitOptions.limits();
    Source source;
    List<Diagnostic> warnings;
    try {
      source =
          code != null
              ? sources.ofQuietly(code)
              : limitOptions.readInTime(() -> sources.readQuietly(file, io));
      warnings = limitOptions.compileInTime(() -> SourceTools.warnings(source, machine));
    } catch (SourceException e) {
      if (reports == null) {
        throw e;
      }
      reports.add(Report.of(e.source(), e.diagnostics(), null));
      return ExitStatus.FAILURE;
    }
    if (reports == null) {
      // These may tell why the run will never end, so they do not wait for it.
      print(warnings, source, io);
    }
    Needs needs = null;
    if (run) {
      try (InputStream in = shared == null ? input.open(io) : new ByteArrayInputStream(shared)) {
        needs = Tracer.trace(source, machine, in, limits);
      }
    }
    if (reports != null) {
      reports.add(Report.of(source, warnings, needs));
    } else if (needs != null) {
      print(needs.findings(), source, io);
      io.println(summary(source, needs));
    }
    if (needs != null) {
      CommandException.requireFinished(needs.stop(), machine);
    }
    boolean warned = !warnings.isEmpty() || (needs != null && !needs.findings().isEmpty());
    return strict && warned ? ExitStatus.FAILURE : ExitStatus.SUCCESS;
  }

  private static void print(List<Diagnostic> diagnostics, Source source, StandardStreams io)
      throws IOException {
    for (Diagnostic diagnostic : diagnostics) {
      io.println(diagnostic.render(source));
    }
  }

  private static String summary(Source source, Needs needs) {
    return source.name()
        + (needs.stop() == StopReason.FINISHED ? ": the run" : ": until it stopped, the run")
        + " used cells "
        + Units.count(needs.lowestCell())
        + " to "
        + Units.count(needs.highestCell())
        + (needs.findings().isEmpty() ? ", and needs nothing special from a machine" : "");
  }

  record Report(String file, List<Entry> diagnostics, @Nullable RunReport run) {
    static Report of(Source source, List<Diagnostic> diagnostics, @Nullable Needs needs) {
      RunReport run =
          needs == null
              ? null
              : new RunReport(
                  needs.stop().label(),
                  needs.lowestCell(),
                  needs.highestCell(),
                  Entry.of(source, needs.findings()));
      return new Report(source.name(), Entry.of(source, diagnostics), run);
    }
  }

  record RunReport(String ending, int lowestCell, int highestCell, List<Entry> needs) {}

  record Entry(
      String severity,
      String code,
      String message,
      @Nullable Integer line,
      @Nullable Integer column) {
    static List<Entry> of(Source source, List<Diagnostic> diagnostics) {
      return diagnostics.stream().map(diagnostic -> of(source, diagnostic)).toList();
    }

    private static Entry of(Source source, Diagnostic diagnostic) {
      Source.Position at =
          diagnostic.span().isEmpty() ? null : source.position(diagnostic.span().start());
      return new Entry(
          diagnostic.severity().label(),
          diagnostic.code(),
          diagnostic.message(),
          at == null ? null : at.line(),
          at == null ? null : at.column());
    }
  }
}
