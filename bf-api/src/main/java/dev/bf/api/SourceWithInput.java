package dev.bf.api;

import dev.bf.ir.Source;
import java.util.Optional;

/** A file in which a {@link dev.bf.ir.parse.CommandReader#indexOfBang bang} starts the input. */
public final class SourceWithInput {
  private final Source source;
  private final Optional<byte[]> input;

  SourceWithInput(Source source, Optional<byte[]> input) {
    this.source = source;
    this.input = input;
  }

  /** The text before the {@code !}. */
  public Source source() {
    return source;
  }

  /** The bytes after the {@code !}, or empty if the file has none. UTF-16 comes as UTF-8. */
  public Optional<byte[]> input() {
    return input.map(byte[]::clone);
  }
}
