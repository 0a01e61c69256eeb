package dev.bf.docs;

import dev.bf.cli.CommandModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;

/** Writes the man page and the shell completion. */
public final class ShareFolder {
  private ShareFolder() {}

  /** The arguments are the {@code share} folder to write into, and the version. */
  public static void main(String[] args) throws IOException {
    write(Path.of(args[0], "man/man1/bf.1"), ManPage.render(CommandModel.root(), args[1]));
    write(
        Path.of(args[0], "bash-completion/completions/bf"),
        AutoComplete.bash("bf", CommandModel.root()));
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
