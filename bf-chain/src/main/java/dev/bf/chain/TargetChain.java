package dev.bf.chain;

import com.google.common.base.Stopwatch;
import dev.bf.api.Brainfuck;
import dev.bf.chain.Build.Costs;
import dev.bf.chain.ChainException.Reason;
import dev.bf.ir.CellSize;
import dev.bf.ir.Source;
import dev.bf.spi.Backend;
import dev.bf.spi.BackendException;
import dev.bf.spi.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The chain through a backend and the toolchain that it describes.
 *
 * @param backend the backend that translates
 * @param flags what its toolchain builds with
 */
public record TargetChain(Backend backend, List<String> flags) implements Chain {
  /** Copies the flags. */
  public TargetChain {
    flags = List.copyOf(flags);
  }

  @Override
  public String name() {
    return backend.target().name();
  }

  @Override
  public Executable build(Brainfuck settings, Source source, Duration limit)
      throws ChainException, IOException, InterruptedException {
    Workspace workspace = Workspace.create();
    try {
      return buildIn(workspace, withBackend(settings), source, limit);
    } catch (Throwable e) {
      workspace.close();
      throw e;
    }
  }

  private Brainfuck withBackend(Brainfuck settings) {
    return settings.targets().installed().stream().anyMatch(it -> it.backend().equals(backend))
        ? settings
        : settings.toBuilder().backend(backend).build();
  }

  private Executable buildIn(Workspace workspace, Brainfuck bf, Source source, Duration limit)
      throws ChainException, IOException, InterruptedException {
    Toolchain toolchain =
        backend
            .toolchain()
            .orElseThrow(
                () -> new ChainException(Reason.MISSING_TOOL, name() + " cannot be run here"));
    Path output = workspace.folder().resolve(bf.outputName(source, name()));
    Stopwatch stopwatch = Stopwatch.createStarted();
    try {
      bf.compile(source, name(), output);
    } catch (BackendException e) {
      throw new ChainException(Reason.FAILED, String.valueOf(e.getMessage()));
    }
    Duration translation = stopwatch.elapsed();
    long size = Files.size(output);
    List<String> build = ask(() -> toolchain.build(output, flags));
    Duration building = build.isEmpty() ? Duration.ZERO : workspace.runTool(build, limit).time();
    long built = totalSize(workspace.folder()) - output.toFile().length();
    List<String> command = ask(() -> toolchain.run(output));
    if (command.isEmpty()) {
      throw new ChainException(Reason.FAILED, "the " + name() + " toolchain names no command");
    }
    workspace.requireTool(command);
    return new Executable(workspace, command, new Costs(translation, building, size, built));
  }

  /** A toolchain may be anyone's code. */
  private List<String> ask(Supplier<List<String>> command) throws ChainException {
    try {
      return List.copyOf(command.get());
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
      throw new ChainException(Reason.FAILED, "the " + name() + " toolchain failed: " + e);
    }
  }

  private static long totalSize(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum();
    }
  }

  @Override
  public Set<CellSize> cellSizes() {
    return backend.cellSizes();
  }
}
