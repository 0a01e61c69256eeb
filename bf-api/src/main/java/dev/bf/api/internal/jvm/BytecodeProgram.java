package dev.bf.api.internal.jvm;

import dev.bf.api.internal.run.Executable;
import dev.bf.api.internal.run.Run;
import dev.bf.ir.Machine;
import dev.bf.ir.PassListener;
import dev.bf.ir.Program;
import dev.bf.ir.Statement;
import dev.bf.lower.Lowering;
import dev.bf.lower.TapeLayout;
import java.util.List;

/** A program as JVM classes, with one static method for each procedure. */
public final class BytecodeProgram implements Executable {
  private static final int MAX_NESTING = 50;

  /** Room for a method's locals and operands, before it is compiled or after. */
  private static final int FRAME_BYTES = 4096;

  /** The copies that checks and splitting make of many more would not fit the heap. */
  private static final int MAX_STATEMENTS = 8_000_000;

  private final Machine machine;
  private final TapeLayout layout;
  private final Profile profile;
  private final Entry entry;
  private final long stackBytes;

  private BytecodeProgram(Program program, boolean profiling) {
    machine = program.machine();
    layout = TapeLayout.of(program);
    profile = profiling ? Profile.of(program) : Profile.NONE;
    Program split =
        new Lowering()
            .checkTape()
            .limitFunctions(CodeSize.METHOD, MAX_NESTING)
            .weigh(new CodeSize())
            .apply(program, PassListener.NONE);
    stackBytes = (long) FRAME_BYTES * callDepth(split);
    entry = new ProgramLoader(split, layout, profile).entry();
  }

  public static Executable of(Program program, boolean profiling) {
    return new BytecodeProgram(program, profiling);
  }

  public static boolean isTooLarge(Program program) {
    return statements(program.procedures()) > MAX_STATEMENTS;
  }

  private static long statements(List<List<Statement>> blocks) {
    long count = 0;
    for (List<Statement> block : blocks) {
      for (Statement statement : block) {
        count += 1 + statements(statement.blocks());
      }
    }
    return count;
  }

  @Override
  public Task start(Run run) {
    return new State(run, machine, layout, profile, entry);
  }

  @Override
  public long stackBytes() {
    return stackBytes;
  }

  private static int callDepth(Program program) {
    int[] depths = new int[program.procedures().size()];
    for (int index = depths.length - 1; index >= 0; index--) {
      depths[index] = 1 + deepestCall(program.procedures().get(index), depths);
    }
    return depths[0];
  }

  private static int deepestCall(List<Statement> block, int[] depths) {
    int deepest = 0;
    for (Statement statement : block) {
      if (statement instanceof Statement.Call call) {
        deepest = Math.max(deepest, depths[call.procedure()]);
      }
      for (List<Statement> inner : statement.blocks()) {
        deepest = Math.max(deepest, deepestCall(inner, depths));
      }
    }
    return deepest;
  }

  /** What the first generated class implements. */
  public interface Entry {
    /** Runs procedure 0 from an index of the tape's array. */
    int run(State state, int index);
  }
}
