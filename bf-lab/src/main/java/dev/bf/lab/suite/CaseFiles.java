package dev.bf.lab.suite;

import java.io.File;
import java.nio.file.Path;

/**
 * The two files of a test case, of which one may be missing.
 *
 * @param folder where they lie; a relative path may be empty
 * @param name {@code NAME} or {@code NAME.CASE}
 */
public record CaseFiles(Path folder, String name) {
  static final String INPUT = ".in";
  static final String OUTPUT = ".out";

  /** What the program reads. */
  public File input() {
    return folder.resolve(name + INPUT).toFile();
  }

  /** What it must write. */
  public File output() {
    return folder.resolve(name + OUTPUT).toFile();
  }
}
