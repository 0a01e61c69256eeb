package dev.bf.backend.elf.internal.flow;

import dev.bf.backend.elf.internal.code.Label;
import dev.bf.ir.Statement.Scan;
import dev.bf.spi.Search;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Where the routines are that scans call: one for each shape of scan. */
public final class ScanLabels {
  private final Map<List<Number>, Label> labels = new HashMap<>();
  private List<Scan> due = new ArrayList<>();

  public Label labelOf(Scan scan) {
    List<Number> shape = Search.of(scan).key();
    Label label = labels.get(shape);
    if (label == null) {
      label = new Label();
      labels.put(shape, label);
      due.add(scan);
    }
    return label;
  }

  /** A scan of each shape that is new since the last time, whose routine is yet to be emitted. */
  public List<Scan> takeDue() {
    List<Scan> taken = due;
    due = new ArrayList<>();
    return taken;
  }
}
