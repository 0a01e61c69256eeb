package dev.bf.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bf.ir.Encoding;
import dev.bf.ir.Machine;
import dev.bf.ir.Program;
import dev.bf.ir.Statement;
import dev.bf.ir.TapeKind;
import dev.bf.lower.Lowering;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Writes a program as source code, from three Mustache templates in a backend's package: {@code
 * prologue.mustache}, {@code statements.mustache} with a section for each kind of node, and {@code
 * epilogue.mustache}. It lowers the program first, with tape checks and in functions of bounded
 * size.
 *
 * <pre>{@code
 * new SourceWriter(MyBackend.class, context).limitFunctions(1000, 16).write(program, out);
 * }</pre>
 */
public final class SourceWriter {
  /** The {@link Backend#options} of a backend that {@linkplain #offerTextbook offers} styles. */
  public static final Map<String, String> STYLE_OPTION =
      Map.of("style", "fast (the default), or textbook: one main, one array and no tape checks");

  private static final String TEXTBOOK = "textbook";
  private static final int BYTES_PER_PRINT = 64;

  private final Class<?> home;
  private final BackendContext context;
  private final Map<String, Object> definitions = new HashMap<>();
  private Function<Search, Map<String, ?>> scanValues = scan -> Map.of();
  private final Lowering lowering = new Lowering().checkTape().limitFunctions(1000, 50);
  private boolean textbook;
  private @Nullable String markedExtension;

  /** A writer with the templates that lie in this class's package, and the user's overrides. */
  public SourceWriter(Class<?> home, BackendContext context) {
    this.home = home;
    this.context = context;
  }

  /** Limits each function to so many {@linkplain Lowering#nodes nodes} and nested blocks. */
  public SourceWriter limitFunctions(int nodes, int depth) {
    lowering.limitFunctions(nodes, depth);
    return this;
  }

  /** Lets functions grow to so many nodes if calls would otherwise nest deeper than this. */
  public SourceWriter limitCalls(int depth, int nodes) {
    lowering.limitCalls(depth, nodes);
    return this;
  }

  /** Counts each loop as this many more nodes. A JIT is quickest on functions with few loops. */
  public SourceWriter weighLoops(int nodes) {
    lowering.weigh(
        statement ->
            Lowering.nodes(statement)
                + (statement.repeats() || statement instanceof Statement.Scan ? nodes : 0));
    return this;
  }

  /** Keeps the cells of a loop in temporaries, if it stays in one place and has at most so many. */
  public SourceWriter keepInLocals(int cells) {
    lowering.keepInLocals(cells);
    return this;
  }

  /**
   * Unrolls loops that move by a fixed stride, and passes values between their iterations in
   * temporaries. It needs the sections {@code forever} and {@code leave}.
   */
  public SourceWriter unrollWalks() {
    lowering.liftPassengers().unrollWalks();
    return this;
  }

  /** Lets the section {@code sweep} start walks with vectors, up to a stride in cells. */
  public SourceWriter sweepWalks(int maxStride) {
    lowering.sweepWalks(maxStride);
    return this;
  }

  /**
   * Writes each loop that seeks a run of zeros, such as {@code [[>]>]}, as a scan. Scans must then
   * test the {@code rest} of the run too.
   */
  public SourceWriter scanForRuns() {
    lowering.scanForRuns(Integer.MAX_VALUE);
    return this;
  }

  /**
   * Obeys {@link #STYLE_OPTION}. In the textbook style the program is not lowered, so it is one
   * function, and the templates in the folder {@code textbook} come before the package's own.
   *
   * @throws OptionException if the style is unknown
   */
  public SourceWriter offerTextbook() {
    String style = context.options().getOrDefault("style", "fast");
    textbook = style.equals(TEXTBOOK);
    if (!textbook && !style.equals("fast")) {
      throw new OptionException("expected style=fast or textbook, not " + style);
    }
    return this;
  }

  /**
   * Writes C's {@code #line} before statements if the context has a {@linkplain
   * BackendContext#debugSource source}. The runtime keeps its lines in the output, which has this
   * extension.
   */
  public SourceWriter markLines(String extension) {
    markedExtension = extension;
    return this;
  }

  /** Gives every template a value: text, a number, a boolean, or a list of maps of those. */
  public SourceWriter define(String name, Object value) {
    definitions.put(name, value);
    return this;
  }

  /** Adds values of the backend's own to each entry of the templates' {@code scans} list. */
  public SourceWriter describeScans(Function<Search, Map<String, ?>> values) {
    scanValues = values;
    return this;
  }

  /**
   * Writes the program in UTF-8, a function at a time and callees first.
   *
   * @throws BackendException if a template is broken or unknown
   */
  public void write(Program program, OutputStream out) throws IOException {
    Machine machine = program.machine();
    if (textbook && (machine.tape() != TapeKind.ENDLESS || machine.io() != Encoding.BYTES)) {
      throw new OptionException("the textbook style has no bounded tape, ring or UTF-8");
    }
    if (textbook && program.procedures().size() > 1) {
      throw new BackendException("this program is too deep or too long for the textbook style");
    }
    Program shortened = program.mapProcedures(SourceWriter::shortenPrints);
    Program split = textbook ? shortened : lowering.apply(shortened, context.listener());
    Map<String, Object> globals = ProgramView.of(split, context.sourceName(), scanValues);
    globals.putAll(definitions);
    Templates templates =
        new Templates(home, textbook ? TEXTBOOK : null, context.templates(), globals);
    List<List<Statement>> functions = split.procedures();

    Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    LineDirectives directives =
        context
            .debugSource()
            .filter(source -> markedExtension != null)
            .map(source -> new LineDirectives(source, context.outputName() + markedExtension))
            .orElse(null);
    UnaryOperator<String> resolve = directives == null ? part -> part : directives::resolve;
    text.write(resolve.apply(templates.render("prologue", Map.of())));
    FunctionView view = new FunctionView(templates, program.machine().cellSize(), directives);
    for (int index = functions.size() - 1; index >= 0; index--) {
      text.write(resolve.apply(view.function(functions, index)));
    }
    text.write(resolve.apply(templates.render("epilogue", Map.of())));
    text.flush();
  }

  /** Compilers limit the length of a string literal, and readers that of a line. */
  private static List<Statement> shortenPrints(List<Statement> block) {
    List<Statement> result = new ArrayList<>(block.size());
    for (Statement statement : block) {
      if (statement instanceof Statement.Print print) {
        String bytes = print.bytes();
        for (int start = 0; start < bytes.length(); start += BYTES_PER_PRINT) {
          int end = Math.min(bytes.length(), start + BYTES_PER_PRINT);
          result.add(new Statement.Print(bytes.substring(start, end), print.span()));
        }
      } else {
        result.add(statement.mapBlocks(SourceWriter::shortenPrints));
      }
    }
    return result;
  }
}
