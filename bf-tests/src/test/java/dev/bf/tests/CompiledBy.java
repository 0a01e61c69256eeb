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
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The C target under the name of a compiler, which builds it in place of {@code cc}. */
record CompiledBy(String compiler) implements Backend, Toolchain {
  private static final Backend C = Chains.backend("c");
  private static final Toolchain CC = C.toolchain().orElseThrow();

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public Target target() {
    return new Target(compiler, "C, built by " + compiler, ".c", false);
  }

  @Override
  public Set<Feature> accepts() {
    return C.accepts();
  }

  @Override
  public Set<CellSize> cellSizes() {
    return C.cellSizes();
  }

  @Override
  public void emit(Program program, BackendContext context, OutputStream out) throws IOException {
    C.emit(program, context, out);
  }

  @Override
  public Optional<Toolchain> toolchain() {
    return Optional.of(this);
  }

  @Override
  public List<String> defaultFlags() {
    return CC.defaultFlags();
  }

  @Override
  public List<String> build(Path output, List<String> flags) {
    List<String> command = new ArrayList<>(CC.build(output, flags));
    command.set(0, compiler);
    return command;
  }

  @Override
  public List<String> run(Path output) {
    return CC.run(output);
  }
}
