package dev.bf.cli.internal;

import dev.bf.api.NativeProgram;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.concurrent.locks.LockSupport;

/**
 * This side of the arrangement with the launcher script. For a plain run the script stays as this
 * JVM's parent, and holds an empty file open. If that holds a program when the JVM has ended, the
 * script executes it in its own place.
 */
public final class Launcher {
  /** The script's descriptor, as a path under /proc, which is there as long as the script lives. */
  private static final String HANDOVER = "bf.handover";

  private static final long POLL_NANOS = 20_000_000;

  private Launcher() {}

  /** Offers the script a program to execute, and says whether it can. */
  static boolean handOver(NativeProgram program) throws IOException {
    String file = System.getProperty(HANDOVER);
    return file != null && program.install(new File(file));
  }

  /** A signal sent to {@code bf} reaches only the script, so this JVM must notice by itself. */
  public static void exitWhenItDies() {
    String file = System.getProperty(HANDOVER);
    if (file != null) {
      Thread watcher = new Thread(new Watch(new File(file)), "launcher watch");
      watcher.setDaemon(true);
      watcher.start();
    }
  }

  /**
   * Deletes the class-data archive if another Java used it before, so that the script makes a new
   * one. The script cannot see which Java a version manager's shim will start.
   */
  public static void dropStaleArchive() {
    String archive = System.getProperty("bf.archive");
    if (archive == null) {
      return;
    }
    File note = new File(archive + ".java");
    String java = System.getProperty("java.home") + " " + System.getProperty("java.vm.version");
    // This starts faster than java.nio.file does.
    try (RandomAccessFile file = new RandomAccessFile(note, "rw")) {
      if (file.length() == 0) {
        file.writeUTF(java);
      } else if (!file.readUTF().equals(java)) {
        new File(archive).delete();
      }
    } catch (IOException e) {
      // A stale archive only costs time.
    }
  }

  private record Watch(File descriptor) implements Runnable {
    @Override
    public void run() {
      while (descriptor.exists()) {
        LockSupport.parkNanos(POLL_NANOS);
      }
      Runtime.getRuntime().exit(ExitStatus.FAILURE);
    }
  }
}
