package dev.bf.spi;

import dev.bf.ir.CellSize;
import dev.bf.ir.Lowered;
import dev.bf.lower.SweepPlan;
import java.util.List;
import java.util.Map;

/** A {@link SweepPlan} for vectors of 16 bytes, as the values of a template's section. */
final class SweepView {
  private static final int VECTOR_BYTES = 16;

  private SweepView() {}

  static Map<String, Object> of(Lowered.Sweep sweep, CellSize size) {
    SweepPlan plan = SweepPlan.of(sweep, size, VECTOR_BYTES);
    return Map.of(
        "first", plan.first(),
        "tests", loads(plan.tests()),
        "rows", plan.rows().stream().map(SweepView::row).toList(),
        "distance", plan.distance());
  }

  private static Map<String, Object> row(SweepPlan.Row row) {
    return Map.of(
        "previous", row.offset(), "constant", numbers(row.constant()), "loads", loads(row.loads()));
  }

  private static List<Map<String, Object>> loads(List<SweepPlan.Load> loads) {
    return loads.stream().map(SweepView::load).toList();
  }

  private static Map<String, Object> load(SweepPlan.Load load) {
    return Map.of(
        "offset", load.offset(), "kept", numbers(load.mask()), "subtracted", load.subtracted());
  }

  private static String numbers(List<Long> cells) {
    return String.join(", ", cells.stream().map(Long::toUnsignedString).toList());
  }
}
