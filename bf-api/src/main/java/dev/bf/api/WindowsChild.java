package dev.bf.api;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.OptionalInt;

/** Runs a native program on Windows, which has no signals and deletes no file that is running. */
final class WindowsChild {
  /** Ends the program when its own input closes, as it does when this JVM is killed. */
  private static final String WATCHER = "set /p line= & taskkill /f /im %BF_NAME% & del %BF_FILE%";

  /** After Ctrl+C, the program may take 2 seconds to write its output so far. */
  private static final long GRACE_MILLIS = 2200;

  private WindowsChild() {}

  /** Returns the exit status, or none if the program may not start, as under a virus scanner. */
  static OptionalInt run(NativeProgram program, Redirect input, byte[] bytes)
      throws InterruptedException {
    File file = null;
    Process watcher = null;
    try {
      Process process;
      try {
        file = File.createTempFile("bf-", ".exe").getAbsoluteFile();
        if (!program.install(file)) {
          return OptionalInt.empty();
        }
        watcher = watcherOf(file).start();
        process = new ProcessBuilder(file.getPath()).inheritIO().redirectInput(input).start();
      } catch (IOException e) {
        return OptionalInt.empty();
      }
      return OptionalInt.of(await(process, bytes));
    } finally {
      if (watcher != null) {
        watcher.destroyForcibly();
      }
      if (file != null && !file.delete()) {
        file.deleteOnExit();
      }
    }
  }

  /** It runs in the system's folder, since cmd looks for a command in its own folder first. */
  private static ProcessBuilder watcherOf(File file) {
    File system = new File(System.getenv("SystemRoot"), "System32");
    ProcessBuilder builder =
        new ProcessBuilder(new File(system, "cmd.exe").getPath(), "/d", "/c", WATCHER)
            .directory(system)
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD);
    builder.environment().put("BF_NAME", file.getName());
    builder.environment().put("BF_FILE", '"' + file.getPath() + '"');
    return builder;
  }

  private static int await(Process process, byte[] input) throws InterruptedException {
    try {
      ChildProcess.feed(process, input);
      return process.waitFor();
    } catch (InterruptedException e) {
      process.waitFor(GRACE_MILLIS, MILLISECONDS);
      throw e;
    } finally {
      ChildProcess.kill(process);
    }
  }
}
