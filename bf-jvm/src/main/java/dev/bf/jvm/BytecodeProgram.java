package dev.bf.jvm;

import dev.bf.ir.Machine;
import dev.bf.ir.PassListener;
import dev.bf.ir.Program;
import dev.bf.ir.Statement;
import dev.bf.lower.Lowering;
import dev.bf.lower.TapeLayout;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** A program as JVM classes, with a static method for each procedure. Threads may share it. */
public final class BytecodeProgram {
  private static final int MAX_NESTING = 50;
  private static final int CELLS_IN_LOCALS = 16;

  /** Room for a method's locals and operands, before it is compiled or after. */
  private static final int FRAME_BYTES = 4096;

  /** The copies that lowering makes of many more would not fit the heap. */
  private static final int MAX_STATEMENTS = 8_000_000;

  private final Machine machine;
  private final TapeLayout layout;
  private final JvmProfile profile;
  private final ProgramLoader loader;
  private final ObjIntConsumer<BytecodeRun> entry;
  private final long stackBytes;

  private BytecodeProgram(Program program, Lowering lowering, JvmProfile profile) {
    Program lowered =
        lowering
            .checkTape()
            .limitFunctions(CodeSize.METHOD, MAX_NESTING)
            .weigh(new CodeSize())
            .apply(program, PassListener.NONE);
    this.profile = profile;
    machine = program.machine();
    layout = TapeLayout.of(lowered);
    stackBytes = (long) FRAME_BYTES * Lowering.callDepth(lowered);
    loader = new ProgramLoader(lowered, layout, profile);
    entry = loader.entry();
  }

  /** Prepares an optimised program. */
  public static BytecodeProgram of(Program program) {
    Lowering lowering =
        new Lowering()
            .scanForRuns(WordScans.maxStride(program.machine().cellSize()))
            .unrollWalks()
            .countSteps()
            .keepInLocals(CELLS_IN_LOCALS);
    return new BytecodeProgram(program, lowering, JvmProfile.NONE);
  }

  /** Prepares a program whose loops keep their shape, and are counted. */
  public static BytecodeProgram profiling(Program program) {
    return new BytecodeProgram(program, new Lowering(), JvmProfile.of(program));
  }

  /** Whether a program is better left to the interpreter, for want of memory. */
  public static boolean isTooLarge(Program program) {
    long[] statements = {0};
    program.forEachStatement(statement -> statements[0]++);
    return statements[0] > MAX_STATEMENTS;
  }

  /** A run that has not begun, and may take so many steps. */
  public BytecodeRun start(JvmHost host, long stepLimit) {
    return new BytecodeRun(host, stepLimit, machine, layout, profile, entry);
  }

  /** The innermost loop, scan or hang that a run's thread was in, given its stack; or null. */
  public @Nullable Statement loopIn(StackTraceElement[] stack) {
    return loader.loopIn(stack);
  }

  /** The most stack that the program's own calls can take. */
  public long stackBytes() {
    return stackBytes;
  }

  /** Whether runs count their loops, and keep {@link BytecodeRun#pointer} and the tape current. */
  public boolean isProfiled() {
    return profile != JvmProfile.NONE;
  }

  /** The loops and scans that runs count, one for each place in the source. */
  public List<Statement> profiledLoops() {
    return profile.loops();
  }
}
