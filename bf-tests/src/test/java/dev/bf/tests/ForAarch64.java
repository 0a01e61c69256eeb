package dev.bf.tests;

import dev.bf.ir.CellSize;
import dev.bf.ir.Feature;
import dev.bf.ir.Program;
import dev.bf.spi.Backend;
import dev.bf.spi.BackendContext;
import dev.bf.spi.Target;
import dev.bf.spi.Toolchain;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The elf target with {@code -X arch=aarch64}, under a name of its own. */
record ForAarch64() implements Backend {
  private static final Backend ELF = Chains.backend("elf");

  @Override
  public Target target() {
    return new Target("aarch64", "an AArch64 Linux executable", "", true);
  }

  @Override
  public void emit(Program program, BackendContext given, OutputStream out) throws IOException {
    Map<String, String> options = Map.of("arch", "aarch64");
    ELF.emit(
        program,
        new BackendContext(
            given.sourceName(), given.outputName(), options, given.templates(), given.listener()),
        out);
  }

  @Override
  public Optional<Toolchain> toolchain() {
    return ELF.toolchain();
  }

  @Override
  public Set<CellSize> cellSizes() {
    return ELF.cellSizes();
  }

  @Override
  public Set<Feature> accepts() {
    return ELF.accepts();
  }

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }
}
