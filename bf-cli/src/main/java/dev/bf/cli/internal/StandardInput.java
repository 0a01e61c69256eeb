package dev.bf.cli.internal;

import dev.bf.ir.Failure;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.locks.LockSupport;

/** This process's standard input. It waits for data even if it was inherited non-blocking. */
final class StandardInput extends InputStream {
  private final FileInputStream file = new FileInputStream(FileDescriptor.in);

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    ByteBuffer buffer = ByteBuffer.wrap(bytes, offset, length);
    try {
      int count = file.getChannel().read(buffer);
      while (count == 0 && length > 0) {
        LockSupport.parkNanos(StandardOutput.RETRY_NANOS);
        count = file.getChannel().read(buffer);
      }
      return count;
    } catch (IOException e) {
      throw new IOException(
          Failure.CANNOT_READ.because(String.valueOf(e.getMessage())).message(), e);
    }
  }

  @Override
  public int available() throws IOException {
    return file.available();
  }
}
