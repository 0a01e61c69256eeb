package dev.bf.api;

import dev.bf.api.internal.FileErrors;
import dev.bf.api.internal.SourceBytes;
import dev.bf.ir.Dialect;
import dev.bf.ir.Feature;
import dev.bf.ir.Machine;
import dev.bf.ir.PassListener;
import dev.bf.ir.Program;
import dev.bf.ir.Source;
import dev.bf.ir.SourceException;
import dev.bf.ir.parse.CommandReader;
import dev.bf.ir.parse.Parser;
import dev.bf.opt.Level;
import dev.bf.opt.Optimizer;
import dev.bf.spi.Backend;
import dev.bf.spi.BackendContext;
import dev.bf.spi.BackendException;
import dev.bf.spi.Target;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The compiler, with its settings. It is immutable, may be shared between threads, and never prints
 * or exits. A source with errors is reported by a {@link SourceException}, and the message of every
 * {@link IOException} names the file and the reason. Compiling on a thread that is interrupted ends
 * in a {@link CancellationException}.
 *
 * <pre>{@code
 * String echo = Brainfuck.create().run(",.,.", "hi").text();
 *
 * Brainfuck bf = Brainfuck.builder().machine(Machine.DEFAULT.withEof(Eof.ZERO)).build();
 * bf.compile(bf.read(Path.of("rot13.bf")), "c", Path.of("rot13.c"));
 * }</pre>
 */
public final class Brainfuck {
  private final Builder settings;

  // Found on first use: running a program needs no plugin.
  private volatile @Nullable Targets targets;

  private Brainfuck(Builder settings) {
    this.settings = settings;
    targets = settings.targets;
  }

  /** The compiler with the default machine and all optimisations. */
  public static Brainfuck create() {
    return builder().build();
  }

  /** The default settings, to change. */
  public static Builder builder() {
    return new Builder();
  }

  /** This compiler's settings, to change. Plugins that it has loaded are not loaded again. */
  public Builder toBuilder() {
    Builder copy = settings.copy();
    copy.targets = targets;
    return copy;
  }

  /** The machine that programs are compiled for. */
  public Machine machine() {
    return settings.machine;
  }

  /** The passes that programs go through, in order. */
  public List<String> passNames() {
    return settings.optimizer.passNames();
  }

  /** A source from text, called {@code <code>} in messages. */
  public Source source(String text) {
    return source("<code>", text);
  }

  /** A source from text. Unless a dialect is set, the name's extension picks it. */
  public Source source(String name, String text) {
    Dialect dialect = settings.dialect;
    return dialect == null ? new Source(name, text) : new Source(name, text, dialect);
  }

  /** Reads a source: UTF-8, or what its byte-order mark says. */
  public Source read(Path file) throws IOException {
    return source(file.toString(), SourceBytes.read(file).text());
  }

  /** Reads a source to the end of a stream, which stays open. */
  public Source read(String name, InputStream in) throws IOException {
    return source(name, SourceBytes.read(name, in).text());
  }

  /** Reads a file in which a {@code !} may end the program and start its input. */
  public SourceWithInput readWithInput(Path file) throws IOException {
    return splitAtBang(file.toString(), SourceBytes.read(file));
  }

  /** Reads a stream in which a {@code !} may end the program and start its input. */
  public SourceWithInput readWithInput(String name, InputStream in) throws IOException {
    return splitAtBang(name, SourceBytes.read(name, in));
  }

  /** The bytes of a saved source with its text edited, in the encoding that they had. */
  public byte[] edit(String name, byte[] saved, Function<Source, String> edit) throws IOException {
    SourceBytes bytes = SourceBytes.read(name, new ByteArrayInputStream(saved));
    try {
      return bytes.edited(text -> edit.apply(source(name, text)));
    } catch (IOException e) {
      throw FileErrors.cannot("read", name, e);
    }
  }

  private SourceWithInput splitAtBang(String name, SourceBytes saved) {
    String text = saved.text();
    int bang = CommandReader.indexOfBang(source(name, text));
    return bang < 0
        ? new SourceWithInput(source(name, text), Optional.empty())
        : new SourceWithInput(
            source(name, text.substring(0, bang)), Optional.of(saved.after(bang)));
  }

  /** The program as written: one statement for each command. */
  public Program parse(Source source) {
    return Parser.parse(source, machine(), new Parser.Options(false, settings.probes));
  }

