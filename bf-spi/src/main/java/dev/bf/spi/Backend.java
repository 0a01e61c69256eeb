package dev.bf.spi;

import dev.bf.ir.CellSize;
import dev.bf.ir.Feature;
import dev.bf.ir.Program;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A target of the compiler, found by {@link java.util.ServiceLoader}. One instance serves many
 * compilations, from any thread.
 */
public interface Backend {
  /** The version of this contract. */
  int SPI_VERSION = 2;

  /** Return {@link #SPI_VERSION}: javac copies the number into the backend's own jar. */
  int spiVersion();

  /** Who this backend is. */
  Target target();

  /** The optional statements that {@link #emit} handles. The pipeline lowers the rest. */
  default Set<Feature> accepts() {
    return Set.of();
  }

  /** The cells that {@link #emit} handles. Others are refused before it is called. */
  default Set<CellSize> cellSizes() {
    return Set.of(CellSize.BITS_8, CellSize.BITS_16, CellSize.BITS_32);
  }

  /** The names that {@code -X NAME=VALUE} may set, each with a line of help. */
  default Map<String, String> options() {
    return Map.of();
  }

  /**
   * Whether {@link #emit} uses {@link BackendContext#debugSource}. If not, {@code -g} is refused.
   */
  default boolean writesDebugInfo() {
    return false;
  }

  /**
   * Writes the compiled program. The same arguments must give the same bytes.
   *
   * @throws OptionException if one of the {@link #options} has a wrong value
   * @throws BackendException if the user asked for something that cannot be done
   */
  void emit(Program program, BackendContext context, OutputStream out) throws IOException;

  /** How to build and run the output. {@code bf compare} and the test kit need it. */
  default Optional<Toolchain> toolchain() {
    return Optional.empty();
  }
}
