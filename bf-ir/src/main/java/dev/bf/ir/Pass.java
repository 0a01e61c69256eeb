package dev.bf.ir;

import java.util.concurrent.CancellationException;
import java.util.function.UnaryOperator;

/**
 * A named rewrite: one row of the optimiser's table, or of lowering's.
 *
 * @param rewrite keeps the program's meaning, and never prints, times or verifies
 */
public record Pass(String name, UnaryOperator<Program> rewrite) {
  /** Runs the pass and shows its result to a listener. A crash is reported with its name. */
  public Program run(Program program, PassListener listener) {
    long start = System.nanoTime();
    Program result;
    try {
      result = rewrite.apply(program);
    } catch (CancellationException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new IllegalStateException("the pass '" + name + "' failed: " + e, e);
    }
    listener.passFinished(name, result, System.nanoTime() - start);
    return result;
  }

  /**
   * Lets a host stop a compilation. Work that may be long calls this now and then.
   *
   * @throws CancellationException if this thread has been interrupted
   */
  public static void stopIfInterrupted() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
  }
}
