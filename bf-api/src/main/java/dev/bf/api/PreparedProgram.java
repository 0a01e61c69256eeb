package dev.bf.api;

import dev.bf.ir.Span;
import java.util.List;

/** A program as an engine has prepared it. It may be shared between threads. */
interface PreparedProgram {
  /** The state of a new run, which has not begun. */
  Task start(RunContext run);

  /** The most stack that the program's own calls can take. */
  long stackBytes();

  /** Whether the worker does the program's work, so that its processor time is the program's. */
  default boolean isInProcess() {
    return true;
  }

  /** An engine's state in one run. */
  interface Task {
    /** Runs to the program's end, or to a {@link Halt}. */
    void execute();

    /**
     * Has the task call {@link RunContext#poll} soon, unless it does so often. Another thread calls
     * this, again and again until the run is over.
     */
    default void alert() {}

    /**
     * Frees what the run holds, once {@link #execute} has ended or is stuck in a stream.
     *
     * @param stack the calls that the worker was in then; none if the program finished
     */
    Aftermath finish(StackTraceElement[] stack);

    /** Shows a listener the tape of a finished task, if the engine has kept it. */
    default void showTape(Span loop, ProbeListener listener) {}

    default List<LoopCount> loops() {
      return List.of();
    }
  }
}
