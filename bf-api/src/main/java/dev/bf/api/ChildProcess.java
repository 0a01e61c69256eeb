package dev.bf.api;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a native program as a child of this JVM. */
final class ChildProcess {
  /**
   * Stops the program when its own input closes, as it does when this JVM dies, however that
   * happens. The program writes its output first, and may have inherited some signals as ignored.
   */
  private static final String WATCHER =
      "trap '' HUP INT QUIT TERM; read -r _; for s in TERM HUP INT; do kill -s $s \"$0\" || exit; done;"
          + " n=0; while [ $((n += 1)) -le 30 ]; do sleep 0.1; kill -0 \"$0\" || exit; done;"
          + " kill -9 \"$0\"";

  /** Java gives the number of the error only in its message. */
  private static final String TEXT_FILE_BUSY = "(?s).*error(=|: )26\\b.*";

  private static final int BUSY_ATTEMPTS = 60;

  private ChildProcess() {}

  /** Starts the program from the first folder that allows it, or returns null if none does. */
  static @Nullable Process start(NativeProgram program, Redirect input, Redirect outputs) {
    for (String folder :
        List.of(
            System.getenv().getOrDefault("TMPDIR", System.getProperty("java.io.tmpdir")),
            "/dev/shm",
            "/var/tmp",
            System.getProperty("user.home"))) {
      Process process = startIn(Path.of(folder), program, input, outputs);
      if (process != null) {
        return process;
      }
    }
    return null;
  }

  private static @Nullable Process startIn(
      Path folder, NativeProgram program, Redirect input, Redirect outputs) {
    File file = null;
    try {
      file =
          Files.createTempFile(
                  folder.toAbsolutePath(), "bf-" + ProcessHandle.current().pid() + "-", "")
              .toFile();
      if (!program.install(file)) {
        return null;
      }
      return startWhenFree(
          new ProcessBuilder(file.getPath())
              .redirectInput(input)
              .redirectOutput(outputs)
              .redirectError(outputs));
    } catch (IOException e) {
      return null;
    } finally {
      // A running program has no more need of its name.
      if (file != null) {
        file.delete();
      }
    }
  }

  /**
   * A process that another thread was starting while the file was written holds it open for a
   * moment, and Linux executes no file that is open for writing.
   */
  private static Process startWhenFree(ProcessBuilder builder) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        return builder.start();
      } catch (IOException e) {
        if (attempt == BUSY_ATTEMPTS || !String.valueOf(e.getMessage()).matches(TEXT_FILE_BUSY)) {
          throw e;
        }
        Uninterruptibles.sleepUninterruptibly(attempt, MILLISECONDS);
      }
    }
  }

  /** Closes the process's pipes, and returns once it has been reaped. */
  static void kill(Process process) {
    process.destroyForcibly();
    boolean interrupted = false;
    while (process.isAlive()) {
      try {
        process.waitFor();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * Feeds the process its input and waits for it. It is stopped if this thread is interrupted, or
   * if this JVM ends first.
   */
  static int await(Process process, byte[] input) throws IOException, InterruptedException {
    try {
      Process watcher =
          new ProcessBuilder("/bin/sh", "-c", WATCHER, Long.toString(process.pid()))
              .redirectOutput(Redirect.DISCARD)
              .redirectError(Redirect.DISCARD)
              .start();
      try {
        feed(process, input);
        return process.waitFor();
      } catch (InterruptedException e) {
        watcher.getOutputStream().close();
        process.waitFor();
        throw e;
      } finally {
        watcher.destroyForcibly();
      }
    } finally {
      process.toHandle().destroyForcibly();
    }
  }

  /** Writes the process's input in the background, and then closes it. */
  static void feed(Process process, byte[] input) {
    new Feeder(process, input).start();
  }

  /** A thread of its own, since a write to a full pipe cannot be interrupted. */
  private static final class Feeder extends Thread {
    private final Process process;
    private final byte[] input;

    Feeder(Process process, byte[] input) {
      this.process = process;
      this.input = input;
      setDaemon(true);
    }

    @Override
    public void run() {
      try (OutputStream out = process.getOutputStream()) {
        out.write(input);
      } catch (IOException e) {
        // The program ended without reading all of its input, as it may.
      }
    }
  }
}
