package dev.bf.chain;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Stopwatch;
import dev.bf.api.Brainfuck;
import dev.bf.chain.Build.Costs;
import dev.bf.chain.ChainException.Reason;
import dev.bf.ir.CellSize;
import dev.bf.ir.Encoding;
import dev.bf.ir.Feature;
import dev.bf.ir.Source;
import dev.bf.ir.TapeKind;
import dev.bf.spi.Backend;
import dev.bf.spi.BackendException;
import dev.bf.spi.Toolchain;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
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
  /** Where an ELF header names its processor, and how. */
  private static final int ELF_MACHINE = 18;

  private static final Map<String, String> ELF_MACHINES =
      Map.of("amd64", "\076", "aarch64", "\267");
  private static final Map<String, String> EMULATORS =
      Map.of("\076", "qemu-x86_64", "\267", "qemu-aarch64");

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
    CellSize size = settings.machine().cellSize();
    if (!cellSizes().contains(size)) {
      throw new ChainException(
          Reason.MISSING_TOOL, name() + " has no " + size.bits() + "-bit cells");
    }
    TapeKind tape = settings.machine().tape();
    if (tape != TapeKind.ENDLESS && !features().contains(Feature.EDGES)) {
      throw new ChainException(Reason.MISSING_TOOL, name() + " has no " + tape.label() + " tape");
    }
    if (!features().contains(Feature.PEEK)
        && settings.machine().io() == Encoding.UTF_8
        && settings.optimize(source).peeks()) {
      throw new ChainException(Reason.MISSING_TOOL, name() + " cannot read UTF-8");
    }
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
    Path output = workspace.folder().resolve(bf.outputName(source, name()));
    Stopwatch stopwatch = Stopwatch.createStarted();
    try {
      bf.compile(source, name(), output);
    } catch (BackendException e) {
      throw new ChainException(Reason.FAILED, String.valueOf(e.getMessage()));
    }
    return buildTranslated(workspace, output, stopwatch.elapsed(), limit);
  }

  /** Builds a translation that lies in the workspace, whoever wrote it. */
  Executable buildTranslated(Workspace workspace, Path output, Duration translation, Duration limit)
      throws ChainException, IOException, InterruptedException {
    Toolchain toolchain =
        backend
            .toolchain()
            .orElseThrow(
                () -> new ChainException(Reason.MISSING_TOOL, name() + " cannot be run here"));
    long size = Files.size(output);
    List<String> build = ask(() -> toolchain.build(output, flags));
    Duration building = build.isEmpty() ? Duration.ZERO : workspace.runTool(build, limit).time();
    long built = totalSize(workspace.folder()) - output.toFile().length();
    List<String> command = ask(() -> toolchain.run(output));
    if (command.isEmpty()) {
      throw new ChainException(Reason.FAILED, "the " + name() + " toolchain names no command");
    }
    if (build.isEmpty()) {
      command = onThisMachine(workspace.folder(), command);
    }
    workspace.requireTool(command);
    return new Executable(workspace, command, new Costs(translation, building, size, built));
  }

  /**
   * A command as it runs here: under qemu, if its program is for Linux on another processor. Java
   * hands a file that the kernel refuses to a shell, which would read it as a script.
   */
  private List<String> onThisMachine(Path folder, List<String> command)
      throws ChainException, IOException {
    Path file = folder.resolve(command.get(0));
    if (!file.startsWith(folder) || !Files.isRegularFile(file)) {
      return command;
    }
    String header;
    try (InputStream in = Files.newInputStream(file)) {
      header = new String(in.readNBytes(ELF_MACHINE + 1), ISO_8859_1);
    }
    if (!Tools.startsExecutable(header)) {
      throw new ChainException(Reason.FAILED, "what was written is no executable");
    }
    String system = System.getProperty("os.name");
    String processor = System.getProperty("os.arch");
    boolean foreign =
        header.startsWith("\177ELF")
            ? !system.equals("Linux")
                || !header.startsWith(ELF_MACHINES.getOrDefault(processor, "?"), ELF_MACHINE)
            : header.startsWith("MZ") && !system.startsWith("Windows");
    if (!foreign) {
      return command;
    }
    String emulator =
        header.startsWith("\177ELF")
            ? EMULATORS.get(header.substring(Math.min(ELF_MACHINE, header.length())))
            : null;
    if (emulator == null || !system.equals("Linux") || !Tools.isInstalled(emulator)) {
      throw new ChainException(
          Reason.MISSING_TOOL, name() + " cannot be run here, on " + processor + " " + system);
    }
    return Stream.concat(Stream.of(emulator), command.stream()).toList();
  }

  /** A toolchain may be anyone's code. */
  private List<String> ask(Supplier<List<String>> command) throws ChainException {
    try {
      return List.copyOf(command.get());
    } catch (Throwable e) {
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

  @Override
  public Set<Feature> features() {
    return backend.accepts();
  }
}
