package dev.bf.lab.profile;

import com.google.common.base.Throwables;
import dev.bf.api.Brainfuck;
import dev.bf.api.Limits;
import dev.bf.api.LoadedProgram;
import dev.bf.api.RunOptions;
import dev.bf.api.RunResult;
import dev.bf.api.StopReason;
import dev.bf.ir.Command;
import dev.bf.ir.Diagnostic;
import dev.bf.ir.Feature;
import dev.bf.ir.PassListener;
import dev.bf.ir.Program;
import dev.bf.ir.Source;
import dev.bf.ir.SourceException;
import dev.bf.ir.Span;
import dev.bf.ir.TapeKind;
import dev.bf.ir.parse.CommandReader;
import dev.bf.ir.parse.Parser;
import dev.bf.opt.Level;
import dev.bf.opt.Optimizer;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Counts the loops of a program as it runs on the JVM engine. Its output is not kept. */
public final class Profiler {
  /** A run of up to this many iterations takes a fraction of a second without optimising. */
  private static final long SHORT_RUN = 25_000_000;

  /** How much input is kept for a second run. */
  private static final int REPLAY_BYTES = Integer.MAX_VALUE;

  /** The JVM engine compiles no more, and each loop's place and counters need memory besides. */
  private static final int MAX_STATEMENTS = 8_000_000;

  private final Brainfuck settings;
  private final Source source;
  private final Program compacted;
  private final CompletableFuture<Program> optimised;

  /**
   * Prepares to profile a source. It is optimised on another thread, as a run of the program as
   * written needs that only for its report.
   *
   * @throws SourceException if it has errors, or over eight million statements
   */
  public Profiler(Brainfuck settings, Source source) {
    this.settings = settings;
    this.source = source;
    Program parsed = parse(true);
    optimised = CompletableFuture.supplyAsync(() -> optimize(parsed, Level.O2));
    compacted = optimize(parsed, Level.O1);
  }

  /** Waits until the program is optimised, for a caller that limits the time of compiling. */
  public Profiler awaitOptimiser() {
    optimised();
    return this;
  }

  private Program optimised() {
    try {
      return optimised.join();
    } catch (CompletionException e) {
      Throwables.throwIfUnchecked(Objects.requireNonNull(e.getCause()));
      throw e;
    }
  }

  /**
   * Profiles every loop as it is written if the run is short, and otherwise starts again to profile
   * the loops that optimising leaves, which is where a long run's time goes.
   */
  public RunProfile profile(InputStream input, Limits limits) throws IOException {
    if (limits.steps() <= SHORT_RUN) {
      return profile(Level.O1, input, limits);
    }
    InputStream replayable = new BufferedInputStream(input);
    replayable.mark(REPLAY_BYTES);
    RunProfile written = profile(Level.O1, replayable, limits.withSteps(SHORT_RUN));
    if (written.stop() != StopReason.STEP_LIMIT) {
      return written;
    }
    replayable.reset();
    replayable.mark(0);
    return profile(Level.O2, replayable, limits);
  }

  /** Profiles the loops that are left at a level. Below {@link Level#O2} that is all of them. */
  public RunProfile profile(Level level, InputStream input, Limits limits) throws IOException {
    Program program =
        switch (level) {
          case O0 -> parse(false);
          // Near an edge, only a parse that keeps each command runs each loop as one.
          case O1 ->
              settings.machine().tape() == TapeKind.ENDLESS
                  ? compacted
                  : optimize(parse(false), level);
          case O2 -> optimised();
        };
    RunResult result =
        LoadedProgram.profiling(program)
            .run(input, OutputStream.nullOutputStream(), RunOptions.DEFAULT.withLimits(limits));
    Long commands =
        level != Level.O2 && result.finished() ? CommandCount.of(source, result.loops()) : null;
    return new RunProfile(
        level, result.stop(), commands, LoopRanking.rank(result.loops(), program, optimised()));
  }

  private Program parse(boolean countRepeats) {
    checkSize(countRepeats);
    return Parser.parse(source, settings.machine(), new Parser.Options(countRepeats, false, true));
  }

  /** Counts before anything is built, so that a refusal comes at once. */
  private void checkSize(boolean countRepeats) {
    CommandReader reader = new CommandReader(source);
    int statements = 0;
    Command previous = null;
    for (Command command = reader.next(); command != null; command = reader.next()) {
      boolean joins = countRepeats && command == previous && command.isCounted();
      if (!joins && command != Command.CLOSE && ++statements > MAX_STATEMENTS) {
        String message = "the program is over the limit of 8,000,000 statements for a profile";
        throw new SourceException(source, Diagnostic.error("too-large", message, Span.NONE));
      }
      previous = command;
    }
  }

  private static Program optimize(Program written, Level level) {
    return Optimizer.at(level)
        .keepingLoopsApart()
        .optimize(written, Set.of(Feature.values()), PassListener.NONE);
  }
}
