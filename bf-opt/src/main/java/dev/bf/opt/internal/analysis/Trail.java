package dev.bf.opt.internal.analysis;

import java.util.Optional;

/**
 * The way between two marks that a scan or a walk has gone. The right mark is {@code minGap} cells
 * from the left one, or more by whole strides.
 *
 * @param solid whether the cells from {@code left + from} up to but not including {@code right +
 *     to}, a stride apart, are known not to be zero
 */
public record Trail(int left, int right, int stride, int minGap, boolean solid, int from, int to) {
  boolean touches(int mark) {
    return left == mark || right == mark;
  }

  int otherEnd(int mark) {
    return left == mark ? right : left;
  }

  Trail withCells(int newFrom, int newTo) {
    return new Trail(left, right, stride, minGap, true, newFrom, newTo);
  }

  Trail withoutCells() {
    return new Trail(left, right, stride, minGap, false, 0, 0);
  }

  /** What holds whether this trail is right or the other. */
  Optional<Trail> meet(Trail other) {
    if (left != other.left
        || right != other.right
        || stride != other.stride
        || (minGap - other.minGap) % stride != 0) {
      return Optional.empty();
    }
    Trail both = new Trail(left, right, stride, Math.min(minGap, other.minGap), false, 0, 0);
    return Optional.of(
        solid && other.solid && (from - other.from) % stride == 0
            ? both.withCells(Math.max(from, other.from), Math.min(to, other.to))
            : both);
  }

  /** Whether all that the other trail tells follows from this one. */
  boolean implies(Trail other) {
    Trail both = meet(other).orElse(null);
    return both != null
        && both.minGap == other.minGap
        && both.solid == other.solid
        && both.from == other.from
        && both.to == other.to;
  }
}
