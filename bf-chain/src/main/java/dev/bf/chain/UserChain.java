package dev.bf.chain;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bf.api.Brainfuck;
import dev.bf.chain.ChainException.Reason;
import dev.bf.ir.Source;
import dev.bf.ir.parse.CommandReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The chain through someone's own interpreter, translator or compiler. Its command runs in the
 * current folder, without a shell.
 *
 * @param name what the chain is called
 * @param command its words, in which {@link #SOURCE} and {@link #OUTPUT} stand for files. A
 *     translator without them reads standard input and writes standard output.
 * @param target builds and runs what the command writes; null if the command runs the program
 * @param stem what that output is called, before the target's extension
 */
public record UserChain(
    String name, List<String> command, @Nullable TargetChain target, String stem) implements Chain {
  /** Stands for a copy of the source, under a name that no tool can take for anything else. */
  public static final String SOURCE = "{source}";

  /** Stands for the file that a translator is to write. */
  public static final String OUTPUT = "{output}";

  private static final Pattern PLACEHOLDER =
      Pattern.compile(Pattern.quote(SOURCE) + "|" + Pattern.quote(OUTPUT));
  private static final Path HERE = Path.of("").toAbsolutePath();

  /** Copies the command. */
  public UserChain {
    command = List.copyOf(command);
  }

  /** Whether the command has a placeholder. */
  public boolean mentions(String placeholder) {
    return command.stream().anyMatch(word -> word.contains(placeholder));
  }

  @Override
  public boolean hasLevels() {
    return false;
  }

  @Override
  public List<String> flags() {
    return target == null ? List.of() : target.flags();
  }

  @Override
  public Build build(Brainfuck settings, Source source, Duration limit)
      throws ChainException, IOException, InterruptedException {
    String program = command.get(0);
    boolean isPath = new File(program).getParent() != null;
    if (!Tools.isInstalled(isPath ? HERE.resolve(program).toString() : program)) {
      // The user asked for this very command, so it is not passed over like a missing tool.
      throw new ChainException(Reason.FAILED, program + " is not found, or is not executable");
    }
    Workspace workspace = Workspace.create();
    try {
      // Other tools know neither the #! line nor every encoding.
      byte[] text =
          source.text().substring(CommandReader.afterShebang(source.text())).getBytes(UTF_8);
      String extension = source.name().endsWith(".b") ? ".b" : source.dialect().extension();
      Path copy = Files.write(workspace.folder().resolveSibling("program" + extension), text);
      if (target == null) {
        return new Interpreted(workspace, filled(copy, copy));
      }
      Path output = workspace.folder().resolve(stem + target.backend().target().extension());
      Run run =
          workspace.runIn(HERE, filled(copy, output), mentions(SOURCE) ? new byte[0] : text, limit);
      keep(Workspace.requireSuccess(program, run), output);
      return target.buildTranslated(workspace, output, run.time(), limit);
    } catch (Throwable e) {
      workspace.close();
      throw e;
    }
  }

  private List<String> filled(Path source, Path output) {
    Map<String, Path> files = Map.of(SOURCE, source, OUTPUT, output);
    return command.stream()
        .map(
            word ->
                PLACEHOLDER
                    .matcher(word)
                    .replaceAll(
                        found ->
                            Matcher.quoteReplacement(String.valueOf(files.get(found.group())))))
        .toList();
  }

  private void keep(Run translator, Path output) throws ChainException, IOException {
    if (!mentions(OUTPUT)) {
      Files.write(output, translator.output());
    }
    if (output.toFile().length() == 0) {
      String place = mentions(OUTPUT) ? OUTPUT : "standard output";
      throw new ChainException(Reason.FAILED, command.get(0) + " wrote nothing to " + place);
    }
    output.toFile().setExecutable(true);
  }

  private record Interpreted(Workspace workspace, List<String> command) implements Build {
    @Override
    public Costs costs() {
      return Costs.NONE;
    }

    @Override
    public Run run(byte[] input, Duration limit) throws IOException, InterruptedException {
      return workspace.runIn(HERE, command, input, limit);
    }

    @Override
    public void close() throws IOException {
      workspace.close();
    }
  }
}
