package dev.bf.backend.elf.internal.flow;

import dev.bf.backend.elf.internal.code.Label;
import dev.bf.ir.Span;

/** The points at which code may count steps and enforce limits. By default none adds any code. */
public interface Meter {
  /** The registers that it keeps for itself. */
  default int registers() {
    return 0;
  }

  /** Code that takes steps. It leaves the flags alone, and looks at no limit. */
  default void count(int steps) {}

  /** Code that takes the step of a loop's round, or stops the run. */
  default void beginRound() {}

  /** Notes that the code up to the next {@link #leave} belongs to a loop or a scan. */
  default void enter(Span loop) {}

  default void leave() {}

  /** Code before a sweep, or the part of a scan, that counts nothing. The stride is in cells. */
  default void beginLongScan(Span loop, int stride) {}

  /** Code after it, which counts the strides that the pointer's register has made. */
  default void endLongScan(int stride) {}

  /** Where to jump from here to reach a routine that ends the run. */
  default Label towards(Label routine) {
    return routine;
  }

  /** Code at the start of {@link Streams#write}, which keeps the accumulator's low byte. */
  default void beginWrite(Label flush) {}

  /** Emits what code has jumped to since the last time. */
  default void emitRoutines() {}

  /** The meter of a program that has no limits. */
  final class None implements Meter {}
}
