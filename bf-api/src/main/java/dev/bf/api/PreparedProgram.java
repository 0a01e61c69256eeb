package dev.bf.api;

import java.util.List;

/** A program as an in-process engine has prepared it. It may be shared between threads. */
interface PreparedProgram {
  /** The state of a new run, which has not begun. */
  Task start(RunContext run);

  /** The most stack that the program's own calls can take. */
  long stackBytes();

  /** An engine's state in one run. */
  interface Task {
    /** Runs to the program's end, or to a {@link Halt}. */
    void execute();

    /**
     * Has the task call {@link RunContext#poll} soon, unless it does so often. Another thread calls
     * this.
     */
    default void alert() {}

    long steps();

    default List<LoopCount> loops() {
      return List.of();
    }
  }
}
