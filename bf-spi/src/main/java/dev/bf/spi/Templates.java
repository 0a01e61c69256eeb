package dev.bf.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.mustachejava.Code;
import com.github.mustachejava.DefaultMustacheFactory;
import com.github.mustachejava.DefaultMustacheVisitor;
import com.github.mustachejava.MustacheException;
import com.github.mustachejava.MustacheVisitor;
import com.github.mustachejava.TemplateContext;
import com.github.mustachejava.codes.IterableCode;
import com.google.common.base.Throwables;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A backend's compiled templates, with the user's overrides. The prologue, the epilogue and each
 * top-level section of the statements template are rendered by name.
 */
final class Templates {
  private static final String EXTENSION = ".mustache";
  private static final String STATEMENTS = "statements";

  /** The sections that a backend may leave out, and so an override may add. */
  private static final Set<String> OPTIONAL = Set.of("empty", "increment", "load");

  private final Class<?> home;
  private final @Nullable String set;
  private final Map<String, String> overrides;
  private final Set<String> unusedOverrides;
  private final StrictLookup lookup = new StrictLookup();
  private final Map<String, Code[]> parts = new HashMap<>();
  private final Map<String, Object> globals;

  /** For each file that is included, its name as a tag spells it. */
  private final Map<String, String> tags = new HashMap<>();

  /**
   * Compiles the templates.
   *
   * @param home the class in whose package the templates lie
   * @param set a folder of that package whose templates come before its own; null for none
   * @param globals the values that every template sees
   */
  public Templates(
      Class<?> home,
      @Nullable String set,
      Map<String, String> overrides,
      Map<String, Object> globals) {
    this.home = home;
    this.set = set;
    this.overrides = overrides;
    this.globals = globals;
    unusedOverrides = new TreeSet<>(overrides.keySet());
    parts.put("prologue", compile("prologue", open("prologue")));
    parts.put("epilogue", compile("epilogue", open("epilogue")));
    addSections(resource(STATEMENTS), false);
    if (set != null) {
      addSections(own(STATEMENTS), true);
    }
    if (overrides.containsKey(STATEMENTS)) {
      addSections(open(STATEMENTS), true);
    }
    for (String name : unusedOverrides) {
      if (own(name) == null) {
        throw new BackendException(name + EXTENSION + ": this target has no such template");
      }
    }
  }

  public boolean has(String part) {
    return parts.containsKey(part);
  }

  public String render(String part, Map<String, ?> values) {
    Code[] codes = parts.get(part);
    if (codes == null) {
      throw new BackendException(STATEMENTS + EXTENSION + ": no section '" + part + "'");
    }
    StringWriter text = new StringWriter(64);
    List<Object> scopes = new ArrayList<>(4);
    scopes.add(globals);
    scopes.add(values);
    try {
      for (Code code : codes) {
        code.execute(text, scopes);
      }
    } catch (MustacheException e) {
      throw explain(part, e);
    }
    return text.toString();
  }

  private void addSections(@Nullable Reader text, boolean overriding) {
    for (Code code : compile(STATEMENTS, text)) {
      if (code instanceof IterableCode) {
        String name = code.getName();
        if (overriding && !has(name) && !OPTIONAL.contains(name)) {
          throw failure(lookup.placeOf(code), "this target has no section '" + name + "'");
        }
        parts.put(name, code.getCodes());
      }
    }
  }

  private Code[] compile(String name, @Nullable Reader text) {
    if (text == null) {
      throw new BackendException(name + EXTENSION + ": not found beside " + home.getName());
    }
    try {
      return new Factory().compile(text, name + EXTENSION).getCodes();
    } catch (MustacheException e) {
      throw explain(name, e);
    }
  }

  private Reader include(String file) {
    String name = file.substring(0, file.length() - EXTENSION.length());
    Reader text = open(name);
    if (text == null) {
      String tag = Objects.requireNonNull(tags.get(file));
      throw failure(lookup.inclusionOf(tag), "no template '" + name + "' to include");
    }
    return text;
  }

  private @Nullable Reader open(String name) {
    unusedOverrides.remove(name);
    String override = overrides.get(name);
    return override == null ? own(name) : new StringReader(override);
  }

  private @Nullable Reader own(String name) {
    Reader inSet = set == null ? null : resource(set + "/" + name);
    return inSet != null ? inSet : resource(name);
  }

  private @Nullable Reader resource(String name) {
    InputStream resource = home.getResourceAsStream(name + EXTENSION);
    return resource == null ? null : new InputStreamReader(resource, UTF_8);
  }

  /** Mustache wraps a failure once for each section around it; the innermost has the place. */
  private static BackendException explain(String name, MustacheException failure) {
    Throwable cause = Throwables.getRootCause(failure);
    if (cause instanceof BackendException explained) {
      return explained;
    }
    String problem = String.valueOf(cause.getMessage());
    if (cause instanceof MustacheException broken && broken.getContext() != null) {
      return failure(broken.getContext(), problem.replace(" @" + broken.getContext(), ""));
    }
    return new BackendException(name + EXTENSION + ": " + problem, failure);
  }

  static BackendException failure(TemplateContext place, String problem) {
    String firstLine = problem.lines().findFirst().orElse("");
    return new BackendException(place.file() + ":" + place.line() + ": " + firstLine);
  }

  private final class Factory extends DefaultMustacheFactory {
    Factory() {
      super(Templates.this::include);
      setObjectHandler(lookup);
    }

    /** Mustache would take a name with a dot for one that has its extension already. */
    @Override
    public String resolvePartialPath(String folder, String name, String extension) {
      String file =
          super.resolvePartialPath(
              folder, name.endsWith(EXTENSION) ? name : name + EXTENSION, EXTENSION);
      tags.put(file, name);
      return file;
    }

    /** Mustache would log a pragma to standard error, and the library never prints. */
    @Override
    public MustacheVisitor createMustacheVisitor() {
      return new DefaultMustacheVisitor(this) {
        @Override
        public void pragma(TemplateContext place, String name, String arguments) {
          throw failure(place, "unknown pragma '" + name + "'");
        }
      };
    }

    /** Nothing is escaped, and a value of several lines keeps the indentation of its tag. */
    @Override
    public void encode(String value, Writer writer) {
      try {
        if (value.indexOf('\n') >= 0 && writer instanceof StringWriter text) {
          StringBuffer buffer = text.getBuffer();
          String before = buffer.substring(buffer.lastIndexOf("\n") + 1);
          writer.write(before.isBlank() ? value.replace("\n", "\n" + before) : value);
        } else {
          writer.write(value);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
