package dev.bf.api.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bf.api.Brainfuck;
import dev.bf.api.Limits;
import java.util.List;
import java.util.Objects;
import javax.script.ScriptEngine;
import javax.script.ScriptEngineFactory;
import org.jspecify.annotations.Nullable;

/**
 * Makes script engines, which are also {@link javax.script.Compilable}. A script reads its
 * context's reader and writes its writer, as UTF-8. It starts on a new tape, and its value is null.
 * One that does not reach its end throws a {@link javax.script.ScriptException} that says why.
 */
public final class BrainfuckScriptEngineFactory implements ScriptEngineFactory {
  /** The attribute that may hold the {@link Brainfuck} that compiles scripts. */
  public static final String COMPILER = "brainfuck.compiler";

  /** The attribute that may hold the {@link Limits} of each run. Its time also limits compiling. */
  public static final String LIMITS = "brainfuck.limits";

  private static final String NAME = "brainfuck";

  /** For {@link javax.script.ScriptEngineManager}. */
  public BrainfuckScriptEngineFactory() {}

  @Override
  public ScriptEngine getScriptEngine() {
    return new BrainfuckScriptEngine(this);
  }

  @Override
  public String getEngineName() {
    return "bf";
  }

  @Override
  public String getEngineVersion() {
    return Objects.requireNonNullElse(
        getClass().getPackage().getImplementationVersion(), "unknown");
  }

  @Override
  public String getLanguageName() {
    return "Brainfuck";
  }

  @Override
  public String getLanguageVersion() {
    return "1993";
  }

  @Override
  public List<String> getNames() {
    return List.of(NAME, getLanguageName(), getEngineName());
  }

  @Override
  public List<String> getExtensions() {
    return List.of("bf", "b");
  }

  @Override
  public List<String> getMimeTypes() {
    return List.of("text/x-brainfuck");
  }

  @Override
  public @Nullable Object getParameter(String key) {
    return switch (key) {
      case ScriptEngine.NAME -> NAME;
      case ScriptEngine.ENGINE -> getEngineName();
      case ScriptEngine.ENGINE_VERSION -> getEngineVersion();
      case ScriptEngine.LANGUAGE -> getLanguageName();
      case ScriptEngine.LANGUAGE_VERSION -> getLanguageVersion();
      case "THREADING" -> "STATELESS";
      default -> null;
    };
  }

  /** Always throws: Brainfuck cannot call a method. */
  @Override
  @SuppressWarnings("DoNotCallSuggester") // Callers see only the interface.
  public String getMethodCallSyntax(String object, String method, String... arguments) {
    throw new UnsupportedOperationException("Brainfuck cannot call a method");
  }

  /** Code that writes a text, and leaves the current cell zero. */
  @Override
  public String getOutputStatement(String text) {
    StringBuilder code = new StringBuilder("[-]");
    int cell = 0;
    for (byte next : text.getBytes(UTF_8)) {
      int change = Byte.toUnsignedInt(next) - cell;
      code.append((change < 0 ? "-" : "+").repeat(Math.abs(change))).append('.');
      cell += change;
    }
    return code.append("[-]").toString();
  }

  @Override
  public String getProgram(String... statements) {
    return String.join("\n", statements);
  }
}
