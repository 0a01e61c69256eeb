package dev.bf.ir;

import java.util.ArrayList;
import java.util.List;

/**
 * Defines what a program means, by running it. An interpreter is immutable: each {@link #start}
 * gives a new run, which goes on only when asked to.
 *
 * <pre>{@code
 * BufferIo io = new BufferIo(input);
 * Execution run = Interpreter.of(program).start(io);
 * if (run.resume(1_000_000) == Execution.Stop.FINISHED) {
 *   byte[] output = io.output();
 * }
 * }</pre>
 */
public final class Interpreter {
  /**
   * Instructions take more memory than a huge program's statements. Past this many, a procedure's
   * are not kept, and are made again at each call.
   */
  private static final int KEPT_INSTRUCTIONS = 1 << 23;

  private final Program program;
  private final Pauses pauses;
  private final List<Code> kept = new ArrayList<>();
  private final int reach;
  private final int marks;
  private final int largestProcedure;

  private Interpreter(Program program, Pauses pauses) {
    this.program = program;
    this.pauses = pauses;
    int mostReach = 0;
    int mostMarks = 0;
    int largest = 0;
    long total = 0;
    for (int index = 0; index < program.procedures().size(); index++) {
      Code code = code(index);
      if (total < KEPT_INSTRUCTIONS) {
        kept.add(code);
      }
      total += code.size();
      largest = Math.max(largest, code.size());
      mostReach = Math.max(mostReach, code.reach());
      mostMarks = Math.max(mostMarks, code.marks());
    }
    reach = mostReach;
    marks = mostMarks;
    largestProcedure = largest;
  }

  /** Prepares a program, in time linear in its size. */
  public static Interpreter of(Program program) {
    return of(program, Pauses.NONE);
  }

  /** Prepares a program whose runs stop with {@link Execution.Stop#PAUSED} before statements. */
  public static Interpreter of(Program program, Pauses pauses) {
    return new Interpreter(program, pauses);
  }

  /** The most instructions that a run executes between one step or call and the next. */
  public int largestProcedure() {
    return largestProcedure;
  }

  /** A run that stands before the first statement. */
  public Execution start(Io io) {
    return new Execution(this, program.machine(), reach, marks, io);
  }

  Code code(int procedure) {
    if (procedure < kept.size()) {
      return kept.get(procedure);
    }
    boolean pausing = procedure == 0 || pauses == Pauses.EVERYWHERE;
    return Flattener.flatten(
        program.procedures().get(procedure),
        program.machine().cellSize(),
        pausing ? pauses : Pauses.NONE);
  }

  /** Where a run pauses. */
  public enum Pauses {
    /** Nowhere. */
    NONE,
    /** Before each statement directly in procedure 0. */
    TOP_LEVEL,
    /** Before each statement but a call, and before each further test of a loop. */
    EVERYWHERE
  }

  /** A run's input and output. An exception from it ends the run for good. */
  public interface Io {
    /** The input has ended. */
    int END = -1;

    /** There is no input yet: the run stops, and asks again when resumed. */
    int NOT_YET = -2;

    /** The next byte, from 0 to 255, or {@link #END} or {@link #NOT_YET}. */
    int read();

    /** Takes a byte, from 0 to 255. */
    void write(int value);

    /** Called as a procedure begins or ends, so that a host can stop a run that takes no steps. */
    default void poll() {}
  }
}