  /** The optimised program, which may hold every optional statement. */
  public Program optimize(Source source) {
    return optimize(source, Set.of(Feature.values()));
  }

  /** The optimised program, with only the optional statements of some features. */
  public Program optimize(Source source, Set<Feature> accepted) {
    boolean compactsFirst = passNames().indexOf("compaction") == 0;
    Parser.Options options = new Parser.Options(compactsFirst, settings.probes);
    return settings.optimizer.optimize(
        Parser.parse(source, machine(), options), accepted, settings.listener);
  }

  /** Optimises a source and loads it in this process, to be run any number of times. */
  public LoadedProgram load(Source source) {
    return load(source, Engine.AUTO);
  }

  /** Optimises a source and loads it on an engine. */
  public LoadedProgram load(Source source, Engine engine) {
    long start = System.nanoTime();
    return LoadedProgram.of(optimize(source), engine, start);
  }

  /**
   * Optimises a source and loads it on an engine, unless that takes too long. The work takes place
   * on another thread, which gives up as soon as the caller has stopped waiting.
   */
  public LoadedProgram load(Source source, Engine engine, Duration limit)
      throws TimeoutException, InterruptedException {
    return Workers.finishWithin(limit, () -> load(source, engine));
  }

  /** Optimises source text and loads it in this process. */
  public LoadedProgram load(String code) {
    return load(source(code));
  }

  /** Runs source text once, without limits. Input and output are UTF-8. */
  public RunResult run(String code, String input) {
    try {
      return load(code).run(input);
    } catch (CancellationException e) {
      return RunResult.UNSTARTED;
    }
  }

  /** The backends given to the builder, those on the class path, and the plugins. */
  public Targets targets() {
    Targets found = targets;
    if (found == null) {
      found = BackendFinder.find(settings.backends, settings.plugins);
      targets = found;
    }
    return found;
  }

