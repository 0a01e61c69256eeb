package dev.bf.chain;

import dev.bf.ir.Encoding;
import dev.bf.ir.Machine;
import dev.bf.ir.Source;
import dev.bf.ir.TapeKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * A build that runs as a process of its own.
 *
 * @param workspace the folder that holds its files
 * @param command the command that runs it there
 * @param costs what it took to make
 */
public record Executable(Workspace workspace, List<String> command, Costs costs) implements Build {
  /** Copies the command. */
  public Executable {
    command = List.copyOf(command);
  }

  /** A source that a command such as {@code bf --engine=jvm} runs, compiling it each time. */
  public static Executable ofCommandLine(List<String> bf, Source source, Machine machine)
      throws IOException {
    Workspace workspace = Workspace.create();
    Path file = workspace.folder().resolve(Path.of(source.name()).getFileName());
    Files.writeString(file, source.text());
    List<String> command = new ArrayList<>(bf);
    command.add("--cell-size=" + machine.cellSize().bits());
    command.add("--eof=" + machine.eof().label());
    // Left out by default, so that the command may be an earlier release.
    if (machine.tape() != TapeKind.ENDLESS || machine.io() != Encoding.BYTES) {
      command.add("--tape=" + machine.tape().label());
      command.add("--io=" + machine.io().label());
    }
    command.add("--tape-size=" + machine.tapeSize());
    command.add(file.toString());
    return new Executable(workspace, command, Costs.NONE);
  }

  @Override
  public Run run(byte[] input, Duration limit) throws IOException, InterruptedException {
    return workspace.run(command, input, limit);
  }

  @Override
  public void close() throws IOException {
    workspace.close();
  }
}
