package dev.bf.cli.internal;

import dev.bf.api.Brainfuck;
import dev.bf.api.SourceWithInput;
import dev.bf.ir.Source;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** {@code bf FILE}: runs a program, compiles it, or shows its IR. */
@Command(
    name = "bf",
    sortOptions = false,
    customSynopsis = {
      "bf [OPTIONS] FILE",
      "       bf [OPTIONS] -e CODE",
      "       bf [OPTIONS] --target=NAME FILE [-o OUT]",
      "       bf COMMAND [--help] ..."
    },
    description = "Run a Brainfuck program, or compile it to another language or an executable.",
    parameterListHeading = "%n",
    commandListHeading = "%nCommands:%n",
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      "0:success",
      "1:a bad source, a file that cannot be read or written, a failed test, check or"
          + " comparison, or too little memory",
      "2:wrong usage",
      "3:stopped: tape exhausted, time limit, cpu limit, step limit or output limit",
      "141:the output pipe was closed"
    })
final class MainCommand implements Action {
  @Parameters(paramLabel = "FILE", arity = "0..1", description = "The source; - is standard input.")
  @Nullable String file;

  @Option(
      names = "-e",
      paramLabel = "CODE",
      parameterConsumer = AnyText.class,
      description = "The source itself, in place of FILE.")
  @Nullable String code;

  @Mixin MachineOptions machine = new MachineOptions();
  @Mixin SourceOptions sources = new SourceOptions();
  @Mixin Runner runner = new Runner();
  @Mixin CompileOptions compiling = new CompileOptions();
  @Mixin PipelineOptions pipeline = new PipelineOptions();
  @Mixin Inspection inspection = new Inspection();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  @Override
  public int run(StandardStreams io) throws IOException, InterruptedException {
    checkCombination();
    Brainfuck.Builder builder =
        Brainfuck.builder()
            .machine(machine.machine())
            .probes(runner.debug)
            .listener(inspection.timer(io.err()));
    pipeline.applyTo(builder);
    String target = compiling.target;
    Brainfuck compiler = target == null ? builder.build() : compiling.compiler(target, builder, io);
    if (inspection.dump != null) {
      dump(compiler, io);
    } else if (target != null) {
      compiling.compile(target, compiler, read(io), file, io);
    } else if (runner.bang) {
      SourceWithInput split = readWithInput(io);
      return runner.run(compiler, split.source(), split.input(), io);
    } else {
      return runner.run(compiler, read(io), Optional.empty(), io);
    }
    return ExitStatus.SUCCESS;
  }

  private void checkCombination() throws IOException {
    refuseIf(file == null && code == null, "no program: give a FILE or -e CODE (see 'bf --help')");
    refuseIf(file != null && code != null, "give a FILE or -e CODE, not both");
    if (compiling.target != null) {
      refuseIf(
          runner.isMetered(), "limits and --stats apply to a run, and cannot go with --target");
      refuseIf(runner.debug || runner.bang, "--debug and --bang cannot go with --target");
      refuseIf(runner.engine != null, "--engine cannot go with --target");
    } else {
      refuseIf(compiling.output != null && inspection.dump == null, "-o needs --target");
      refuseIf(!compiling.backendOptions.isEmpty(), "-X needs --target");
      refuseIf(compiling.debugInfo, "-g needs --target=elf or --target=c");
      refuseIf(compiling.templates != null, "--templates needs --target");
      runner.check(file);
    }
  }

  private static void refuseIf(boolean wrong, String message) {
    if (wrong) {
      throw CommandException.usage(message);
    }
  }

  private void dump(Brainfuck compiler, StandardStreams io)
      throws IOException, InterruptedException {
    inspection.checkDump(compiler, compiling.target);
    Source source = runner.bang ? readWithInput(io).source() : read(io);

    String output = Objects.requireNonNullElse(compiling.output, SourceOptions.STANDARD_STREAM);
    Output.write(
        output,
        file,
        false,
        io,
        out -> inspection.dump(compiler, source, compiling.target, out, io.err()));
  }

  private Source read(StandardStreams io) throws IOException, InterruptedException {
    String name = file;
    return name != null
        ? runner.limits.readInTime(() -> sources.read(name, io))
        : sources.of(Objects.requireNonNull(code), io);
  }

  private SourceWithInput readWithInput(StandardStreams io)
      throws IOException, InterruptedException {
    String name = file;
    return name != null
        ? runner.limits.readInTime(() -> sources.readWithInput(name, io))
        : sources.withInput(Objects.requireNonNull(code), io);
  }
}
