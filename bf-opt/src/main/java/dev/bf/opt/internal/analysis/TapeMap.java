package dev.bf.opt.internal.analysis;

import dev.bf.opt.internal.OffsetMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What scans have found out about the tape: a tree of marks joined by {@link Trail}s, which cells
 * near each mark are zero, and where the pointer is from one of them.
 */
public final class TapeMap {
  private static final int MAX_MARKS = 5;

  // Each store and each branch goes through the cells that are known, so they must stay few. What
  // a test has shown is worth more than what was stored.
  private static final int MAX_STORED_CELLS = 16;
  private static final int MAX_CELLS = 64;

  /** For each mark, whether the cell at an offset from it is zero. */
  private final OffsetMap<OffsetMap<Boolean>> zeros = new OffsetMap<>();

  /** Oldest first. */
  private final List<Trail> trails = new ArrayList<>();

  /** The distances from other marks to the current one, as far as they have been asked for. */
  private final OffsetMap<Gap> gaps = new OffsetMap<>();

  private int mark;
  private int pointer;

  /** A map that knows only that the pointer is at mark 0. */
  public TapeMap() {
    zeros.put(0, new OffsetMap<>());
  }

  public TapeMap copy() {
    TapeMap copy = new TapeMap();
    copy.zeros.clear();
    for (int entry = 0; entry < zeros.size(); entry++) {
      copy.zeros.put(zeros.offsetAt(entry), zeros.valueAt(entry).copy());
    }
    copy.trails.addAll(trails);
    copy.moveTo(mark, pointer);
    return copy;
  }

  public int mark() {
    return mark;
  }

  /** The pointer's distance from {@link #mark}. */
  public int pointer() {
    return pointer;
  }

  public void moveTo(int newMark, int distance) {
    if (newMark != mark) {
      gaps.clear();
    }
    mark = newMark;
    pointer = distance;
  }

  /** Whether a cell near the pointer is known to be zero, or known not to be. */
  public boolean knows(int offset, boolean zero) {
    return Boolean.valueOf(zero).equals(cells(mark).get(pointer + offset));
  }

  public void learn(int offset, boolean zero) {
    OffsetMap<Boolean> cells = cells(mark);
    cells.remove(pointer + offset);
    if (cells.size() < MAX_CELLS) {
      cells.put(pointer + offset, zero);
    }
  }

  /** Records a store near the pointer; {@code zero} is null if its value may be either. */
  public void store(int offset, @Nullable Boolean zero) {
    int place = pointer + offset;
    Boolean old = cells(mark).remove(place);
    for (int entry = 0; entry < zeros.size(); entry++) {
      int other = zeros.offsetAt(entry);
      OffsetMap<Boolean> cells = zeros.valueAt(entry);
      for (int cell = cells.size() - 1; other != mark && cell >= 0; cell--) {
        Boolean known = cells.valueAt(cell);
        if (!known.equals(zero)
            && (old == null || old.equals(known))
            && gapFrom(other).mayBe(cells.offsetAt(cell) - place)) {
          cells.remove(cells.offsetAt(cell));
        }
      }
    }
    if (!Boolean.FALSE.equals(zero) && !Boolean.TRUE.equals(old)) {
      trails.replaceAll(trail -> afterStore(trail, place));
    }
    if (zero != null && cells(mark).size() < MAX_STORED_CELLS) {
      cells(mark).put(place, zero);
    }
  }

  /** The same for a store that may not happen. */
  public void perhapsStore(int offset, @Nullable Boolean zero) {
    boolean unchanged = zero != null && knows(offset, zero);
    store(offset, zero);
    if (!unchanged) {
      cells(mark).remove(pointer + offset);
    }
  }

  private Trail afterStore(Trail trail, int place) {
    if (!trail.solid()) {
      return trail;
    }
    Gap fromLeft = gapFrom(trail.left());
    Gap fromRight = gapFrom(trail.right());
    if (!fromLeft.plusStrides(trail.stride()).isCongruent(trail.from() - place)
        || (!fromLeft.mayGrow && fromLeft.cells + place < trail.from())
        || (!fromRight.mayShrink && fromRight.cells + place >= trail.to())) {
      return trail;
    }
    if (mark == trail.left() && place == trail.from()) {
      return trail.withCells(trail.from() + trail.stride(), trail.to());
    }
    return mark == trail.right() && place == trail.to() - trail.stride()
        ? trail.withCells(trail.from(), place)
        : trail.withoutCells();
  }

  /**
   * Puts the pointer at a new mark, some number of strides away. Until {@link #arrive} is called, a
   * store there stands for one at every stride on the way.
   */
  public void setOut(int stride) {
    if (zeros.size() == MAX_MARKS) {
      dropOldestLeaf();
    }
    int fresh = 0;
    while (zeros.containsKey(fresh)) {
      fresh++;
    }
    trails.add(
        stride > 0
            ? new Trail(mark, fresh, stride, pointer, false, 0, 0)
            : new Trail(fresh, mark, -stride, -pointer, false, 0, 0));
    zeros.put(fresh, new OffsetMap<>());
    moveTo(fresh, 0);
  }

  /** Ends the way that {@link #setOut} began, on which the cell at an offset was tested. */
  public void arrive(int offset, boolean movedAtLeastOnce, boolean leftNonZero) {
    Trail way = trails.remove(trails.size() - 1);
    int stride = way.stride();
    int minGap = way.minGap() + (movedAtLeastOnce ? stride : 0);
    Trail trail = new Trail(way.left(), way.right(), stride, minGap, false, 0, 0);
    if (leftNonZero) {
      trail =
          way.right() == mark
              ? trail.withCells(way.minGap() + offset, offset)
              : trail.withCells(offset + stride, offset - way.minGap() + stride);
    }
    trails.add(trail);
    gaps.clear();
    cells(mark).clear();
  }

