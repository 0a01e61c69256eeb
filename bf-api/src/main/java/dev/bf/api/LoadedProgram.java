package dev.bf.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bf.ir.Program;
import dev.bf.jvm.BytecodeProgram;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/**
 * A program that is ready to run. It is immutable, and may be run any number of times, by many
 * threads at once. Its classes unload when it is dropped.
 *
 * <pre>{@code
 * LoadedProgram program = LoadedProgram.of(bf.optimize(source), Engine.JVM);
 * RunResult result = program.run("input", Limits.NONE.withTime(Duration.ofSeconds(2)));
 * }</pre>
 *
 * <p>A run takes place on a worker thread while the caller waits. So it needs none of the caller's
 * stack, and a time limit or an interrupt ends it even if a stream blocks.
 */
public final class LoadedProgram {
  private final PreparedProgram executable;
  private final long compileNanos;

  private LoadedProgram(PreparedProgram executable, long compilingSince) {
    this.executable = executable;
    compileNanos = System.nanoTime() - compilingSince;
  }

  /**
   * Loads a program, in time linear in its size. {@link Engine#AUTO} picks one of the two engines
   * that run in this process. A program of over eight million statements is interpreted on either.
   *
   * @throws ConfigurationException for {@link Engine#NATIVE}, if the program has probes, or this
   *     machine or class path cannot run native code
   */
  public static LoadedProgram of(Program program, Engine engine) {
    return of(program, engine, System.nanoTime());
  }

  static LoadedProgram of(Program program, Engine engine, long compilingSince) {
    if (engine == Engine.NATIVE) {
      return new LoadedProgram(HostedProgram.of(program), compilingSince);
    }
    return new LoadedProgram(
        isInterpreted(program, engine)
            ? InterpretedProgram.of(program)
            : new CompiledProgram(BytecodeProgram.of(program)),
        compilingSince);
  }

  private static boolean isInterpreted(Program program, Engine engine) {
    Engine chosen = engine == Engine.AUTO ? EngineChoice.fastest(program, true) : engine;
    return chosen == Engine.INTERPRETER || BytecodeProgram.isTooLarge(program);
  }

  /** Loads a program so that {@link ProbeListener#stopped} is called, at some cost in speed. */
  public static LoadedProgram debugging(Program program, Engine engine) {
    EngineChoice.check(engine, true);
    return isInterpreted(program, engine) ? of(program, engine) : profiling(program);
  }

  /** Loads a program on the JVM engine so that its runs count their {@link RunResult#loops}. */
  public static LoadedProgram profiling(Program program) {
    long start = System.nanoTime();
    return new LoadedProgram(new CompiledProgram(BytecodeProgram.profiling(program)), start);
  }

  /** Runs on text, as UTF-8, and keeps the output in the result. */
  public RunResult run(String input) {
    return run(input, Limits.NONE);
  }

  /** Runs on text, as UTF-8, within limits, and keeps the output in the result. */
  public RunResult run(String input, Limits limits) {
    return run(input.getBytes(UTF_8), limits);
  }

  /** Runs on bytes, and keeps the output in the result. */
  public RunResult run(byte[] input) {
    return run(input, Limits.NONE);
  }

  /** Runs on bytes, within limits, and keeps the output in the result. */
  public RunResult run(byte[] input, Limits limits) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      return run(new ByteArrayInputStream(input), out, RunOptions.DEFAULT.withLimits(limits))
          .withOutput(out.toByteArray());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs on streams, with the default options. */
  public RunResult run(InputStream in, OutputStream out) throws IOException {
    return run(in, out, RunOptions.DEFAULT);
  }

  /**
   * Runs on streams, which stay open and need no buffers. Input is read ahead. Output is flushed
   * before each read of the stream, before a loop known to be endless, and however the run ends.
   *
   * @throws IOException as a stream threw it, or if a native run is killed from outside
   * @throws ConfigurationException if a native run cannot begin; the streams are then untouched
   */
  public RunResult run(InputStream in, OutputStream out, RunOptions options) throws IOException {
    RunContext run = new RunContext(in, out, options, executable.isInProcess());
    PreparedProgram.Task task = executable.start(run);
    Supervisor supervisor = new Supervisor(run, task);
    long start = System.nanoTime();
    long wallNanos;
    StopReason stop;
    Aftermath aftermath;
    try {
      stop = supervisor.supervise(executable.stackBytes());
      wallNanos = System.nanoTime() - start;
    } finally {
      aftermath = task.finish(supervisor.stack());
    }
    if (stop != StopReason.FINISHED && options.probes() != null) {
      task.showTape(aftermath.loop(), options.probes());
    }
    long compiling = compileNanos + run.generatingNanos();
    return new RunResult(
        stop, aftermath, compiling, wallNanos, run.written(), new byte[0], task.loops());
  }
}
