package dev.bf.cli.internal;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;

/** This side of the arrangement with the launcher script. */
public final class Launcher {
  private Launcher() {}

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
}
