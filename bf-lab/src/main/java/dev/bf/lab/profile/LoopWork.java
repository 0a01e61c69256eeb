package dev.bf.lab.profile;

import dev.bf.ir.Statement;
import java.util.List;

/** What stands for a loop's time in a profile. It needs only {@code bf-ir}. */
public final class LoopWork {
  private LoopWork() {}

  /** The work of one iteration, as {@link RunProfile.Loop#share} counts it. Its test is one. */
  public static double of(Statement.Loop loop) {
    return 1 + size(loop.body());
  }

  private static double size(List<Statement> block) {
    double size = block.size();
    for (Statement statement : block) {
      if (statement instanceof Statement.If branch) {
        size += (size(branch.then()) + size(branch.otherwise())) / 2;
      }
    }
    return size;
  }
}
