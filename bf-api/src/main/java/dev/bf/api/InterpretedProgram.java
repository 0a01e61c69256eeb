package dev.bf.api;

import dev.bf.ir.Execution;
import dev.bf.ir.Interpreter;
import dev.bf.ir.Program;
import dev.bf.ir.Span;

/** The interpreter as an engine. It runs in slices, and looks for a cancellation after each. */
final class InterpretedProgram implements PreparedProgram {
  /** The most instructions in a slice, were each step to run a whole procedure. */
  private static final int SLICE_INSTRUCTIONS = 1 << 24;

  private final Interpreter interpreter;

  private InterpretedProgram(Interpreter interpreter) {
    this.interpreter = interpreter;
  }

  static PreparedProgram of(Program program) {
    return new InterpretedProgram(Interpreter.of(program));
  }

  @Override
  public long stackBytes() {
    return 0;
  }

  @Override
  public Task start(RunContext run) {
    return new Slices(
        run, interpreter.start(run), 1 + SLICE_INSTRUCTIONS / interpreter.largestProcedure());
  }

  private record Slices(RunContext run, Execution execution, int slice) implements Task {
    @Override
    public void execute() {
      while (true) {
        run.poll();
        long left = run.limits().steps() - steps();
        switch (execution.resume(Math.min(left, slice))) {
          case FINISHED -> {
            return;
          }
          case OUT_OF_STEPS -> {
            if (left <= slice) {
              throw new Halt(StopReason.STEP_LIMIT);
            }
          }
          case TAPE_EXHAUSTED -> throw new Halt(StopReason.TAPE_EXHAUSTED);
          case HANG -> {
            if (run.limits().limitsSteps()) {
              execution.resume(run.limits().steps() - steps());
            }
            throw run.hang();
          }
          case PROBE ->
              run.probe(execution.statement().span(), execution.pointer(), execution.tape());
          case NEEDS_INPUT, PAUSED -> throw new AssertionError("reads block, and nothing pauses");
        }
      }
    }

    @Override
    public Aftermath finish(StackTraceElement[] stack) {
      long cells = execution.tape().stretch(execution.lowestPointer(), execution.highestPointer());
      return Aftermath.of(steps(), run, cells, execution.loop());
    }

    @Override
    public void showTape(Span loop, ProbeListener listener) {
      listener.stopped(loop, execution.pointer(), execution.tape());
    }

    private long steps() {
      return execution.steps();
    }
  }
}
