package dev.bf.api;

import dev.bf.ir.CellSize;
import dev.bf.ir.Feature;
import dev.bf.ir.Machine;
import dev.bf.ir.Program;
import dev.bf.ir.TapeKind;
import dev.bf.spi.BackendContext;
import dev.bf.spi.BackendException;
import dev.bf.spi.OptionException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import org.apache.commons.io.output.CloseShieldOutputStream;

/**
 * Calls a backend, which may be anyone's code. Whatever it throws becomes a line naming its jar.
 */
final class Emitter {
  private final InstalledBackend installed;
  private final Set<Feature> accepted;
  private final boolean writesDebugInfo;

  /** Checks that the backend has the options, the cells and the tape. */
  Emitter(InstalledBackend installed, Machine machine, Map<String, String> options) {
    this.installed = installed;
    Set<String> known;
    Set<CellSize> sizes;
    try {
      accepted = Set.copyOf(installed.backend().accepts());
      writesDebugInfo = installed.backend().writesDebugInfo();
      sizes = Set.copyOf(installed.backend().cellSizes());
      known = new TreeSet<>(installed.backend().options().keySet());
    } catch (Throwable e) {
      throw failure(e);
    }
    if (!sizes.contains(machine.cellSize())) {
      throw refusal("has no " + machine.cellSize().bits() + "-bit cells");
    }
    if (machine.tape() != TapeKind.ENDLESS && !accepted.contains(Feature.EDGES)) {
      throw refusal("has no " + machine.tape().label() + " tape");
    }
    for (String name : options.keySet()) {
      if (!known.contains(name)) {
        throw refusal(
            "has no option '"
                + name
                + (known.isEmpty() ? "', nor any other" : "'; it has " + String.join(", ", known)));
      }
    }
  }

  Set<Feature> accepted() {
    return accepted;
  }

  /** Refuses a program that reads UTF-8, unless the backend can peek. Any backend can write it. */
  void check(Program program) {
    if (!accepted.contains(Feature.PEEK) && program.peeks()) {
      throw refusal("cannot read UTF-8");
    }
  }

  void requireDebugInfo() {
    if (!writesDebugInfo) {
      throw refusal("has no debug information");
    }
  }

  void emit(Program program, BackendContext context, OutputStream out) throws IOException {
    try {
      installed.backend().emit(program, context, CloseShieldOutputStream.wrap(out));
    } catch (OptionException e) {
      throw new ConfigurationException(String.valueOf(e.getMessage()));
    } catch (IOException | BackendException | CancellationException | OutOfMemoryError e) {
      throw e;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (Throwable e) {
      throw failure(e);
    }
    out.flush();
  }

  private ConfigurationException refusal(String predicate) {
    return new ConfigurationException("the " + installed.name() + " target " + predicate);
  }

  private BackendException failure(Throwable cause) {
    return new BackendException(
        installed.origin() + ": the " + installed.name() + " backend failed: " + cause, cause);
  }
}