  /** The far end of the newest trail that a scan for zero from here is sure to follow. */
  public Optional<Shortcut> shortcut(int offset, int stride) {
    int start = pointer + offset;
    for (int index = trails.size() - 1; index >= 0; index--) {
      Trail trail = trails.get(index);
      if (trail.solid()
          && trail.stride() == Math.abs(stride)
          && mark == (stride > 0 ? trail.left() : trail.right())) {
        int first = stride > 0 ? trail.from() : trail.to() + stride;
        int end = stride > 0 ? trail.to() : trail.from() + stride;
        int cell = pastNonZeros(mark, start, stride);
        boolean joins = (first - cell) % stride == 0 && (first - cell) / stride <= 0;
        if (joins && (start - end) * Integer.signum(stride) <= trail.minGap()) {
          int far = trail.otherEnd(mark);
          int stop = pastNonZeros(far, end, stride);
          return Optional.of(new Shortcut(trail, far, cells(far).containsKey(stop) ? stop : end));
        }
      }
    }
    return Optional.empty();
  }

  private int pastNonZeros(int ofMark, int start, int stride) {
    int place = start;
    while (Boolean.FALSE.equals(cells(ofMark).get(place))) {
      place += stride;
    }
    return place;
  }

  /** Records that the current mark, an end of this trail, has moved on outwards along it. */
  public void extend(Trail trail) {
    trails.removeIf(other -> other.touches(mark) && !other.touches(trail.otherEnd(mark)));
    cells(mark).clear();
    dropUnreachable();
  }

  /** Keeps what also holds in another map; false if the two disagree on where the pointer is. */
  public boolean meet(TapeMap other) {
    if (mark != other.mark || pointer != other.pointer) {
      return false;
    }
    List<Trail> shared = new ArrayList<>();
    for (Trail trail : trails) {
      for (Trail candidate : other.trails) {
        trail.meet(candidate).ifPresent(shared::add);
      }
    }
    trails.clear();
    trails.addAll(shared);
    dropUnreachable();
    for (int each : zeros.offsets()) {
      for (int place : cells(each).offsets()) {
        if (!Objects.equals(cells(each).get(place), other.cells(each).get(place))) {
          cells(each).remove(place);
        }
      }
    }
    return true;
  }

  /** Whether all that another map tells follows from this one. */
  public boolean implies(TapeMap other) {
    boolean implied = mark == other.mark && pointer == other.pointer;
    for (Trail needed : other.trails) {
      boolean found = false;
      for (Trail trail : trails) {
        found |= trail.implies(needed);
      }
      implied &= found;
    }
    for (int each : other.zeros.offsets()) {
      implied = implied && cells(each).containsAll(other.cells(each));
    }
    return implied;
  }

  private OffsetMap<Boolean> cells(int ofMark) {
    OffsetMap<Boolean> cells = zeros.get(ofMark);
    return cells != null ? cells : new OffsetMap<>();
  }

  private void dropOldestLeaf() {
    for (int index = 0; zeros.size() == MAX_MARKS; index++) {
      Trail trail = trails.get(index);
      int far = find(trail.left(), mark, trail.right()) == null ? trail.left() : trail.right();
      int neighbours = 0;
      for (Trail other : trails) {
        neighbours += other.touches(far) ? 1 : 0;
      }
      if (neighbours == 1) {
        trails.remove(index);
        zeros.remove(far);
      }
    }
  }

  private void dropUnreachable() {
    gaps.clear();
    for (int each : zeros.offsets()) {
      if (find(mark, each, -1) == null) {
        zeros.remove(each);
      }
    }
    trails.removeIf(trail -> !zeros.containsKey(trail.left()));
  }

  private Gap gapFrom(int other) {
    Gap gap = gaps.get(other);
    if (gap == null) {
      gap = Objects.requireNonNull(find(other, mark, -1));
      gaps.put(other, gap);
    }
    return gap;
  }

  /** How far one mark is from another, by a way that does not go back to the previous one. */
  private @Nullable Gap find(int from, int to, int previous) {
    if (from == to) {
      return new Gap(0, 0, false, false);
    }
    for (Trail trail : trails) {
      boolean leads = trail.touches(from) && trail.otherEnd(from) != previous;
      Gap rest = leads ? find(trail.otherEnd(from), to, from) : null;
      if (rest != null) {
        boolean rightwards = trail.left() == from;
        return new Gap(
            rest.cells + (rightwards ? trail.minGap() : -trail.minGap()),
            rest.plusStrides(trail.stride()).modulus,
            rest.mayGrow || rightwards,
            rest.mayShrink || !rightwards);
      }
    }
    return null;
  }

  /** A scan may start again at an offset from the mark at the far end of a trail. */
  public record Shortcut(Trail trail, int mark, int offset) {}

  /** A distance: so many cells, or more or fewer by multiples of the modulus. */
  private record Gap(int cells, int modulus, boolean mayGrow, boolean mayShrink) {
    Gap plusStrides(int stride) {
      int gcd = modulus;
      for (int rest = stride; rest != 0; ) {
        int next = gcd % rest;
        gcd = rest;
        rest = next;
      }
      return new Gap(cells, gcd, mayGrow, mayShrink);
    }

    boolean isCongruent(int distance) {
      return (distance - cells) % modulus == 0;
    }

    boolean mayBe(int distance) {
      return isCongruent(distance)
          && (mayGrow || distance <= cells)
          && (mayShrink || distance >= cells);
    }
  }
}
