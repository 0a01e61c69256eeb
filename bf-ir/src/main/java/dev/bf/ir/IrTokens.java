package dev.bf.ir;

import com.google.common.primitives.UnsignedLongs;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tokens of the IR's text form, with one of look-ahead. */
final class IrTokens {
  private static final Pattern TOKEN =
      Pattern.compile("\\s+|;.*|(\"[^\"]*\"|utf-8|[a-z][-a-z]+|\\d+|[=!]=|[^;\\s])");

  private final Source source;
  private final Matcher matcher;
  private String next = "";
  private Span span = Span.NONE;

  IrTokens(Source source) {
    this.source = source;
    matcher = TOKEN.matcher(source.text());
    take();
  }

  /** The next token; empty at the end of the text. */
  String peek() {
    return next;
  }

  String take() {
    String taken = next;
    next = "";
    while (next.isEmpty() && matcher.find()) {
      if (matcher.group(1) != null) {
        next = matcher.group(1);
        span = new Span(matcher.start(), matcher.end());
      }
    }
    return taken;
  }

  boolean accept(String token) {
    boolean found = next.equals(token);
    if (found) {
      take();
    }
    return found;
  }

  void expect(String token) {
    if (!accept(token)) {
      throw error("expected '" + token + "'");
    }
  }

  /** An offset, a count or an index. */
  int number() {
    Span start = span;
    long value = value();
    if (value != (int) value) {
      span = start;
      throw error("expected a number of at most 32 bits");
    }
    return (int) value;
  }

  /** A number that fits 64 bits, signed or unsigned. */
  long value() {
    int sign = accept("-") ? -1 : 1;
    try {
      long value = UnsignedLongs.parseUnsignedLong(next);
      take();
      return sign * value;
    } catch (NumberFormatException e) {
      throw error("expected a number of at most 64 bits");
    }
  }

  SourceException error(String message) {
    return new SourceException(source, Diagnostic.error("invalid-ir", message, span));
  }
}
