package dev.bf.cli.internal;

import dev.bf.api.Brainfuck;
import dev.bf.api.Engine;
import dev.bf.api.NativeProgram;
import dev.bf.ir.Source;
import dev.bf.ir.parse.Damage;
import dev.bf.spi.Backend;
import dev.bf.spi.BackendContext;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;

/**
 * A command line that needs no JVM: it compiles one source to an executable, to be run or saved.
 * TeaVM compiles this for the native start. Nothing here reports anything: after an empty result or
 * an exception, the JVM does the whole command again and says what is wrong.
 */
public final class NativeJob {
  private final MainCommand command;
  private final Backend backend;

  private NativeJob(MainCommand command, Backend backend) {
    this.command = command;
    this.backend = backend;
  }

  /** The job that the arguments ask of a backend for native code, if they ask nothing else. */
  public static Optional<NativeJob> of(Backend backend, String... args) {
    MainCommand command = QuickArguments.parseWithoutJvm(args);
    if (command == null || (command.file == null) == (command.code == null)) {
      return Optional.empty();
    }
    Engine engine = command.runner.engine;
    boolean possible =
        command.compiling.target == null
            ? command.compiling.output == null
                && (engine == null || engine == Engine.AUTO || engine == Engine.NATIVE)
                && NativeProgram.isSupported()
            : command.compiling.target.equals(backend.target().name()) && engine == null;
    return possible ? Optional.of(new NativeJob(command, backend)) : Optional.empty();
  }

  /** The file to read, where {@code -} is standard input; empty if the source is an argument. */
  public Optional<String> file() {
    return Optional.ofNullable(command.file);
  }

  /** The source that is an argument. */
  public Source source() {
    return command.sources.ofQuietly(Objects.requireNonNull(command.code));
  }

  /** The source with the text of the {@link #file}. */
  public Source source(String text) {
    return command.sources.reader().source(SourceOptions.nameOf(file().orElseThrow()), text);
  }

  /** Where to save the executable; empty if it is to be run. */
  public Optional<String> output(Source source) {
    if (command.compiling.target == null) {
      return Optional.empty();
    }
    String given = command.compiling.output;
    return Optional.of(given != null ? given : Brainfuck.outputName(source, backend.target()));
  }

  /** The executable; empty if the source deserves a warning. */
  public Optional<byte[]> compile(Source source) throws IOException {
    if (!Damage.warnings(source).isEmpty()) {
      return Optional.empty();
    }
    Brainfuck.Builder builder = Brainfuck.builder().machine(command.machine.machine());
    command.pipeline.applyTo(builder);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    backend.emit(
        builder.build().optimize(source, backend.accepts()),
        new BackendContext("program", "program"),
        out);
    return Optional.of(out.toByteArray());
  }
}
