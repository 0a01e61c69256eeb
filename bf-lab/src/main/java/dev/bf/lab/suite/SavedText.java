package dev.bf.lab.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import dev.bf.api.Brainfuck;
import dev.bf.ir.Source;
import java.io.ByteArrayInputStream;
import java.io.IOException;

/** Undoes what an editor, a shell or Git may have done to a file of input or output. */
public final class SavedText {
  private static final CharMatcher BINARY =
      CharMatcher.javaIsoControl()
          .and(CharMatcher.noneOf("\t\r\n\f\033"))
          .or(CharMatcher.is('\uFFFD'))
          .precomputed();

  private SavedText() {}

  /** Text as UTF-8 with line feeds and no byte-order mark. What is not text stays as it is. */
  public static byte[] plain(byte[] saved) throws IOException {
    if (saved.length > Source.MAX_LENGTH) {
      return saved;
    }
    String text = Brainfuck.create().read("", new ByteArrayInputStream(saved)).text();
    if (text.isBlank() || BINARY.matchesAnyOf(text)) {
      return saved;
    }
    return (text.contains("\n") ? text.replace("\r\n", "\n") : text.replace('\r', '\n'))
        .getBytes(UTF_8);
  }
}
