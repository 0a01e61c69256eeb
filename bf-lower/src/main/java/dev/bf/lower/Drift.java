package dev.bf.lower;

/**
 * What a stretch of code does to the pointer's distance beyond one limit of the tape.
 *
 * @param end a bound on that distance after the stretch
 * @param peak a bound on it wherever the stretch touches a cell
 */
record Drift(Bound end, Bound peak) {
  /** The drift of code that leaves the pointer alone. */
  static final Drift NONE = new Drift(Bound.SAME, Bound.SAME);

  /** The drift of a check. */
  static final Drift CHECK = jump(0);

  /** The drift of a jump to somewhere at most this far beyond the limit. */
  static Drift jump(int beyond) {
    Bound target = new Bound(Bound.NEVER, beyond);
    return new Drift(target, target);
  }

  /** The drift of code that needs this much room between the pointer and the end of the slack. */
  static Drift needing(int room) {
    return new Drift(Bound.SAME, new Bound(room, Bound.NEVER));
  }

  Drift then(Drift next) {
    return new Drift(end.then(next.end), peak.or(end.then(next.peak)));
  }

  /** This drift, and then a touch of a cell where it ends. */
  Drift touching() {
    return new Drift(end, peak.or(end));
  }

  /** This drift, and then a move by this many cells towards the limit. */
  Drift moved(int distance) {
    return new Drift(end.then(new Bound(distance, Bound.NEVER)), peak);
  }

  Drift or(Drift other) {
    return new Drift(end.or(other.end), peak.or(other.peak));
  }

  /** This drift any number of times. It must not {@link #creeps creep}. */
  Drift repeated() {
    Bound head = Bound.SAME.or(end);
    return new Drift(head, head.or(head.then(peak)));
  }

  /** Whether each repetition can take the pointer further out. */
  boolean creeps() {
    return end.relative > 0;
  }

  /** The furthest that the pointer gets, if it starts within the limit. */
  int furthest() {
    return Math.max(end.largest(), peak.largest());
  }

  /** At most {@code max(start + relative, absolute)}, for the distance at the start. */
  record Bound(int relative, int absolute) {
    /** Stands for minus infinity: that half of the bound does not apply. */
    private static final int NEVER = Integer.MIN_VALUE;

    /** No bound goes lower, so that sums cannot overflow. */
    private static final int FAR_WITHIN = -(1 << 29);

    private static final Bound SAME = new Bound(0, NEVER);

    /** Whether the bound depends on the start alone. */
    boolean isRelative() {
      return absolute == NEVER;
    }

    private int largest() {
      return Math.max(relative, absolute);
    }

    private Bound then(Bound next) {
      return new Bound(
          sum(relative, next.relative), Math.max(sum(absolute, next.relative), next.absolute));
    }

    private Bound or(Bound other) {
      return new Bound(Math.max(relative, other.relative), Math.max(absolute, other.absolute));
    }

    private static int sum(int left, int right) {
      return left == NEVER || right == NEVER ? NEVER : Math.max(left + right, FAR_WITHIN);
    }
  }
}
