package dev.bf.cli;

import dev.bf.cli.internal.Cli;
import dev.bf.cli.internal.Launcher;
import dev.bf.cli.internal.StandardStreams;

/** The {@code bf} command. */
public final class Main {
  private Main() {}

  /** Runs one command line, and exits with its status. */
  public static void main(String[] args) {
    Launcher.dropStaleArchive();
    System.exit(Cli.run(StandardStreams.ofProcess(), args));
  }
}
