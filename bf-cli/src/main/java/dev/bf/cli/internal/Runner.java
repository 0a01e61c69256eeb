package dev.bf.cli.internal;

import dev.bf.api.Brainfuck;
import dev.bf.api.Engine;
import dev.bf.api.EngineChoice;
import dev.bf.api.LoadedProgram;
import dev.bf.api.NativeProgram;
import dev.bf.api.RunOptions;
import dev.bf.api.RunOptions.Flushing;
import dev.bf.ir.Machine;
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

  @Option(names = "--debug", description = "Show the tape on standard error at each #.")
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
  void check() {
    limits.limits();
    EngineChoice.check(chosenEngine(), isWatched());
  }

  private boolean isWatched() {
    return debug || limits.any();
  }

  /** Runs a program on the given input, or else on standard input, and returns the exit status. */
  int run(Brainfuck compiler, Source source, Optional<byte[]> input, StandardStreams io)
      throws IOException, InterruptedException {
    if (limits.limits().limitsTime()) {
      LoadedProgram loaded =
          limits.compileInTime(() -> LoadedProgram.of(compiler.optimize(source), chosenEngine()));
      return runInProcess(loaded, compiler.machine(), source, input, io);
    }
    Program program = compiler.optimize(source);
    if (engine == Engine.NATIVE || (prefersNative(program) && io.areInherited())) {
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
    LoadedProgram loaded = LoadedProgram.of(program, chosenEngine());
    return runInProcess(loaded, compiler.machine(), source, input, io);
  }

  private Engine chosenEngine() {
    return engine != null ? engine : Engine.AUTO;
  }

  private boolean prefersNative(Program program) {
    return chosenEngine() == Engine.AUTO
        && EngineChoice.fastest(program, isWatched()) == Engine.NATIVE;
  }

  private static OptionalInt runNatively(Program program, Optional<byte[]> input)
      throws IOException, InterruptedException {
    Optional<NativeProgram> compiled = NativeProgram.of(program);
    if (compiled.isEmpty()) {
      return OptionalInt.empty();
    }
    if (input.isEmpty() && Launcher.handOver(compiled.get())) {
      return OptionalInt.of(ExitStatus.SUCCESS);
    }
    SignalGuard guard = SignalGuard.ofThisThread();
    try {
      return compiled.get().run(input);
    } finally {
      guard.release();
    }
  }

  private int runInProcess(
      LoadedProgram program,
      Machine machine,
      Source source,
      Optional<byte[]> input,
      StandardStreams io)
      throws IOException {
    RunOptions options =
        new RunOptions(
            limits.limits(),
            io.outIsTerminal() ? Flushing.EACH_BYTE : Flushing.WHEN_FULL,
            debug ? new TapeDump(source, io.err()) : null);
    InputStream in = input.isPresent() ? new ByteArrayInputStream(input.get()) : io.in();
    OutputStream out = io.outIsTerminal() ? TerminalOutput.start(io.out()) : io.out();
    SignalGuard guard = SignalGuard.ofThisThread();
    try {
      CommandException.requireFinished(program.run(in, out, options).stop(), machine);
    } finally {
      guard.release();
    }
    return ExitStatus.SUCCESS;
  }
}
