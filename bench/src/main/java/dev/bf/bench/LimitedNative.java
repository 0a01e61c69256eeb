package dev.bf.bench;

import com.google.common.base.Stopwatch;
import dev.bf.api.Brainfuck;
import dev.bf.api.Engine;
import dev.bf.api.Limits;
import dev.bf.api.LoadedProgram;
import dev.bf.api.RunResult;
import dev.bf.api.StopReason;
import dev.bf.chain.Build;
import dev.bf.chain.Case;
import dev.bf.chain.Run;
import java.io.IOException;
import java.time.Duration;

/** The library's native engine with all four limits on. Its time includes starting the process. */
record LimitedNative(String name) implements Contender {
  @Override
  public Build build(Case program) throws IOException {
    Brainfuck bf = Brainfuck.builder().machine(program.machine()).build();
    Stopwatch stopwatch = Stopwatch.createStarted();
    LoadedProgram loaded = bf.load(program.source(), Engine.NATIVE);
    Build.Costs costs = new Build.Costs(stopwatch.elapsed(), Duration.ZERO, 0, 0);
    return new Limited(loaded, program.output().length, costs);
  }

  /** The limit on output is also what ends a program that writes for ever. */
  private record Limited(LoadedProgram program, int bytes, Costs costs) implements Build {
    @Override
    public Run run(byte[] input, Duration limit) {
      Limits limits = new Limits(limit, limit, Long.MAX_VALUE / 2, bytes);
      Stopwatch stopwatch = Stopwatch.createStarted();
      RunResult result = program.run(input, limits);
      int status = result.finished() || result.stop() == StopReason.OUTPUT_LIMIT ? 0 : 3;
      return new Run(
          Run.Ending.EXITED, status, result.output(), result.stop().label(), stopwatch.elapsed());
    }

    @Override
    public void close() {}
  }
}
