package dev.bf.cli.internal;

import dev.bf.ir.Dialect;
import dev.bf.ir.SourceException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The sources of a command that takes several files and folders. */
final class SourceFiles {
  private SourceFiles() {}

  /** Each file, and the sources under each folder in order of name, but for hidden ones. */
  static List<String> find(List<String> paths) throws IOException {
    List<String> files = new ArrayList<>();
    for (String path : paths) {
      if (!path.equals(SourceOptions.STANDARD_STREAM) && new File(path).isDirectory()) {
        addUnder(new File(path), files);
      } else {
        files.add(path);
      }
    }
    if (files.isEmpty()) {
      throw new IOException("there is no source in " + String.join(", ", paths));
    }
    return files.stream().distinct().toList();
  }

  private static void addUnder(File folder, List<String> files) throws IOException {
    File[] entries = folder.listFiles((parent, name) -> !name.startsWith("."));
    if (entries == null) {
      throw new IOException("cannot read the folder " + folder);
    }
    Arrays.sort(entries);
    for (File entry : entries) {
      if (entry.isDirectory() && !Files.isSymbolicLink(entry.toPath())) {
        addUnder(entry, files);
      } else if (Dialect.isSourceName(entry.getName())) {
        files.add(entry.getPath());
      }
    }
  }

  /** Does a job on each file, whatever becomes of the others, and returns the worst status. */
  static int forEach(List<String> files, StandardStreams io, Job job)
      throws IOException, InterruptedException {
    int status = ExitStatus.SUCCESS;
    for (String file : files) {
      try {
        status = Math.max(status, job.run(file));
      } catch (SourceException e) {
        io.err().println(e.getMessage());
        status = Math.max(status, ExitStatus.FAILURE);
      } catch (CommandException e) {
        if (e.status() == ExitStatus.USAGE) {
          throw e;
        }
        io.report((files.size() > 1 ? file + ": " : "") + e.getMessage());
        status = Math.max(status, e.status());
      } catch (IOException e) {
        if (StandardOutput.isClosedPipe(e)) {
          throw e;
        }
        io.report(String.valueOf(e.getMessage()));
        status = Math.max(status, ExitStatus.FAILURE);
      }
    }
    return status;
  }

  /** What a command does with one file. */
  interface Job {
    /** Returns one of the {@link ExitStatus} values. */
    int run(String file) throws IOException, InterruptedException;
  }
}
