package dev.bf.backend.wasm;

import dev.bf.backend.wasm.internal.Buffering;
import dev.bf.backend.wasm.internal.NodeToolchain;
import dev.bf.backend.wasm.internal.WasmTranslation;
import dev.bf.ir.CellSize;
import dev.bf.ir.Feature;
import dev.bf.ir.Program;
import dev.bf.spi.Backend;
import dev.bf.spi.BackendContext;
import dev.bf.spi.BackendException;
import dev.bf.spi.OptionException;
import dev.bf.spi.Target;
import dev.bf.spi.Toolchain;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes a WASI preview 1 command module. Its scans use 128-bit SIMD. */
public final class WasmBackend implements Backend {
  /** The option that says who buffers the output: {@code on}, {@code off} or {@code host}. */
  public static final String BUFFERING = "buffering";

  /** The backend, which has no state. */
  public WasmBackend() {}

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public Target target() {
    return new Target("wasm", "a WebAssembly module for any WASI runtime", ".wasm", false);
  }

  @Override
  public Set<Feature> accepts() {
    return Set.of(Feature.PRINT, Feature.SCAN, Feature.MARKS, Feature.EDGES, Feature.PEEK);
  }

  @Override
  public Set<CellSize> cellSizes() {
    return Set.of(CellSize.values());
  }

  @Override
  public Map<String, String> options() {
    return Map.of(
        BUFFERING, "on (the default), off to write each byte at once, or host to add empty writes");
  }

  @Override
  public void emit(Program program, BackendContext context, OutputStream out) throws IOException {
    if (!context.templates().isEmpty()) {
      throw new BackendException("the wasm target has no templates");
    }
    Buffering buffering = buffering(context.options().getOrDefault(BUFFERING, "on"));
    WasmTranslation.translate(program, buffering, context.listener()).writeTo(out);
  }

  private static Buffering buffering(String label) {
    return switch (label) {
      case "on" -> Buffering.ON;
      case "off" -> Buffering.OFF;
      case "host" -> Buffering.HOST;
      default -> throw new OptionException(BUFFERING + " is on, off or host, not '" + label + "'");
    };
  }

  @Override
  public Optional<Toolchain> toolchain() {
    return Optional.of(new NodeToolchain());
  }
}
