package dev.bf.cli.internal;

import dev.bf.api.Brainfuck;
import dev.bf.api.Engine;
import dev.bf.api.LoadedProgram;
import dev.bf.ir.SourceException;
import dev.bf.lab.suite.CaseFiles;
import dev.bf.lab.suite.CaseFinder;
import dev.bf.lab.suite.Tester;
import dev.bf.lab.suite.Verdict;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bf test}. */
@Command(
    name = "test",
    sortOptions = false,
    description = "Run programs on their NAME.in or NAME.CASE.in, and expect the matching .out.")
final class TestCommand implements Action {
  private static final List<String> FORMATS = List.of("text", "json", "junit");
  private static final double LEAST_COMPILING_SECONDS = 60;

  @Parameters(
      paramLabel = "PATH",
      arity = "0..*",
      description = "A program, or a folder of them; the current folder by default.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "How long each case may take; 10 by default.")
  double seconds = 10;

  @Option(
      names = "--exact",
      description = "Do not excuse carriage returns or byte-order marks in the cases' files.")
  boolean exact;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (the default), json or junit.")
  String format = "text";

  @Mixin MachineOptions machine = new MachineOptions();
  @Mixin SourceOptions sources = new SourceOptions();

  @Override
  public int run(StandardStreams io) throws IOException, InterruptedException {
    if (!FORMATS.contains(format)) {
      throw CommandException.usage("expected --format=text, json or junit, not " + format);
    }
    Duration limit = LimitOptions.timeout(seconds);
    Brainfuck compiler = Brainfuck.builder().machine(machine.machine()).build();
    CaseFinder finder = new CaseFinder();
    TestReport report = new TestReport();
    for (String file : programs()) {
      List<CaseFiles> cases = finder.casesOf(Path.of(file));
      List<Verdict> verdicts = cases.isEmpty() ? List.of() : test(file, cases, compiler, limit, io);
      report.add(file, verdicts);
      if (format.equals("text")) {
        io.print(TestReport.text(file, verdicts));
      }
    }
    switch (format) {
      case "json" -> Json.print(report.data(), io);
      case "junit" -> io.println(report.junit());
      default -> io.print(report.summary());
    }
    if (report.isEmpty()) {
      throw new CommandException(
          ExitStatus.FAILURE, "no tests: put NAME.out or NAME.CASE.out beside a program NAME.bf");
    }
    return report.data().failed() > 0 ? ExitStatus.FAILURE : ExitStatus.SUCCESS;
  }

  private List<String> programs() throws IOException {
    for (String path : paths) {
      if (!new File(path).exists()) {
        throw new IOException("cannot read " + path + ": No such file or directory");
      }
      if (path.endsWith(".in") || path.endsWith(".out")) {
        throw CommandException.usage(path + " is a case: name its program or its folder");
      }
    }
    return SourceFiles.find(paths.isEmpty() ? List.of(".") : paths);
  }

  /** If the program cannot be compiled, each of its cases fails. */
  private List<Verdict> test(
      String file, List<CaseFiles> cases, Brainfuck compiler, Duration limit, StandardStreams io)
      throws InterruptedException {
    Duration compiling = LimitOptions.timeout(Math.max(seconds, LEAST_COMPILING_SECONDS));
    LoadedProgram program;
    try {
      program = compiler.load(sources.read(file, io), Engine.AUTO, compiling);
    } catch (SourceException | IOException e) {
      return failAll(cases, String.valueOf(e.getMessage()));
    } catch (TimeoutException e) {
      return failAll(cases, String.valueOf(CommandException.tooSlow("compiling").getMessage()));
    }
    Tester tester = new Tester(program, limit, exact);
    List<Verdict> verdicts = new ArrayList<>();
    try (Progress progress = new Progress(io)) {
      for (CaseFiles files : cases) {
        progress.accept(files.name());
        verdicts.add(tester.test(files));
      }
    }
    return verdicts;
  }

  private static List<Verdict> failAll(List<CaseFiles> cases, String message) {
    return cases.stream().map(files -> new Verdict(files, false, message, Duration.ZERO)).toList();
  }
}
