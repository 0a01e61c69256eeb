package dev.bf.chain;

import java.io.IOException;
import java.time.Duration;

/** A program that is ready to run, any number of times. Closing it removes its files. */
public interface Build extends AutoCloseable {
  /** What it took to make. */
  Costs costs();

  /** Runs the program, and stops it at the limit. */
  Run run(byte[] input, Duration limit) throws IOException, InterruptedException;

  @Override
  void close() throws IOException;

  /**
   * The cost of a build. What a chain does not have is zero.
   *
   * @param translation the time that our compiler took
   * @param toolchain the time that the target's own compiler took
   * @param emittedBytes the size of what our compiler wrote
   * @param builtBytes the size of what the target's own compiler made of that
   */
  record Costs(Duration translation, Duration toolchain, long emittedBytes, long builtBytes) {
    /** The cost of what needs no building. */
    public static final Costs NONE = new Costs(Duration.ZERO, Duration.ZERO, 0, 0);
  }
}
