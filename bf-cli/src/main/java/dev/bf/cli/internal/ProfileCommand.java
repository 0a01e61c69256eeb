package dev.bf.cli.internal;

import dev.bf.api.Brainfuck;
import dev.bf.api.Limits;
import dev.bf.ir.Source;
import dev.bf.lab.profile.Profiler;
import dev.bf.lab.profile.RunProfile;
import dev.bf.lab.text.Converter;
import dev.bf.opt.Level;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bf profile}. */
@Command(
    name = "profile",
    sortOptions = false,
    description = "Run a program on standard input, and show its hottest loops.")
final class ProfileCommand implements Action {
  private static final int EXCERPT_WIDTH = 40;

  @Parameters(paramLabel = "FILE", description = "The source; - is standard input.")
  String file = "";

  @Option(
      names = "-O",
      paramLabel = "LEVEL",
      description =
          "-O1 counts every loop and command as written, -O2 the loops that optimising leaves. By default short"
              + " runs get -O1 and long ones -O2.")
  @Nullable Level level;

  @Option(names = "--top", paramLabel = "N", description = "How many loops to show; 15 by default.")
  int top = 15;

  @Mixin InputOption input = new InputOption();
  @Mixin FormatOption format = new FormatOption();
  @Mixin MachineOptions machine = new MachineOptions();
  @Mixin SourceOptions sources = new SourceOptions();
  @Mixin LimitOptions limitOptions = new LimitOptions();

  @Override
  public int run(StandardStreams io) throws IOException, InterruptedException {
    if (top < 1) {
      throw CommandException.usage("--top must be at least 1");
    }
    boolean json = format.isJson();
    Limits limits = limitOptions.limits();
    Brainfuck compiler = Brainfuck.builder().machine(machine.machine()).build();
    Source source = limitOptions.readInTime(() -> sources.read(file, io));
    RunProfile profile;
    try (InputStream in = input.open(io)) {
      Profiler profiler =
          limits.limitsTime()
              ? limitOptions.compileInTime(() -> new Profiler(compiler, source).awaitOptimiser())
              : new Profiler(compiler, source);
      profile = level == null ? profiler.profile(in, limits) : profiler.profile(level, in, limits);
    }
    List<Row> rows = profile.loops().stream().limit(top).map(loop -> Row.of(source, loop)).toList();
    if (json) {
      String ending = profile.stop().label();
      Json.print(
          new Report(
              source.name(),
              profile.level(),
              ending,
              profile.iterations(),
              profile.commands(),
              rows),
          io);
    } else {
      io.print(headline(source, profile) + table(rows));
    }
    CommandException.requireFinished(profile.stop(), compiler.machine());
    return ExitStatus.SUCCESS;
  }

  private static String headline(Source source, RunProfile profile) {
    Long commands = profile.commands();
    int loops = profile.loops().size();
    return source.name()
        + (profile.level() == Level.O2 ? ", optimised (-O2): " : ", as written: ")
        + Units.count(profile.iterations())
        + (profile.iterations() == 1 ? " iteration of " : " iterations of ")
        + Units.count(loops)
        + (loops == 1 ? " loop" : " loops")
        + (commands == null
            ? ""
            : ", " + Units.count(commands) + (commands == 1 ? " command" : " commands"))
        + "\n";
  }

  private static String table(List<Row> rows) {
    if (rows.isEmpty()) {
      return "";
    }
    return "\n"
        + new Table<>(rows)
            .right("share", row -> Units.decimal(100 * row.share()) + "%")
            .right("iterations", row -> Units.count(row.iterations()))
            .right("entries", row -> Units.count(row.entries()))
            .left("position", row -> row.line() + ":" + row.column())
            .left("kind", Row::kind)
            .left("becomes", Row::becomes)
            .left("source", Row::source)
            .text();
  }

  record Report(
      String file,
      Level level,
      String ending,
      long iterations,
      @Nullable Long commands,
      List<Row> loops) {}

  record Row(
      int line,
      int column,
      String source,
      String kind,
      String becomes,
      long entries,
      long iterations,
      double share) {
    static Row of(Source source, RunProfile.Loop loop) {
      Source.Position position = source.position(loop.span().start());
      return new Row(
          position.line(),
          position.column(),
          Converter.excerpt(source, loop.span(), EXCERPT_WIDTH),
          loop.kind().label(),
          Units.label(loop.outcome()),
          loop.entries(),
          loop.iterations(),
          loop.share());
    }
  }
}
