package dev.bf.backend.elf;

import dev.bf.backend.elf.internal.windows.Windows;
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
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Writes {@link ElfBackend}'s code as an x86-64 console program for Windows. */
public final class PeBackend implements Backend {
  private final ElfBackend elf = new ElfBackend();

  /** The constructor that {@link java.util.ServiceLoader} calls. */
  public PeBackend() {}

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public Target target() {
    return new Target("pe", "an x86-64 Windows console program", ".exe", true);
  }

  @Override
  public Set<Feature> accepts() {
    return elf.accepts();
  }

  @Override
  public Set<CellSize> cellSizes() {
    return elf.cellSizes();
  }

  @Override
  public Map<String, String> options() {
    return Map.of(ElfBackend.SIMD, Objects.requireNonNull(elf.options().get(ElfBackend.SIMD)));
  }

  @Override
  public void emit(Program program, BackendContext context, OutputStream out) throws IOException {
    ElfBackend.forX86(program, Windows::new, ElfBackend.widest(target(), context), false)
        .write(program, context, out);
  }

  @Override
  public Optional<Toolchain> toolchain() {
    return System.getProperty("os.name").startsWith("Windows")
        ? elf.toolchain()
        : Optional.of(new Wine());
  }

  private static final class Wine implements Toolchain {
    /** Debian's Wine finds its server in TMPDIR, and would start one for each scratch folder. */
    private static final String ONE_SERVER = "TMPDIR=/tmp";

    /**
     * Wine takes a second to boot, which is no part of a program's run, so it is kept up for a
     * while. What stays must not hold the caller's pipes. If Wine is missing, the run will say so.
     */
    private static final String BOOT = "{ wineserver -p5; wine cmd /c exit; } >/dev/null 2>&1 || :";

    @Override
    public List<String> build(Path output, List<String> flags) {
      return List.of("env", ONE_SERVER, "WINEDEBUG=-all", "sh", "-c", BOOT);
    }

    @Override
    public List<String> run(Path output) {
      return List.of("env", ONE_SERVER, "WINEDEBUG=-all", "wine", output.toString());
    }
  }
}
