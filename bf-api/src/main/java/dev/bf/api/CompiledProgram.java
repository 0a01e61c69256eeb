package dev.bf.api;

import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.jvm.BytecodeProgram;
import dev.bf.jvm.BytecodeRun;
import java.util.ArrayList;
import java.util.List;

/** Bytecode as an engine. */
record CompiledProgram(BytecodeProgram program) implements PreparedProgram {
  @Override
  public long stackBytes() {
    return program.stackBytes();
  }

  @Override
  public Task start(RunContext run) {
    return new Running(program, program.start(run, run.limits().steps()), run);
  }

  private record Running(BytecodeProgram program, BytecodeRun run, RunContext context)
      implements Task {
    @Override
    public void execute() {
      run.execute();
    }

    @Override
    public void alert() {
      run.alert();
    }

    @Override
    public Aftermath finish(StackTraceElement[] stack) {
      return Aftermath.of(run.steps(), context, run.tapeCells(), program.loopIn(stack));
    }

    @Override
    public void showTape(Span loop, ProbeListener listener) {
      if (program.isProfiled()) {
        listener.stopped(loop, run.pointer + run.tape().first(), run.tape());
      }
    }

    @Override
    public List<LoopCount> loops() {
      List<LoopCount> loops = new ArrayList<>();
      for (Statement loop : program.profiledLoops()) {
        boolean scan = loop instanceof Statement.Scan;
        loops.add(new LoopCount(loop.span(), scan, run.entries(loop), run.iterations(loop)));
      }
      return loops;
    }
  }
}
