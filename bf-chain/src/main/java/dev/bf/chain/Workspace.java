package dev.bf.chain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.collect.Iterables;
import com.google.common.io.ByteStreams;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.bf.chain.ChainException.Reason;
import dev.bf.chain.Run.Ending;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A scratch folder, and the processes that run in it. Neither outlives {@link #close} or the JVM.
 */
public final class Workspace implements AutoCloseable {
  private static final int MAX_ERRORS = 16 << 20;
  private static final Set<Workspace> OPEN = ConcurrentHashMap.newKeySet();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(Workspace::closeAll));
  }

  private final Path root;
  private final List<Process> processes = new ArrayList<>();

  private Workspace(Path root) {
    this.root = root;
  }

  /** Makes an empty folder among the system's temporary files. */
  public static Workspace create() throws IOException {
    Workspace workspace = new Workspace(Files.createTempDirectory("bf-").toAbsolutePath());
    OPEN.add(workspace);
    Files.createDirectory(workspace.folder());
    return workspace;
  }

  /** The folder, in which commands run. */
  public Path folder() {
    return root.resolve("work");
  }

  /** Starts a process in the folder. The caller tends its streams. */
  public Process start(ProcessBuilder builder) throws IOException {
    return startIn(folder(), builder);
  }

  private synchronized Process startIn(Path directory, ProcessBuilder builder) throws IOException {
    // A compiler that is killed cannot remove its own temporary files.
    builder.environment().put("TMPDIR", root.toString());
    Process process = builder.directory(directory.toFile()).start();
    processes.removeIf(earlier -> !earlier.isAlive());
    processes.add(process);
    return process;
  }

  /** Runs a command to its end, or kills it and its children at the limit. */
  public Run run(List<String> command, byte[] input, Duration limit)
      throws IOException, InterruptedException {
    return runIn(folder(), command, input, limit);
  }

  /** Like {@link #run}, in another folder. */
  Run runIn(Path directory, List<String> command, byte[] input, Duration limit)
      throws IOException, InterruptedException {
    Path inputFile = Files.write(root.resolve("input"), input);
    long start = System.nanoTime();
    Process process =
        startIn(directory, new ProcessBuilder(command).redirectInput(inputFile.toFile()));
    Drain output = new Drain(process, process.getInputStream(), Run.MAX_OUTPUT);
    Drain errors = new Drain(process, process.getErrorStream(), MAX_ERRORS);
    boolean exited;
    Duration time;
    try {
      exited = process.waitFor(NANOSECONDS.convert(limit), NANOSECONDS);
      time = Duration.ofNanos(System.nanoTime() - start);
    } finally {
      kill(process);
    }
    byte[] written = output.await();
    Ending ending =
        written.length > Run.MAX_OUTPUT
            ? Ending.OUTPUT_LIMIT
            : exited ? Ending.EXITED : Ending.TIME_LIMIT;
    return new Run(ending, process.waitFor(), written, new String(errors.await(), UTF_8), time);
  }

  /**
   * Runs a compiler or another step of a build.
   *
   * @throws ChainException if the tool is missing, fails or passes the limit
   */
  public Run runTool(List<String> command, Duration limit)
      throws ChainException, IOException, InterruptedException {
    return requireSuccess(requireTool(command), run(command, new byte[0], limit));
  }

  static Run requireSuccess(String tool, Run run) throws ChainException {
    if (!run.succeeded()) {
      Reason reason = run.ending() == Ending.TIME_LIMIT ? Reason.TIME_LIMIT : Reason.FAILED;
      throw new ChainException(reason, tool + ": " + run.summary());
    }
    return run;
  }

  /**
   * Returns the short name of the program that a command starts, itself or by {@code env
   * NAME=VALUE}. A path counts from the folder.
   */
  String requireTool(List<String> command) throws ChainException {
    int first = 0;
    if (command.get(0).equals("env")) {
      first = Iterables.indexOf(Iterables.skip(command, 1), word -> !word.contains("=")) + 1;
      first = command.get(first).startsWith("-") ? 0 : first;
    }
    File program = new File(command.get(first));
    boolean inFolder = program.getParent() != null && !program.isAbsolute();
    File sought = inFolder ? new File(folder().toFile(), program.getPath()) : program;
    if (!Tools.isInstalled(sought.getPath())) {
      throw new ChainException(Reason.MISSING_TOOL, program.getName() + " is not installed");
    }
    return program.getName();
  }

  /** Kills each process that still runs, and its children. */
  public synchronized void killAll() {
    processes.forEach(Workspace::kill);
  }

  @Override
  public synchronized void close() throws IOException {
    if (OPEN.contains(this)) {
      killAll();
      try {
        MoreFiles.deleteRecursively(root, RecursiveDeleteOption.ALLOW_INSECURE);
      } finally {
        OPEN.remove(this);
      }
    }
  }

  private static void closeAll() {
    for (Workspace workspace : OPEN) {
      try {
        workspace.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private static void kill(Process process) {
    if (process.isAlive()) {
      List<ProcessHandle> children = process.descendants().toList();
      // Unlike the process's own method, the handle's leaves the streams open to be read.
      process.toHandle().destroyForcibly();
      children.forEach(ProcessHandle::destroyForcibly);
      process.onExit().join();
    }
  }

  /** Collects a stream on a thread of its own, and kills a process that writes too much. */
  private static final class Drain {
    /** A stray grandchild may hold the pipe open for ever. */
    private static final long PATIENCE_MILLIS = 10_000;

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final Thread thread;
    private volatile @Nullable IOException failure;

    Drain(Process process, InputStream in, int limit) {
      thread = new Thread(() -> collect(process, in, limit));
      thread.setDaemon(true);
      thread.start();
    }

    private void collect(Process process, InputStream in, int limit) {
      try (in) {
        if (ByteStreams.limit(in, limit + 1L).transferTo(bytes) > limit) {
          kill(process);
        }
      } catch (IOException e) {
        failure = e;
      }
    }

    byte[] await() throws IOException, InterruptedException {
      thread.join(PATIENCE_MILLIS);
      if (failure != null) {
        throw failure;
      }
      return bytes.toByteArray();
    }
  }
}
