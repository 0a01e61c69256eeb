package dev.bf.testkit.fuzz;

import dev.bf.lower.Lowering;
import java.util.SplittableRandom;

/** Makes descriptions of targets, often tighter than any real one's. */
public final class Descriptions {
  private Descriptions() {}

  /** A description that asks for each pass more often than not. */
  public static Lowering any(SplittableRandom random) {
    Lowering lowering = new Lowering().scanForRuns(random.nextInt(3) * 4);
    if (random.nextBoolean()) {
      lowering.checkTape();
    }
    if (random.nextInt(4) > 0) {
      lowering.liftPassengers().sweepWalks(random.nextInt(17));
    }
    if (random.nextInt(4) > 0) {
      lowering.unrollWalks();
    }
    if (random.nextBoolean()) {
      lowering.countSteps();
    }
    if (random.nextBoolean()) {
      lowering.limitFunctions(random.nextInt(16, 400), random.nextInt(1, 9));
    }
    return random.nextBoolean()
        ? lowering.keepInLocals(random.nextInt(17))
        : lowering.keepBusiestInLocals(random.nextInt(9));
  }
}
