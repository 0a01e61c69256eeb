package dev.bf.api;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.bf.api.internal.FileErrors;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Writes a file whole or not at all: after a failure or a signal, what was there is still there.
 * Symbolic links are followed, and devices and pipes are written in place.
 *
 * <p>The content goes to a hidden {@code .bf-*} beside the file, which only SIGKILL or a power cut
 * leaves behind.
 */
public final class OutputFile {
  private static final int MAX_LINKS = 40;

  private OutputFile() {}

  /**
   * Writes a file.
   *
   * @param executable whether it gets mode 755; otherwise an existing file keeps its mode
   * @throws IOException with a message that names the file and the reason
   */
  public static void write(Path file, boolean executable, Content content) throws IOException {
    try {
      Path destination = followLinks(file);
      if (isDescriptor(destination) || (Files.exists(file) && !Files.isRegularFile(file))) {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file, APPEND))) {
          content.writeTo(out);
        }
      } else {
        replace(destination, executable, content);
      }
    } catch (IOException e) {
      throw FileErrors.cannot("write", file, e);
    }
  }

  /**
   * Refuses an output that is the same file as an input, under whatever name.
   *
   * @throws IOException if it is
   */
  public static void checkDistinct(Path input, Path output) throws IOException {
    if (Files.isRegularFile(input) && Files.exists(output) && Files.isSameFile(input, output)) {
      throw new IOException("cannot write " + output + ": it would overwrite the source " + input);
    }
  }

  private static Path followLinks(Path file) throws IOException {
    Path path = file.toAbsolutePath();
    for (int links = 0; Files.isSymbolicLink(path) && !isDescriptor(path); links++) {
      if (links == MAX_LINKS) {
        throw new FileSystemException(file.toString(), null, "Too many levels of symbolic links");
      }
      path = path.resolveSibling(Files.readSymbolicLink(path));
    }
    return path;
  }

  /** Whether the path stands for a file that is already open, as /dev/stdout does. */
  private static boolean isDescriptor(Path path) {
    return path.startsWith("/proc") || path.startsWith("/dev/fd");
  }

  private static void replace(Path file, boolean executable, Content content) throws IOException {
    if (Files.exists(file) && !Files.isWritable(file)) {
      throw new AccessDeniedException(file.toString());
    }
    Path scratch =
        file.resolveSibling(".bf-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
    Thread cleaner = new Thread(scratch.toFile()::delete);
    try {
      Runtime.getRuntime().addShutdownHook(cleaner);
    } catch (IllegalStateException e) {
      throw new IOException("Interrupted", e);
    }
    try {
      try (OutputStream out =
          new BufferedOutputStream(Files.newOutputStream(scratch, CREATE_NEW), 1 << 16)) {
        setMode(scratch, file, executable);
        content.writeTo(out);
      }
      Files.move(scratch, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      scratch.toFile().delete();
      remove(cleaner);
    }
  }

  private static void remove(Thread hook) {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException e) {
      // The JVM is ending, and the hook is running already.
    }
  }

  private static void setMode(Path copy, Path file, boolean executable) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(copy, PosixFileAttributeView.class);
    if (view != null && executable) {
      view.setPermissions(PosixFilePermissions.fromString("rwxr-xr-x"));
    } else if (view != null && Files.exists(file)) {
      view.setPermissions(Files.getPosixFilePermissions(file));
    }
  }

  /** What goes into a file. */
  @FunctionalInterface
  public interface Content {
    /** Writes all of it, and leaves the stream open. */
    void writeTo(OutputStream out) throws IOException;
  }
}
