package dev.bf.cli.internal;

import dev.bf.ir.Failure;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.WritableByteChannel;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;

/** This process's standard output. Unlike {@link System#out}, it reports a write that fails. */
final class StandardOutput extends OutputStream {
  private static final int CHUNK = 1 << 16;
  static final long RETRY_NANOS = 1_000_000;

  // A channel, because a stream fails when it was inherited in non-blocking mode and is full.
  private final WritableByteChannel channel = new FileOutputStream(FileDescriptor.out).getChannel();

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      for (int done = 0; done < length; ) {
        int size = Math.min(CHUNK, length - done);
        int written = channel.write(ByteBuffer.wrap(bytes, offset + done, size));
        if (written == 0) {
          LockSupport.parkNanos(RETRY_NANOS);
        }
        done += written;
      }
    } catch (IOException e) {
      throw new IOException(
          Failure.CANNOT_WRITE.because(String.valueOf(e.getMessage())).message(), e);
    }
  }

  /**
   * Whether a write failed because nobody reads any more. Java tells only the system's words for
   * the error, in the user's language, so they are compared with those for a pipe known to be shut.
   */
  static boolean isClosedPipe(Throwable failure) {
    try {
      Pipe pipe = Pipe.open();
      pipe.source().close();
      try (Pipe.SinkChannel sink = pipe.sink()) {
        sink.write(ByteBuffer.allocate(1));
      }
      return false;
    } catch (IOException closed) {
      String words = Objects.requireNonNullElse(closed.getMessage(), "Broken pipe");
      String message = String.valueOf(failure.getMessage());
      // The last two are how Windows puts it.
      return message.endsWith(words)
          || message.endsWith("The pipe is being closed")
          || message.endsWith("The pipe has been ended");
    }
  }
}
