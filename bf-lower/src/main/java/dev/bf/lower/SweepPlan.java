package dev.bf.lower;

import static com.google.common.base.Preconditions.checkArgument;

import dev.bf.ir.CellSize;
import dev.bf.ir.Lowered;
import dev.bf.ir.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Lowered.Sweep} as loads, masks, sums and stores of vectors. Offsets count cells.
 *
 * <pre>
 * pending = the vector at first
 * while no test has a zero among the cells of its mask:
 *   for each row: next = its sum; store pending at its offset; pending = next
 *   move by the distance
 * store pending at first
 * </pre>
 *
 * <p>Each store comes one row late. So a row that looks back to the start of an element still finds
 * the old cells there, and no load has to wait for a store.
 */
public record SweepPlan(int first, List<Load> tests, List<Row> rows, int distance) {
  /** No vector is narrower, and no element wider. */
  private static final int NARROWEST = 16;

  private static final int LEAST_ROUND_BYTES = 64;
  private static final int MAX_LOADS = 6;

  /** The vector at an offset, anded with a mask, which has a number for each cell. */
  public record Load(int offset, List<Long> mask, boolean subtracted) {
    /** Whether the mask keeps every cell. */
    public boolean isWhole() {
      return !mask.contains(0L);
    }
  }

  /** A constant vector plus some loads, and where the sum of the row before it belongs. */
  public record Row(int offset, List<Long> constant, List<Load> loads) {}

  /** The plan of a sweep that lowering has made, for vectors of 16, 32 or 64 bytes. */
  public static SweepPlan of(Lowered.Sweep sweep, CellSize size, int vectorBytes) {
    Map<Integer, LinearForm> effect = effectOf(sweep, size);
    if (effect == null) {
      throw new IllegalArgumentException("a sweep does not fit vectors");
    }
    checkArgument(vectorBytes >= NARROWEST, "a vector is too narrow");
    int stride = sweep.stride();
    int cells = vectorBytes / size.bytes();
    int step = Integer.signum(stride) * cells;
    int back = stride > 0 ? 0 : cells - 1;
    int start = stride > 0 ? Collections.min(effect.keySet()) : Collections.max(effect.keySet());
    List<Load> tests = new ArrayList<>();
    List<Row> rows = new ArrayList<>();
    int distance = 0;
    while (distance % stride != 0 || Math.abs(distance) * size.bytes() < LEAST_ROUND_BYTES) {
      int tested = sweep.offset() + distance - back;
      List<Long> mask = new ArrayList<>();
      for (int cell = tested; cell < tested + cells; cell++) {
        mask.add((cell - sweep.offset()) % stride == 0 ? size.mask() : 0);
      }
      tests.add(new Load(tested, mask, false));
      int offset = start + distance - back;
      rows.add(row(offset, offset - step, forms(effect, stride, offset, cells), size));
      distance += step;
    }
    return new SweepPlan(rows.get(0).offset, tests, rows, distance);
  }

  /** What an iteration writes; null unless that is a few additions, within one narrow element. */
  static @Nullable Map<Integer, LinearForm> effectOf(Lowered.Sweep sweep, CellSize size) {
    List<Statement> work = sweep.body().subList(0, sweep.body().size() - 1);
    Map<Integer, LinearForm> effect = LinearForm.effectOf(work, Map.of(), size);
    int width = Math.abs(sweep.stride());
    if (effect == null
        || effect.isEmpty()
        || width > NARROWEST / size.bytes()
        || (long) Collections.max(effect.keySet()) - Collections.min(effect.keySet()) >= width) {
      return null;
    }
    long loads = 0;
    for (LinearForm form : effect.values()) {
      for (long factor : form.factors.values()) {
        loads += factor < -MAX_LOADS || factor > MAX_LOADS ? MAX_LOADS + 1 : Math.abs(factor);
      }
    }
    return loads <= MAX_LOADS ? effect : null;
  }

  /** What each cell of a vector becomes, with offsets that count from that cell. */
  private static List<LinearForm> forms(
      Map<Integer, LinearForm> effect, int stride, int offset, int cells) {
    List<LinearForm> forms = new ArrayList<>();
    for (int cell = offset; cell < offset + cells; cell++) {
      LinearForm form = LinearForm.cell(0);
      for (Map.Entry<Integer, LinearForm> write : effect.entrySet()) {
        if ((cell - write.getKey()) % stride == 0) {
          form = write.getValue().shifted(-write.getKey());
        }
      }
      forms.add(form);
    }
    return forms;
  }

  private static Row row(int offset, int previous, List<LinearForm> forms, CellSize size) {
    List<Long> constant = new ArrayList<>();
    Map<Integer, long[]> factors = new TreeMap<>();
    for (LinearForm form : forms) {
      for (Map.Entry<Integer, Long> term : form.factors.entrySet()) {
        factors.computeIfAbsent(term.getKey(), unused -> new long[forms.size()])[constant.size()] =
            term.getValue();
      }
      constant.add(size.wrap(form.constant));
    }
    List<Load> loads = new ArrayList<>();
    // A factor of n is n loads.
    for (int sign : new int[] {1, -1}) {
      for (Map.Entry<Integer, long[]> source : factors.entrySet()) {
        for (int copy = 1; copy <= MAX_LOADS; copy++) {
          List<Long> mask = new ArrayList<>();
          for (long factor : source.getValue()) {
            mask.add(factor * sign >= copy ? size.mask() : 0);
          }
          if (mask.contains(size.mask())) {
            loads.add(new Load(offset + source.getKey(), mask, sign < 0));
          }
        }
      }
    }
    return new Row(previous, constant, loads);
  }
}
