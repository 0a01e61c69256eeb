package dev.bf.api;

import dev.bf.ir.Feature;
import dev.bf.ir.Program;
import dev.bf.spi.BackendContext;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.apache.commons.io.output.ByteArrayOutputStream;

/**
 * The native engine: a program as machine code, which runs in a process of its own on this
 * process's standard streams. It knows no limit but the tape's size, and reports nothing: for that,
 * load a program on {@link Engine#NATIVE}.
 */
public final class NativeProgram {
  static final String TARGET = "elf";

  /** Held in pieces: copying a huge executable into one array would need three times the heap. */
  private final ByteArrayOutputStream executable;

  NativeProgram(ByteArrayOutputStream executable) {
    this.executable = executable;
  }

  /** Whether this machine's system and processor allow {@link Engine#NATIVE}. */
  public static boolean isSupported() {
    String processor = System.getProperty("os.arch");
    return "Linux".equals(System.getProperty("os.name"))
        && ("amd64".equals(processor) || "aarch64".equals(processor));
  }

  /** Whether {@link #run} works on this machine: where that engine does, and on Windows. */
  public static boolean runsHere() {
    return isSupported() || isOnWindows();
  }

  private static boolean isOnWindows() {
    return System.getProperty("os.name").startsWith("Windows")
        && "amd64".equals(System.getProperty("os.arch"));
  }

  /** Compiles an optimised program; empty unless {@code backend-elf} is on the class path. */
  public static Optional<NativeProgram> of(Program program) throws IOException {
    InstalledBackend backend = BackendFinder.onClassPath(isOnWindows() ? "pe" : TARGET);
    if (backend == null) {
      return Optional.empty();
    }
    Emitter emitter = new Emitter(backend, program.machine(), Map.of());
    if (!emitter.accepted().containsAll(Set.of(Feature.values()))) {
      return Optional.empty();
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    emitter.emit(program, new BackendContext("program", "program"), out);
    return Optional.of(new NativeProgram(out));
  }

  /**
   * Writes the executable into an existing file, for the caller to execute.
   *
   * @return false, leaving the file empty, if its file system forbids execution or is full
   */
  public boolean install(File file) throws IOException {
    // For a regular file the system also asks whether its mount allows execution.
    if (!file.setExecutable(true) || !file.canExecute()) {
      return false;
    }
    try (OutputStream out = new FileOutputStream(file)) {
      executable.writeTo(out);
      return true;
    } catch (IOException e) {
      new FileOutputStream(file).close();
      return false;
    }
  }

  /**
   * Runs the program to its end. If this thread is interrupted or this JVM ends, the program writes
   * its output so far and stops. It leaves no file.
   *
   * @param input the program's input, or empty to give it this process's standard input
   * @return its exit status, or empty if it may not start from any temporary folder
   */
  public OptionalInt run(Optional<byte[]> input) throws IOException, InterruptedException {
    Redirect from = input.isEmpty() ? Redirect.INHERIT : Redirect.PIPE;
    byte[] bytes = input.orElse(new byte[0]);
    if (isOnWindows()) {
      return WindowsChild.run(this, from, bytes);
    }
    Process process = ChildProcess.start(this, from, Redirect.INHERIT);
    return process == null
        ? OptionalInt.empty()
        : OptionalInt.of(ChildProcess.await(process, bytes));
  }
}
