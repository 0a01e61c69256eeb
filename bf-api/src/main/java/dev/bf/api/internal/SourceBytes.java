package dev.bf.api.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import dev.bf.ir.Diagnostic;
import dev.bf.ir.Source;
import dev.bf.ir.SourceException;
import dev.bf.ir.Span;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** A source as it was saved. No more than the limit is ever read. */
public final class SourceBytes {
  private final byte[] bytes;
  private final Charset charset;
  private final int start;
  private final String text;

  /** Commands are ASCII, so a file in Latin-1 or the like loses only its comments' accents. */
  private SourceBytes(String name, InputStream in) throws IOException {
    bytes = in.readNBytes(Source.MAX_LENGTH + 1);
    checkSize(name, bytes.length);
    ByteOrderMark mark =
        BOMInputStream.builder()
            .setInputStream(new ByteArrayInputStream(bytes))
            .setByteOrderMarks(
                ByteOrderMark.UTF_8,
                ByteOrderMark.UTF_16LE,
                ByteOrderMark.UTF_16BE,
                ByteOrderMark.UTF_32LE,
                ByteOrderMark.UTF_32BE)
            .get()
            .getBOM();
    charset = mark == null ? UTF_8 : Charset.forName(mark.getCharsetName());
    start = mark == null ? 0 : mark.length();
    text = new String(bytes, start, bytes.length - start, charset);
  }

  public static SourceBytes read(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      checkSize(file.toString(), Files.size(file));
      return new SourceBytes(file.toString(), in);
    } catch (IOException e) {
      throw FileErrors.cannot("read", file, e);
    }
  }

  public static SourceBytes read(String name, InputStream in) throws IOException {
    try {
      return new SourceBytes(name, in);
    } catch (IOException e) {
      throw FileErrors.cannot("read", name, e);
    }
  }

  public String text() {
    return text;
  }

  /** The file with its text edited. Bytes that are not UTF-8 pass through as Latin-1. */
  public byte[] edited(UnaryOperator<String> edit) throws IOException {
    byte[] body = Arrays.copyOfRange(bytes, start, bytes.length);
    Charset lossless = Arrays.equals(text.getBytes(charset), body) ? charset : ISO_8859_1;
    if (!lossless.equals(charset) && !charset.equals(UTF_8)) {
      throw new IOException("It is not valid " + charset);
    }
    return Bytes.concat(
        Arrays.copyOf(bytes, start), edit.apply(new String(body, lossless)).getBytes(lossless));
  }

  /** What follows an ASCII character of the text: the saved bytes, even if they are not UTF-8. */
  public byte[] after(int index) {
    if (!charset.equals(UTF_8)) {
      return text.substring(index + 1).getBytes(UTF_8);
    }
    char character = text.charAt(index);
    long occurrences = text.chars().limit(index + 1L).filter(other -> other == character).count();
    int position = 0;
    while (occurrences > 0) {
      occurrences -= bytes[position++] == character ? 1 : 0;
    }
    return Arrays.copyOfRange(bytes, position, bytes.length);
  }

  private static void checkSize(String name, long size) {
    if (size > Source.MAX_LENGTH) {
      String message = "the source is over the limit of " + (Source.MAX_LENGTH >> 20) + " MiB";
      throw new SourceException(
          new Source(name, ""), Diagnostic.error("too-large", message, Span.NONE));
    }
  }
}
