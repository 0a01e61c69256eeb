package dev.bf.jvm;

import dev.bf.ir.Execution;
import dev.bf.ir.Interpreter;
import dev.bf.ir.Span;
import dev.bf.ir.Tape;

/** What a run needs from outside. Its reads wait for their input. */
public interface JvmHost extends Interpreter.Io {
  /** Looks at the tape, at a probe. */
  void probe(Span span, int pointer, Tape tape);

  /** What to throw to end a run that is out of steps or tape, or that hangs. */
  RuntimeException halt(Execution.Stop reason);

  /** Says that the run's thread begins, or ceases, to generate code in place of running it. */
  default void generating(boolean begins) {}
}
