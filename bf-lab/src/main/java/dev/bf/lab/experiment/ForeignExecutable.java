package dev.bf.lab.experiment;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.CharMatcher;
import dev.bf.api.OutputFile;
import dev.bf.chain.Run;
import dev.bf.chain.Tools;
import dev.bf.chain.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Runs what another compiler wrote. */
final class ForeignExecutable {
  private static final int EXCERPT = 40;
  private static final String SHELL = "/bin/sh";

  /** The shell's statuses for a file that the kernel refuses, and for a missing loader. */
  private static final List<Integer> CANNOT_EXECUTE = List.of(126, 127);

  private ForeignExecutable() {}

  /**
   * Runs an executable to its end.
   *
   * @param name what messages call it
   */
  static Run run(String name, byte[] executable, byte[] input, Duration limit)
      throws StageException, IOException, InterruptedException {
    checkSignature(name, executable);
    if (!Tools.isInstalled(SHELL)) {
      throw new StageException("this machine cannot run " + name + ": it has no " + SHELL);
    }
    try (Workspace workspace = Workspace.create()) {
      Path file = workspace.folder().resolve("program");
      OutputFile.write(file, true, out -> out.write(executable));
      // If the kernel refuses a file, Java runs it as a script. A shell says what is wrong.
      Run run = workspace.run(List.of(SHELL, "-c", "exec ./program"), input, limit);
      if (run.ending() == Run.Ending.EXITED && CANNOT_EXECUTE.contains(run.status())) {
        String reason = run.errors().substring(run.errors().lastIndexOf(':') + 1).strip();
        throw new StageException("this machine cannot run " + name + ": " + printable(reason));
      }
      return run;
    }
  }

  private static void checkSignature(String name, byte[] executable) throws StageException {
    String start = new String(executable, 0, Math.min(EXCERPT, executable.length), ISO_8859_1);
    if (!Tools.startsExecutable(start)) {
      String what = start.isEmpty() ? "is empty" : "starts \"" + printable(start.strip()) + "\"";
      throw new StageException(name + " is no executable: it " + what);
    }
  }

  private static String printable(String text) {
    String line = CharMatcher.whitespace().collapseFrom(text, ' ');
    return CharMatcher.inRange(' ', '~').negate().replaceFrom(line, '?');
  }
}
