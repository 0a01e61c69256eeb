package dev.bf.backend.js;

import dev.bf.ir.CellSize;
import dev.bf.ir.Feature;
import dev.bf.ir.Program;
import dev.bf.lower.TapeLayout;
import dev.bf.spi.Backend;
import dev.bf.spi.BackendContext;
import dev.bf.spi.Search;
import dev.bf.spi.SourceWriter;
import dev.bf.spi.Target;
import dev.bf.spi.Toolchain;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes one JavaScript file, for Node, a page or a Web Worker. */
public final class JsBackend implements Backend {
  /** V8 optimises small functions sooner, and again at less cost when a new path is taken. */
  private static final int MAX_NODES = 300;

  private static final int MAX_LOCALS = 16;
  private static final int LOOP_WEIGHT = 60;
  private static final int INLINE_STEPS = 2;
  private static final int STEPS_PER_ROUND = 8;

  // A script cannot enlarge its stack, so deeply nested programs get larger functions.
  private static final int MAX_CALLS = 2500;
  private static final int NODES_WHEN_DEEP = 20_000;
  private static final int MAX_DEPTH = 100;

  /** The constructor that {@link java.util.ServiceLoader} calls. */
  public JsBackend() {}

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public Target target() {
    return new Target("js", "one JavaScript file, for Node or a browser", ".js", false);
  }

  @Override
  public Set<Feature> accepts() {
    return EnumSet.of(Feature.PRINT, Feature.SCAN, Feature.MARKS, Feature.EDGES, Feature.PEEK);
  }

  @Override
  public Set<CellSize> cellSizes() {
    return EnumSet.allOf(CellSize.class);
  }

  @Override
  public void emit(Program program, BackendContext context, OutputStream out) throws IOException {

    new SourceWriter(JsBackend.class, context)
        .limitFunctions(MAX_NODES, MAX_DEPTH)
        .limitCalls(MAX_CALLS, NODES_WHEN_DEEP)
        .weighLoops(LOOP_WEIGHT)
        .keepInLocals(MAX_LOCALS)
        // 64-bit cells are BigInts.
        .define("n", program.machine().cellSize() == CellSize.BITS_64 ? "n" : "")
        .scanForRuns()
        .describeScans(JsBackend::describe)
        .write(program, out);
  }

  @Override
  public Optional<Toolchain> toolchain() {
    return Optional.of(output -> List.of("node", output.toString()));
  }

  /** Scans are unrolled, but test the limit before they can leave the margin. */
  private static Map<String, ?> describe(Search scan) {
    int steps = Math.min(STEPS_PER_ROUND, 1 + TapeLayout.SLACK / Math.abs(scan.stride()));
    List<Map<String, Integer>> skips = new ArrayList<>();
    for (int cell = scan.run() - 1; cell >= 0; cell--) {
      skips.add(Map.of("offset", cell * scan.stride(), "past", (cell + 1) * scan.stride()));
    }
    return Map.of(
        "seeksRun",
        scan.run() > 1,
        "skips",
        skips,
        "firstSteps",
        Collections.nCopies(steps > INLINE_STEPS ? INLINE_STEPS : 0, Map.of()),
        "round",
        Collections.nCopies(steps, Map.of()));
  }
}
