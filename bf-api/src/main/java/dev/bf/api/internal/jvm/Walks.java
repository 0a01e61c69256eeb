package dev.bf.api.internal.jvm;

import dev.bf.ir.Statement;
import dev.bf.lower.TapeLayout;
import dev.bf.spi.Walk;
import org.jspecify.annotations.Nullable;

/**
 * The walks of a loop.
 *
 * @param whole the loop itself, if it is a walk that needs no tape check
 * @param choice the if that is all of its body, but for tape checks at the end
 * @param then the walk that the first arm makes
 * @param otherwise the walk that the second arm makes
 */
record Walks(
    @Nullable Walk whole,
    Statement.@Nullable If choice,
    @Nullable Walk then,
    @Nullable Walk otherwise) {
  static Walks of(Statement.Loop loop) {
    Statement.If choice = Walk.choiceIn(loop.body());
    if (choice != null) {
      return new Walks(
          null,
          choice,
          ifShort(Walk.ofThen(loop.offset(), choice)),
          ifShort(Walk.ofOtherwise(loop.offset(), choice)));
    }
    return new Walks(Walk.ofBody(loop.offset(), loop.body()), null, null, null);
  }

  /** An arm passes the loop's tape checks by for its first iteration and one round. */
  private static @Nullable Walk ifShort(@Nullable Walk walk) {
    return walk != null && (1 + walk.unrolling()) * Math.abs(walk.stride()) <= TapeLayout.SLACK
        ? walk
        : null;
  }
}
