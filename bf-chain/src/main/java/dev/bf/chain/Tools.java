package dev.bf.chain;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import java.io.File;
import java.util.List;
import java.util.Optional;

/** Finds out which other programs this machine has. */
public final class Tools {
  /** How an ELF file, a script, a 64-bit Mach-O file and a Windows program begin. */
  private static final List<String> SIGNATURES = List.of("\177ELF", "#!", "\317\372\355\376", "MZ");

  private Tools() {}

  /** Whether the first bytes of a file, read as Latin-1, are those of an executable. */
  public static boolean startsExecutable(String start) {
    return SIGNATURES.stream().anyMatch(start::startsWith);
  }

  /** Whether a command can be started: by its absolute path, or by its name from the PATH. */
  public static boolean isInstalled(String command) {
    return find(command).isPresent();
  }

  /** The program that a command would start. */
  public static Optional<File> find(String command) {
    if (new File(command).isAbsolute()) {
      return program(command);
    }
    return Splitter.on(File.pathSeparatorChar)
        .omitEmptyStrings()
        .splitToStream(Strings.nullToEmpty(System.getenv("PATH")))
        .flatMap(folder -> program(new File(folder, command).getPath()).stream())
        .findFirst();
  }

  private static Optional<File> program(String path) {
    File file = new File(path);
    return file.isFile() && file.canExecute()
        ? Optional.of(file)
        : Optional.of(new File(path + ".exe")).filter(File::isFile);
  }
}
