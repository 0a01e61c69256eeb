package dev.bf.cli.internal;

import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a program reads while it is studied. */
final class InputOption {
  private static final int MAX_BYTES = 256 << 20;

  @Option(
      names = "--input",
      paramLabel = "IN",
      description = "The file that the program reads; - is standard input.")
  @Nullable String file;

  /** The input of a single run: standard input unless a file is named. */
  InputStream open(StandardStreams io) throws IOException {
    return open(file, io);
  }

  private static InputStream open(@Nullable String file, StandardStreams io) throws IOException {
    if (file == null || file.equals(SourceOptions.STANDARD_STREAM)) {
      return io.in();
    }
    try {
      return new FileInputStream(file);
    } catch (FileNotFoundException e) {
      throw new IOException("cannot read " + e.getMessage(), e);
    }
  }

  /** The input that many runs share: nothing unless it is named. */
  byte[] readAll(StandardStreams io) throws IOException {
    return file == null ? new byte[0] : readAll(file, io);
  }

  /** The bytes of a file, or of standard input for {@code -}. */
  static byte[] readAll(String file, StandardStreams io) throws IOException {
    try (InputStream in = open(file, io)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new IOException(
            SourceOptions.nameOf(file) + " is over the limit of " + (MAX_BYTES >> 20) + " MiB");
      }
      return bytes;
    }
  }
}
