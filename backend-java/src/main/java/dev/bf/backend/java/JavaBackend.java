package dev.bf.backend.java;

import dev.bf.ir.CellSize;
import dev.bf.ir.Feature;
import dev.bf.ir.Program;
import dev.bf.lower.TapeLayout;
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

/** Writes one Java source file. */
public final class JavaBackend implements Backend {
  /** HotSpot never compiles a method over 8,000 bytes, and no node takes more than 26. */
  private static final int MAX_NODES = 300;

  private static final int MAX_LOCALS = 16;
  private static final int MAX_DEPTH = 50;

  /** C2 takes far more than linear time in a method's loops, and the program waits for it. */
  private static final int LOOP_WEIGHT = 30;

  // Scans are unrolled until they are too large for C2 to inline, which costs more than it saves.
  private static final int STEPS_PER_ROUND = 32;
  private static final int WORDS_PER_ROUND = 6;

  private static final int STEPS_BEFORE_WORDS = 4;

  private static final String EXTENSION = ".java";

  /** The constructor that {@link java.util.ServiceLoader} calls. */
  public JavaBackend() {}

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public Target target() {
    return new Target("java", "one Java source file", EXTENSION, false);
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
  public void emit(Program program, BackendContext context, OutputStream out) throws IOException {
    CellSize size = program.machine().cellSize();
    boolean longs = size == CellSize.BITS_64;
    new SourceWriter(JavaBackend.class, context)
        .limitFunctions(MAX_NODES, MAX_DEPTH)
        .weighLoops(LOOP_WEIGHT)
        .keepInLocals(MAX_LOCALS)
        .define("className", ClassNames.inAscii(ClassNames.of(context.outputName())))
        // A wide cell fills the type that it is computed in, sign and all.
        .define("wide", longs || size == CellSize.BITS_32)
        .define("number", longs ? "long" : "int")
        .define("box", longs ? "Long" : "Integer")
        .define("suffix", longs ? "L" : "")
        .offerTextbook()
        .scanForRuns()
        .describeScans(scan -> describe(scan, size))
        .write(program, out);
  }

  @Override
  public Optional<Toolchain> toolchain() {
    return Optional.of(new Jdk());
  }

  private static Map<String, ?> describe(Search scan, CellSize size) {
    ScanWindow word = new ScanWindow(Long.BYTES, scan.stride());
    boolean wordwise = size == CellSize.BITS_8 && word.lanes() > 2;
    int steps = Math.min(STEPS_PER_ROUND, 1 + TapeLayout.SLACK / Math.abs(scan.stride()));
    return Map.of(
        "wordwise", wordwise,
        "lanes", Long.toHexString(word.mask(Byte.SIZE)),
        "step", word.step(),
        "firstSteps",
            Collections.nCopies(wordwise ? STEPS_BEFORE_WORDS : steps > 1 ? 1 : 0, Map.of()),
        "round", Collections.nCopies(wordwise ? WORDS_PER_ROUND : steps, Map.of()));
  }

  private static final class Jdk implements Toolchain {
    @Override
    public List<String> build(Path output, List<String> flags) {
      List<String> command = new ArrayList<>(List.of("javac"));
      command.addAll(flags);
      command.add(output.toString());
      return command;
    }

    @Override
    public List<String> run(Path output) {
      String file = output.getFileName().toString();
      String stem = file.substring(0, file.length() - EXTENSION.length());
      return List.of("java", "-cp", ".", ClassNames.of(stem));
    }
  }
}
