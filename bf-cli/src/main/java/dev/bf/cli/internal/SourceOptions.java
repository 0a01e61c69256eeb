package dev.bf.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bf.api.Brainfuck;
import dev.bf.api.SourceWithInput;
import dev.bf.ir.Diagnostic;
import dev.bf.ir.Dialect;
import dev.bf.ir.Source;
import dev.bf.ir.parse.Damage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a source named on the command line is read. */
final class SourceOptions {
  /** The name that stands for standard input or output. */
  static final String STANDARD_STREAM = "-";

  private static final String INPUT_NAME = "<stdin>";
  private static final String CODE_NAME = "<code>";

  @Option(
      names = "--dialect",
      paramLabel = "NAME",
      description = "brainfuck, whitefuck, yawf or ook. By default the extension decides.")
  @Nullable Dialect dialect;

  /** Reads a file, or standard input for {@code -}, and warns of damage to it. */
  Source read(String file, StandardStreams io) throws IOException {
    return warn(readQuietly(file, io), io);
  }

  /** Like {@link #read}, for a command that reports the warnings itself. */
  Source readQuietly(String file, StandardStreams io) throws IOException {
    return file.equals(STANDARD_STREAM)
        ? reader().read(INPUT_NAME, io.in())
        : reader().read(Path.of(file));
  }

  /** The source that was typed as an argument. */
  Source of(String code, StandardStreams io) {
    return warn(ofQuietly(code), io);
  }

  /** Like {@link #of}, for a command that reports the warnings itself. */
  Source ofQuietly(String code) {
    return reader().source(CODE_NAME, code);
  }

  /** Like {@link #read}, for {@code --bang}. */
  SourceWithInput readWithInput(String file, StandardStreams io) throws IOException {
    SourceWithInput split =
        file.equals(STANDARD_STREAM)
            ? reader().readWithInput(INPUT_NAME, io.in())
            : reader().readWithInput(Path.of(file));
    warn(split.source(), io);
    return split;
  }

  /** Like {@link #of}, for {@code --bang}. */
  SourceWithInput withInput(String code, StandardStreams io) throws IOException {
    SourceWithInput split =
        reader().readWithInput(CODE_NAME, new ByteArrayInputStream(code.getBytes(UTF_8)));
    warn(split.source(), io);
    return split;
  }

  /** The name by which messages call a FILE argument. */
  static String nameOf(String file) {
    return file.equals(STANDARD_STREAM) ? INPUT_NAME : file;
  }

  static Source warn(Source source, StandardStreams io) {
    for (Diagnostic warning : Damage.warnings(source)) {
      io.err().println(warning.render(source));
    }
    return source;
  }

  Brainfuck reader() {
    return dialect == null ? Brainfuck.create() : Brainfuck.builder().dialect(dialect).build();
  }
}
