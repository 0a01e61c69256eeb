package dev.bf.api;

import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import org.jspecify.annotations.Nullable;

/**
 * What an engine knows of a run that is over.
 *
 * @param loop the innermost loop that was running, or {@link Span#NONE}
 * @param tapeCells see {@link RunResult#tapeCells}
 */
record Aftermath(long steps, long cpuNanos, long tapeCells, Span loop) {
  /** That of a run which never began. */
  static final Aftermath NONE = new Aftermath(0, 0, 0, Span.NONE);

  /** That of a run in this process. */
  static Aftermath of(long steps, RunContext run, long tapeCells, @Nullable Statement loop) {
    return new Aftermath(
        steps, run.cpu().nanos(), tapeCells, loop == null ? Span.NONE : loop.span());
  }
}
