package dev.bf.cli.internal;

import dev.bf.api.Brainfuck;
import dev.bf.api.ConfigurationException;
import dev.bf.api.Engine;
import dev.bf.api.EngineChoice;
import dev.bf.api.Limits;
import dev.bf.api.LoadedProgram;
import dev.bf.api.NativeProgram;
import dev.bf.api.RunOptions;
import dev.bf.api.RunOptions.Flushing;
import dev.bf.api.RunResult;
import dev.bf.ir.Program;
import dev.bf.ir.Source;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a run, and the run itself. */
final class Runner {
  @Option(
      names = "--engine",
      paramLabel = "NAME",
      description =
          "native, jvm, interpreter, or auto (the default): the fastest that this machine and"
              + " the other options allow.")
  @Nullable Engine engine;

  @Mixin LimitOptions limits = new LimitOptions();

  @Option(
      names = "--max-cpu",
      paramLabel = "SECONDS",
      description = "Stop it after this much processor time of its own.")
  @Nullable Double cpuSeconds;

  @Option(
      names = "--stats",
      paramLabel = "FILE",
      description = "Write a report of the run, as JSON; - is standard error.")
  @Nullable String stats;

  @Option(
      names = "--debug",
      description = "Show the tape on standard error at each # and at a stop.")
  boolean debug;

  @Option(
      names = "--bang",
      description = "The first ! after a command and outside loops starts the input.")
  boolean bang;

  static Engine engine(String label) {
    for (Engine engine : Engine.values()) {
      if (engine.label().equals(label)) {
        return engine;
      }
    }
    throw new IllegalArgumentException("expected auto, native, jvm or interpreter, not " + label);
  }

  /** Refuses bad options before the source is read. */
  void check(@Nullable String sourceFile) throws IOException {
    allLimits();
    if (isLoaded() || !NativeProgram.runsHere()) {
      EngineChoice.check(chosenEngine(), debug);
    }
    if (stats != null && !stats.equals(SourceOptions.STANDARD_STREAM)) {
      Output.checkDistinct(sourceFile, stats);
    }
  }

  private Limits allLimits() {
    return cpuSeconds == null
        ? limits.limits()
        : limits.limits().withCpu(LimitOptions.duration("--max-cpu", cpuSeconds));
  }

  /** Whether the run has limits or a report. */
  boolean isMetered() {
    return limits.any() || cpuSeconds != null || stats != null;
  }

  /** Whether the run needs more than a plain executable does. */
  private boolean isLoaded() {
    return debug || isMetered();
  }

  /** Runs a program on the given input, or else on standard input, and returns the exit status. */
  int run(Brainfuck compiler, Source source, Optional<byte[]> input, StandardStreams io)
      throws IOException, InterruptedException {
    if (isLoaded()) {
      return runLoaded(limits.compileInTime(() -> compile(compiler, source)), source, input, io);
    }
    Program program = compiler.optimize(source);
    if (engine == Engine.NATIVE || (prefersExecutable(program) && io.areInherited())) {
      OptionalInt status = runNatively(program, input);
      if (status.isPresent()) {
        return status.getAsInt();
      }
      if (engine == Engine.NATIVE) {
        throw new CommandException(
            ExitStatus.FAILURE,
            "the native engine needs the elf backend, and a TMPDIR that allows execution");
      }
    }
    Compiled compiled = new Compiled(program, 0, LoadedProgram.of(program, chosenEngine()));
    return runLoaded(compiled, source, input, io);
  }

  private Compiled compile(Brainfuck compiler, Source source) {
    long start = System.nanoTime();
    Program program = compiler.optimize(source);
    long nanos = System.nanoTime() - start;
    return new Compiled(
        program,
        nanos,
        debug
            ? LoadedProgram.debugging(program, chosenEngine())
            : LoadedProgram.of(program, prefersNative(program) ? Engine.NATIVE : chosenEngine()));
  }

  private Engine chosenEngine() {
    return engine != null ? engine : Engine.AUTO;
  }

  private boolean prefersNative(Program program) {
    return chosenEngine() == Engine.AUTO && EngineChoice.fastest(program, debug) == Engine.NATIVE;
  }

  private boolean prefersExecutable(Program program) {
    return chosenEngine() == Engine.AUTO
        && NativeProgram.runsHere()
        && EngineChoice.fastest(program, false) != Engine.INTERPRETER;
  }

  private static OptionalInt runNatively(Program program, Optional<byte[]> input)
      throws IOException, InterruptedException {
    Optional<NativeProgram> compiled = NativeProgram.of(program);
    if (compiled.isEmpty()) {
      return OptionalInt.empty();
    }
    SignalGuard guard = SignalGuard.ofThisThread();
    try {
      return compiled.get().run(input);
    } finally {
      guard.release();
    }
  }

  private int runLoaded(
      Compiled compiled, Source source, Optional<byte[]> input, StandardStreams io)
      throws IOException {
    RunOptions options =
        new RunOptions(
            allLimits(),
            io.outIsTerminal() ? Flushing.EACH_BYTE : Flushing.WHEN_FULL,
            debug ? new TapeDump(source, io.err()) : null,
            stats != null);
    InputStream in = input.isPresent() ? new ByteArrayInputStream(input.get()) : io.in();
    OutputStream out = io.outIsTerminal() ? TerminalOutput.start(io.out()) : io.out();
    RunResult result;
    SignalGuard guard = SignalGuard.ofThisThread();
    try {
      result = compiled.loaded().run(in, out, options);
    } catch (ConfigurationException cannotBegin) {
      if (engine == Engine.NATIVE) {
        throw new CommandException(ExitStatus.FAILURE, String.valueOf(cannotBegin.getMessage()));
      }
      result = LoadedProgram.of(compiled.program(), Engine.JVM).run(in, out, options);
    } finally {
      guard.release();
    }
    String place =
        result.stoppedIn().isPresent() ? TapeDump.place(source, result.stoppedIn().get()) : null;
    if (stats != null) {
      RunStats.of(result, place, compiled.optimizingNanos()).write(stats, io);
    }
    if (place != null) {
      io.err().println(place + ": stopped in this loop");
    }
    CommandException.requireFinished(result.stop(), compiled.program().machine());
    return ExitStatus.SUCCESS;
  }

  private record Compiled(Program program, long optimizingNanos, LoadedProgram loaded) {}
}
