package dev.bf.backend.c;

import dev.bf.ir.CellSize;
import dev.bf.ir.Feature;
import dev.bf.ir.Program;
import dev.bf.spi.Backend;
import dev.bf.spi.BackendContext;
import dev.bf.spi.ScanWindow;
import dev.bf.spi.Search;
import dev.bf.spi.SourceWriter;
import dev.bf.spi.Target;
import dev.bf.spi.Toolchain;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes one C99 file. */
public final class CBackend implements Backend {
  /** C compilers take far more than linear time in the size of a function. */
  private static final int MAX_NODES = 3000;

  private static final int MAX_DEPTH = 50;

  /** The bytes that a vector scan tests at once. */
  private static final int WINDOW_BYTES = 64;

  /** Many scans end within so many steps, and a vector load would wait for the latest stores. */
  private static final int SCALAR_STEPS = 4;

  /** A scan that adds waits twice, since the next loads must wait for its vector stores too. */
  private static final int SCALAR_ADDING_STEPS = 12;

  /** With a wider stride, 16 bytes hold too few elements. */
  private static final int SWEEP_STRIDE_BYTES = 4;

  /** The constructor that {@link java.util.ServiceLoader} calls. */
  public CBackend() {}

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public Target target() {
    return new Target("c", "one C99 file", ".c", false);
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
  public Map<String, String> options() {
    return SourceWriter.STYLE_OPTION;
  }

  @Override
  public boolean writesDebugInfo() {
    return true;
  }

  @Override
  public void emit(Program program, BackendContext context, OutputStream out) throws IOException {
    new SourceWriter(CBackend.class, context)
        .limitFunctions(MAX_NODES, MAX_DEPTH)
        .sweepWalks(SWEEP_STRIDE_BYTES / program.machine().cellSize().bytes())
        .unrollWalks()
        .offerTextbook()
        .markLines(target().extension())
        .define("vectorSizes", List.of(Map.of("by", "ROWS"), Map.of("by", "HALVES")))
        .scanForRuns()
        .describeScans(scan -> describe(scan, program.machine().cellSize()))
        .write(program, out);
  }

  @Override
  public Optional<Toolchain> toolchain() {
    return Optional.of(new SystemCompiler());
  }

  /** The lanes have a bit for each byte of a window, in the order of memory. */
  private static Map<String, ?> describe(Search scan, CellSize size) {
    ScanWindow window = new ScanWindow(WINDOW_BYTES / size.bytes(), scan.stride());
    long lanes = window.mask(size.bytes());
    // Windows overlap, so that each run lies wholly within one.
    int starts = window.lanes() - (scan.run() - 1);
    return Map.of(
        "vector",
        starts > 2,
        "lanes",
        Long.toHexString(scan.stride() > 0 ? lanes : Long.reverse(lanes) >>> (size.bytes() - 1)),
        "step",
        starts * Math.abs(scan.stride()),
        "firstSteps",
        Collections.nCopies(scan.add() == 0 ? SCALAR_STEPS : SCALAR_ADDING_STEPS, Map.of()));
  }

  private static final class SystemCompiler implements Toolchain {
    @Override
    public List<String> defaultFlags() {
      return List.of("-O2");
    }

    @Override
    public List<String> build(Path output, List<String> flags) {
      List<String> command = new ArrayList<>(List.of("cc"));
      command.addAll(flags);
      command.addAll(List.of("-o", executable(output), output.toString()));
      return command;
    }

    @Override
    public List<String> run(Path output) {
      return List.of(executable(output));
    }

    private static String executable(Path output) {
      return output.resolveSibling("a.out").toString();
    }
  }
}
