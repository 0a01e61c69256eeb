package dev.bf.api.script;

import static dev.bf.api.script.BrainfuckScriptEngineFactory.COMPILER;
import static dev.bf.api.script.BrainfuckScriptEngineFactory.LIMITS;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.MapMaker;
import dev.bf.api.Brainfuck;
import dev.bf.api.Engine;
import dev.bf.api.Limits;
import dev.bf.api.LoadedProgram;
import dev.bf.api.RunOptions;
import dev.bf.api.RunResult;
import dev.bf.api.StopReason;
import dev.bf.ir.Diagnostic;
import dev.bf.ir.Source;
import dev.bf.ir.SourceException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.CodingErrorAction;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import javax.script.AbstractScriptEngine;
import javax.script.Bindings;
import javax.script.Compilable;
import javax.script.CompiledScript;
import javax.script.ScriptContext;
import javax.script.ScriptEngine;
import javax.script.ScriptEngineFactory;
import javax.script.ScriptException;
import javax.script.SimpleBindings;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.CloseShieldWriter;
import org.apache.commons.io.output.WriterOutputStream;
import org.jspecify.annotations.Nullable;

/** Adapts the library to {@code javax.script}, as its factory describes. */
final class BrainfuckScriptEngine extends AbstractScriptEngine implements Compilable {
  private final ScriptEngineFactory factory;

  BrainfuckScriptEngine(ScriptEngineFactory factory) {
    this.factory = factory;
  }

  @Override
  public ScriptEngineFactory getFactory() {
    return factory;
  }

  @Override
  public Bindings createBindings() {
    return new SimpleBindings();
  }

  @Override
  public @Nullable Object eval(String script, ScriptContext settings) throws ScriptException {
    return load(script, settings).eval(settings);
  }

  @Override
  public @Nullable Object eval(Reader script, ScriptContext settings) throws ScriptException {
    return eval(text(script), settings);
  }

  @Override
  public CompiledScript compile(String script) throws ScriptException {
    return load(script, getContext());
  }

  @Override
  public CompiledScript compile(Reader script) throws ScriptException {
    return compile(text(script));
  }

  /** One character past the limit is enough for the source to be refused. */
  private static String text(Reader script) throws ScriptException {
    StringWriter text = new StringWriter();
    try {
      IOUtils.copyLarge(script, text, 0, Source.MAX_LENGTH + 1L);
    } catch (IOException e) {
      throw new ScriptException(e);
    }
    return text.toString();
  }

  private Script load(String script, ScriptContext settings) throws ScriptException {
    Brainfuck compiler = attribute(settings, COMPILER, Brainfuck.class, Brainfuck.create());
    String name = Objects.toString(settings.getAttribute(FILENAME), "<script>");
    Duration limit = limits(settings).time();
    try {
      return new Script(compiler.load(compiler.source(name, script), Engine.AUTO, limit));
    } catch (TimeoutException e) {
      throw new ScriptException(StopReason.TIME_LIMIT.label());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ScriptException(StopReason.INTERRUPTED.label());
    } catch (SourceException e) {
      Diagnostic first = e.diagnostics().get(0);
      Source.Position at = e.source().position(first.span().start());
      ScriptException failure = new ScriptException(first.message(), name, at.line(), at.column());
      failure.initCause(e);
      throw failure;
    }
  }

  private static Limits limits(ScriptContext settings) throws ScriptException {
    return attribute(settings, LIMITS, Limits.class, Limits.NONE);
  }

  private static <T> T attribute(ScriptContext settings, String name, Class<T> type, T otherwise)
      throws ScriptException {
    Object value = Objects.requireNonNullElse(settings.getAttribute(name), otherwise);
    if (!type.isInstance(value)) {
      throw new ScriptException("the attribute " + name + " must be a " + type.getName());
    }
    return type.cast(value);
  }

  private final class Script extends CompiledScript {
    private final LoadedProgram program;

    Script(LoadedProgram program) {
      this.program = program;
    }

    @Override
    public ScriptEngine getEngine() {
      return BrainfuckScriptEngine.this;
    }

    @Override
    public @Nullable Object eval(ScriptContext settings) throws ScriptException {
      Limits limits = limits(settings);
      try {
        Reader reader = settings.getReader();
        InputStream in = reader == null ? InputStream.nullInputStream() : new ReaderBytes(reader);
        Writer writer = Objects.requireNonNullElse(settings.getWriter(), Writer.nullWriter());
        OutputStream out =
            WriterOutputStream.builder()
                .setWriter(CloseShieldWriter.wrap(writer))
                .setCharsetDecoder(UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE))
                .get();
        RunResult result =
            program.run(
                in, out, new RunOptions(limits, RunOptions.Flushing.EACH_LINE, null, false));
        // This writes an incomplete last character, unless the run may have left the writer
        // blocked.
        if (result.stop() != StopReason.TIME_LIMIT && result.stop() != StopReason.INTERRUPTED) {
          out.close();
        }
        if (!result.finished()) {
          throw new ScriptException(result.stop().label());
        }
        return null;
      } catch (IOException e) {
        throw new ScriptException(e);
      }
    }
  }

  /** A reader as UTF-8. It never reads ahead, since the rest is for the host or a later script. */
  private static final class ReaderBytes extends InputStream {
    /** For each reader, the bytes of its latest character that no script has taken. */
    private static final Map<Reader, InputStream> LEFT_OVER = new MapMaker().weakKeys().makeMap();

    private final Reader reader;

    ReaderBytes(Reader reader) {
      this.reader = reader;
    }

    @Override
    public int read() throws IOException {
      InputStream rest = LEFT_OVER.get(reader);
      if (rest != null && rest.available() > 0) {
        return rest.read();
      }
      int first = reader.read();
      if (first < 0x80) {
        return first;
      }
      int second = Character.isHighSurrogate((char) first) ? reader.read() : -1;
      String character = (char) first + (second < 0 ? "" : Character.toString(second));
      LEFT_OVER.put(reader, new ByteArrayInputStream(character.getBytes(UTF_8)));
      return read();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      return super.read(buffer, offset, Math.min(length, 1));
    }
  }
}
