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
import java.io.IOException;
import java.io.InputStream;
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
  @Parameters(paramLabel = "FILE", description = "The source; - is standard input.")
  String file = "";

  @Option(
      names = "--run",
      description =
          "Also run it on standard input, and report where it first relies on cells left of the"
              + " start, more than 30,000 cells, wraparound or the end of input.")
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
    boolean json = format.isJson();
    try {
      return check(json, io);
    } catch (SourceException e) {
      if (!json) {
        throw e;
      }
      Json.print(Report.of(e.source(), e.diagnostics(), null), io);
      return ExitStatus.FAILURE;
    }
  }

  private int check(boolean json, StandardStreams io) throws IOException, InterruptedException {
    Machine machine = machineOptions.machine();
    Limits limits = limitOptions.limits();
    Source source = limitOptions.readInTime(() -> sources.readQuietly(file, io));
    List<Diagnostic> warnings =
        limitOptions.compileInTime(() -> SourceTools.warnings(source, machine));
    if (!json) {
      // These may tell why the run will never end, so they do not wait for it.
      print(warnings, source, io);
    }
    Needs needs = null;
    if (run) {
      try (InputStream in = input.open(io)) {
        needs = Tracer.trace(source, machine, in, limits);
      }
    }
    if (json) {
      Json.print(Report.of(source, warnings, needs), io);
    } else if (needs != null) {
      print(needs.findings(), source, io);
      io.println(summary(source, needs));
    }
    if (needs != null) {
      CommandException.requireFinished(needs.stop(), machine);
    }
    return ExitStatus.SUCCESS;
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
