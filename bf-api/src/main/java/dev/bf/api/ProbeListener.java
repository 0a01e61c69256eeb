package dev.bf.api;

import dev.bf.ir.Span;
import dev.bf.ir.Tape;

/** Looks at the tape at each {@code #} of a program compiled with probes. */
@FunctionalInterface
public interface ProbeListener {
  /**
   * Called once the output so far has been flushed.
   *
   * @param span where the {@code #} is
   * @param pointer the pointer's position, counted from the starting cell
   * @param tape the cells, to be read during this call and not changed
   */
  void probe(Span span, int pointer, Tape tape);

  /**
   * Called at the end of a run that was stopped, if its program was loaded for {@linkplain
   * LoadedProgram#debugging debugging}. The span is that of {@link RunResult#stoppedIn}, or empty.
   */
  default void stopped(Span loop, int pointer, Tape tape) {}
}
