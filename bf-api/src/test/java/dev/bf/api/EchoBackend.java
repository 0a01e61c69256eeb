package dev.bf.api;

import static java.nio.charset.StandardCharsets.UTF_8;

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

/** A backend that writes out what it was told, and some that are broken in one way each. */
public class EchoBackend implements Backend {
  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public Target target() {
    return new Target("echo", "its context", ".txt", false);
  }

  @Override
  public Map<String, String> options() {
    return Map.of("colour", "any colour");
  }

  @Override
  public void emit(Program program, BackendContext context, OutputStream out) throws IOException {
    String names = context.sourceName() + " " + context.outputName();
    out.write((names + " " + context.options() + " " + context.templates()).getBytes(UTF_8));
  }

  public static class FromTheFuture extends EchoBackend {
    @Override
    public int spiVersion() {
      return SPI_VERSION + 1;
    }
  }

  public static class Unconstructible extends EchoBackend {
    public Unconstructible() {
      throw new IllegalStateException("no licence");
    }
  }

  public static class WithoutOptions extends EchoBackend {
    @Override
    public Map<String, String> options() {
      throw new IllegalStateException("no options");
    }
  }

  public static class WithoutToolchain extends EchoBackend {
    @Override
    public Optional<Toolchain> toolchain() {
      throw new NoClassDefFoundError("org/example/Linker");
    }
  }

  public static class WithoutExtension extends EchoBackend {
    @Override
    @SuppressWarnings("NullAway") // Its author has no such checker.
    public Target target() {
      return new Target("bare", "no extension", null, false);
    }
  }

  public static class WithUnfinishedOptions extends EchoBackend {
    @Override
    public Map<String, String> options() {
      throw new AssertionError("to do");
    }
  }

  /** It throws a plain error, as Kotlin's {@code TODO()} does. */
  public static class Unfinished extends EchoBackend {
    @Override
    public void emit(Program program, BackendContext context, OutputStream out) {
      throw new Error("to do");
    }
  }

  public static class WithUnfinishedFeatures extends EchoBackend {
    @Override
    public Set<Feature> accepts() {
      throw new Error("to do");
    }
  }

  public static class Throwing extends EchoBackend {
    @Override
    public void emit(Program program, BackendContext context, OutputStream out) throws IOException {
      out.write('x');
      throw new IllegalStateException("boom");
    }
  }
}