  /**
   * Compiles to bytes. A target that names things after its output takes the source's stem.
   *
   * @throws ConfigurationException if the target or one of the backend options is unknown
   * @throws BackendException if the backend refuses or fails
   */
  public byte[] compile(Source source, String target) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      compile(source, target, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  /** The program as a target's backend spells it: optimised, and lowered as that backend asks. */
  public Program lower(Source source, String target) {
    Emitter emitter = new Emitter(targets().get(target), machine(), settings.options);
    Program[] latest = {optimize(source, emitter.accepted())};
    emitter.check(latest[0]);
    PassListener keeper =
        (pass, result, nanos) -> {
          latest[0] = result;
          settings.listener.passFinished(pass, result, nanos);
        };
    try {
      emitter.emit(
          latest[0], context(source, source.name(), keeper), OutputStream.nullOutputStream());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return latest[0];
  }

  /** Compiles to a stream, which is flushed and stays open. */
  public void compile(Source source, String target, OutputStream out) throws IOException {
    prepare(source, target, Dialect.withoutTxt(source.name())).writeTo(out);
  }

  /** Compiles to a file, as {@link OutputFile} writes it. It refuses to overwrite the source. */
  public void compile(Source source, String target, Path file) throws IOException {
    OutputFile.Content content = prepare(source, target, file.toString());
    if (new File(source.name()).isFile()) {
      OutputFile.checkDistinct(Path.of(source.name()), file);
    }
    OutputFile.write(file, targets().get(target).target().executable(), content);
  }

  /** The usual name of an output: the source's stem and the target's extension. */
  public String outputName(Source source, String target) {
    return outputName(source, targets().get(target).target());
  }

  /** The same, for a target that need not be installed. */
  public static String outputName(Source source, Target target) {
    return stem(Dialect.withoutTxt(source.name())) + target.extension();
  }

  /** Does all that can fail before the output is opened. */
  private OutputFile.Content prepare(Source source, String target, String output) {
    Emitter emitter = new Emitter(targets().get(target), machine(), settings.options);
    if (settings.debugInfo) {
      emitter.requireDebugInfo();
    }
    Program program = optimize(source, emitter.accepted());
    emitter.check(program);
    return out -> emitter.emit(program, context(source, output, settings.listener), out);
  }

  private BackendContext context(Source source, String output, PassListener listener) {
    return new BackendContext(
        fileName(source.name()),
        stem(output),
        settings.options,
        settings.templates,
        listener,
        Optional.of(source).filter(known -> settings.debugInfo));
  }

  private static String fileName(String path) {
    return new File(path).getName();
  }

  /** Text that came from no file has a name such as {@code <stdin>}, and the stem "out". */
  private static String stem(String path) {
    String name = fileName(path);
    if (name.isEmpty() || (name.startsWith("<") && name.endsWith(">"))) {
      return "out";
    }
    return name.lastIndexOf('.') > 0 ? name.substring(0, name.lastIndexOf('.')) : name;
  }

  /** The settings of a compiler. */
  public static final class Builder {
    private static final String TEMPLATE_EXTENSION = ".mustache";

    private Machine machine = Machine.DEFAULT;
    private Optimizer optimizer = Optimizer.at(Level.O2);
    private @Nullable Dialect dialect;
    private PassListener listener = PassListener.NONE;
    private boolean probes;
    private boolean debugInfo;
    private final List<Backend> backends = new ArrayList<>();
    private final List<Path> plugins = new ArrayList<>();
    private final Map<String, String> options = new HashMap<>();
    private final Map<String, String> templates = new HashMap<>();
    private @Nullable Targets targets;

    private Builder() {}

    /** Sets the cells, the tape, and how input and output work. */
    public Builder machine(Machine machine) {
      this.machine = machine;
      return this;
    }

    /** Runs all passes of a level; the default is {@link Level#O2}. */
    public Builder level(Level level) {
      optimizer = Optimizer.at(level);
      return this;
    }

    /**
     * Runs just these passes, in this order.
     *
     * @throws ConfigurationException if a name is unknown; the message lists the passes
     */
    public Builder passes(List<String> names) {
      try {
        optimizer = Optimizer.of(names);
      } catch (IllegalArgumentException e) {
        throw new ConfigurationException(String.valueOf(e.getMessage()));
      }
      return this;
    }

    /** Reads every source in this dialect, whatever its extension. */
    public Builder dialect(Dialect dialect) {
      this.dialect = dialect;
      return this;
    }

    /** Shows a listener the result of each pass. */
    public Builder listener(PassListener listener) {
      this.listener = listener;
      return this;
    }

    /** Sets whether each {@code #} is a probe, at which a run shows the tape. */
    public Builder probes(boolean probes) {
      this.probes = probes;
      return this;
    }

    /** Sets whether compiled programs name the source's lines. A target that cannot is refused. */
    public Builder debugInfo(boolean debugInfo) {
      this.debugInfo = debugInfo;
      return this;
    }

    /** Adds a backend, which comes before any other of its name. */
    public Builder backend(Backend backend) {
      backends.add(backend);
      targets = null;
      return this;
    }

    /** Adds the backends of a jar, or of each jar in a folder. See {@link Targets#problems}. */
    public Builder plugins(Path jarOrFolder) {
      plugins.add(jarOrFolder);
      targets = null;
      return this;
    }

    /** Sets an option of the backend. Compiling fails if the backend does not know it. */
    public Builder backendOption(String name, String value) {
      options.put(name, value);
      return this;
    }

    /** Replaces one of the backend's templates, named without {@code .mustache}. */
    public Builder template(String name, String text) {
      templates.put(name, text);
      return this;
    }

    /**
     * Replaces a template with each {@code NAME.mustache} of a folder.
     *
     * @throws ConfigurationException if the folder holds none
     */
    public Builder templates(Path folder) throws IOException {
      List<Path> files = new ArrayList<>();
      try (DirectoryStream<Path> entries =
          Files.newDirectoryStream(folder, "*" + TEMPLATE_EXTENSION)) {
        entries.forEach(files::add);
      } catch (IOException e) {
        throw FileErrors.cannot("read", folder, e);
      }
      if (files.isEmpty()) {
        throw new ConfigurationException(folder + " holds no " + TEMPLATE_EXTENSION + " file");
      }
      for (Path file : files) {
        template(stem(file.toString()), SourceBytes.read(file).text());
      }
      return this;
    }

    /** The compiler with these settings. */
    public Brainfuck build() {
      return new Brainfuck(copy());
    }

    private Builder copy() {
      Builder copy = new Builder();
      copy.machine = machine;
      copy.optimizer = optimizer;
      copy.dialect = dialect;
      copy.listener = listener;
      copy.probes = probes;
      copy.debugInfo = debugInfo;
      copy.backends.addAll(backends);
      copy.plugins.addAll(plugins);
      copy.options.putAll(options);
      copy.templates.putAll(templates);
      copy.targets = targets;
      return copy;
    }
  }
}
