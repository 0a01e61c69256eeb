package dev.bf.chain;

import com.google.common.base.Stopwatch;
import dev.bf.api.Brainfuck;
import dev.bf.api.Engine;
import dev.bf.api.Limits;
import dev.bf.api.LoadedProgram;
import dev.bf.api.RunResult;
import dev.bf.chain.Run.Ending;
import dev.bf.ir.Source;
import java.time.Duration;

/** The chain through an engine that runs in this process. */
record EngineChain(Engine engine) implements Chain {
  private static final int STOPPED = 3;

  @Override
  public String name() {
    return engine.label();
  }

  @Override
  public Build build(Brainfuck settings, Source source, Duration limit) {
    Stopwatch stopwatch = Stopwatch.createStarted();
    LoadedProgram program = LoadedProgram.of(settings.optimize(source), engine);
    return new Loaded(program, new Build.Costs(stopwatch.elapsed(), Duration.ZERO, 0, 0));
  }

  private record Loaded(LoadedProgram program, Costs costs) implements Build {
    @Override
    public Run run(byte[] input, Duration limit) throws InterruptedException {
      Stopwatch stopwatch = Stopwatch.createStarted();
      RunResult result = program.run(input, Limits.NONE.withTime(limit).withOutput(Run.MAX_OUTPUT));
      Duration time = stopwatch.elapsed();
      Ending ending =
          switch (result.stop()) {
            case FINISHED, TAPE_EXHAUSTED, STEP_LIMIT -> Ending.EXITED;
            case TIME_LIMIT, CPU_LIMIT -> Ending.TIME_LIMIT;
            case OUTPUT_LIMIT -> Ending.OUTPUT_LIMIT;
            case INTERRUPTED -> throw new InterruptedException();
          };
      return result.finished()
          ? new Run(ending, 0, result.output(), "", time)
          : new Run(ending, STOPPED, result.output(), result.stop().label(), time);
    }

    @Override
    public void close() {}
  }
}
