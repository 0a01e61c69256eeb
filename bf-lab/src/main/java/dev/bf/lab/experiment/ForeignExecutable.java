package dev.bf.lab.experiment;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.CharMatcher;
import dev.bf.api.OutputFile;
import dev.bf.chain.ChainException;
import dev.bf.chain.Run;
import dev.bf.chain.Tools;
import dev.bf.chain.Workspace;
import dev.bf.spi.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Runs what another compiler wrote: an executable, or C, which is built first. */
final class ForeignExecutable {
  private static final int EXCERPT = 40;
  private static final Pattern C_PROGRAM = Pattern.compile("\\bmain\\s*\\(");
  private static final String SHELL = "/bin/sh";

  /** The shell's statuses for a file that the kernel refuses, and for a missing loader. */
  private static final List<Integer> CANNOT_EXECUTE = List.of(126, 127);

  private ForeignExecutable() {}

  /**
   * Runs an executable to its end.
   *
   * @param name what messages call it
   */
  static Run run(String name, byte[] executable, byte[] input, Experiment experiment)
      throws StageException, IOException, InterruptedException {
    String text = new String(executable, ISO_8859_1);
    if (!Tools.startsExecutable(text) && C_PROGRAM.matcher(text).find()) {
      return runC(name, executable, input, experiment);
    }
    checkSignature(name, executable);
    if (!Tools.isInstalled(SHELL)) {
      throw new StageException("this machine cannot run " + name + ": it has no " + SHELL);
    }
    try (Workspace workspace = Workspace.create()) {
      Path file = workspace.folder().resolve("program");
      OutputFile.write(file, true, out -> out.write(executable));
      // If the kernel refuses a file, Java runs it as a script. A shell says what is wrong.
      Run run = workspace.run(List.of(SHELL, "-c", "exec ./program"), input, experiment.limit());
      if (run.ending() == Run.Ending.EXITED && CANNOT_EXECUTE.contains(run.status())) {
        String reason = run.errors().substring(run.errors().lastIndexOf(':') + 1).strip();
        throw new StageException("this machine cannot run " + name + ": " + printable(reason));
      }
      return run;
    }
  }

  private static Run runC(String name, byte[] code, byte[] input, Experiment experiment)
      throws StageException, IOException, InterruptedException {
    Toolchain cc = experiment.settings().targets().get("c").backend().toolchain().orElseThrow();
    try (Workspace workspace = Workspace.create()) {
      Path file = Files.write(workspace.folder().resolve("program.c"), code);
      workspace.runTool(cc.build(file, cc.defaultFlags()), experiment.limit());
      return workspace.run(cc.run(file), input, experiment.limit());
    } catch (ChainException e) {
      throw new StageException(name + " is C, and cannot be built: " + e.getMessage());
    }
  }

  private static void checkSignature(String name, byte[] executable) throws StageException {
    String start = new String(executable, 0, Math.min(EXCERPT, executable.length), ISO_8859_1);
    if (!Tools.startsExecutable(start)) {
      String what = start.isEmpty() ? "is empty" : "starts \"" + printable(start.strip()) + "\"";
      throw new StageException(name + " is neither an executable nor C: it " + what);
    }
  }

  private static String printable(String text) {
    String line = CharMatcher.whitespace().collapseFrom(text, ' ');
    return CharMatcher.inRange(' ', '~').negate().replaceFrom(line, '?');
  }
}
