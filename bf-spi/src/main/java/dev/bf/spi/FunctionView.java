package dev.bf.spi;

import dev.bf.ir.CellSize;
import dev.bf.ir.Expression;
import dev.bf.ir.Lowered;
import dev.bf.ir.Operator;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Spells procedures with a target's sections. */
final class FunctionView implements Statement.Visitor {
  /** So many functions fit a JVM class whatever they hold. */
  private static final int FUNCTIONS_PER_PART = 16;

  private final ExpressionView expressions;
  private final Lines lines;

  private final Templates templates;
  private final CellSize size;

  private final BitSet temporaries = new BitSet();

  private final @Nullable LineDirectives directives;

  /** The mark of what follows a block of the current statement. */
  private String closing;

  public FunctionView(Templates templates, CellSize size, @Nullable LineDirectives directives) {
    this.directives = directives;
    closing = directives == null ? "" : LineDirectives.GENERATED;
    this.templates = templates;
    this.size = size;
    expressions = new ExpressionView(templates, size);
    lines = new Lines(templates);
  }

  /** One of the procedures as a function. They are written from the last to the first. */
  public String function(List<List<Statement>> procedures, int index) {
    temporaries.clear();
    String body = block(procedures.get(index));
    List<Map<String, Integer>> variables = new ArrayList<>();
    temporaries.stream().forEach(temporary -> variables.add(Map.of("index", temporary)));
    return templates.render(
        "function",
        Map.of(
            "index",
            index,
            "body",
            body,
            "temporaries",
            variables,
            "part",
            index / FUNCTIONS_PER_PART,
            "opensPart",
            index == procedures.size() - 1 || (index + 1) % FUNCTIONS_PER_PART == 0,
            "closesPart",
            index % FUNCTIONS_PER_PART == 0));
  }

  @Override
  public void assign(Statement.Assign assign) {
    lines.addRemembered(Map.entry(assign.offset(), assign.value()), () -> store(assign));
  }

  private void store(Statement.Assign assign) {
    if (templates.has("increment")
        && assign.value() instanceof Expression.Binary change
        && (change.operator() == Operator.ADD || change.operator() == Operator.SUBTRACT)
        && change.left() instanceof Expression.Cell cell
        && cell.offset() == assign.offset()) {
      increment(assign.offset(), change.right(), change.operator() == Operator.SUBTRACT);
    } else {
      String value = expressions.lowBits(assign.value()).code();
      lines.add("assign", Map.of("cell", expressions.cellAt(assign.offset()), "value", value));
    }
  }

  private void increment(int offset, Expression amount, boolean down) {
    if (amount instanceof Expression.Constant constant && size.signed(-constant.value()) > 0) {
      increment(offset, new Expression.Constant(size.wrap(-constant.value())), !down);
    } else {
      String value = expressions.lowBits(amount).code();
      boolean one = amount instanceof Expression.Constant constant && constant.value() == 1;
      lines.add(
          "increment",
          Map.of("cell", expressions.cellAt(offset), "value", value, "down", down, "one", one));
    }
  }

  @Override
  public void let(Statement.Let let) {
    define(let.index(), let.value());
  }

  private void define(int index, Expression value) {
    temporaries.set(index);
    lines.add("let", Map.of("index", index, "value", expressions.exact(value).code()));
  }

  @Override
  public void move(Statement.Move move) {
    if (move.distance() != 0) {
      lines.addRemembered(
          move.distance(),
          () -> lines.add("move", ExpressionView.direction("distance", move.distance())));
    }
  }

  @Override
  public void read(Statement.Read read) {
    lines.add(read.peeks() ? "peek" : "read", Map.of("cell", expressions.cellAt(read.offset())));
  }

  @Override
  public void write(Statement.Write write) {
    lines.add("write", Map.of("value", expressions.lowBits(write.value()).code()));
  }

  @Override
  public void loop(Statement.Loop loop) {
    whileNotZero(new Expression.Cell(loop.offset()), loop.body());
  }

  private void whileNotZero(Expression place, List<Statement> body) {
    lines.add("loop", Map.of("cell", expressions.lowBits(place).code(), "body", block(body)));
  }

  @Override
  public void until(Lowered.Until loop) {
    // A loop that only keeps its cells in locals needs no section of its own.
    if (loop.exits().size() == 1
        && loop.exits().get(0).negated() instanceof Expression.Local local
        && loop.body().stream().noneMatch(Lowered.Leave.class::isInstance)) {
      whileNotZero(local, loop.body());
    } else {
      List<Statement> round = new ArrayList<>(loop.body());
      round.add(0, new Lowered.Leave(loop.exits(), loop.span()));
      lines.add("forever", Map.of("body", block(round)));
    }
  }

  @Override
  public void leave(Lowered.Leave leave) {
    for (Expression exit : leave.exits()) {
      lines.add("leave", Map.of("condition", expressions.condition(exit)));
    }
  }

  @Override
  public void keep(Lowered.Keep keep) {
    // Compilers warn of a variable that is assigned to itself.
    if (!keep.value().equals(new Expression.Local(keep.index()))) {
      define(ExpressionView.temporaryOf(keep.index()), keep.value());
    }
  }

  @Override
  public void sweep(Lowered.Sweep sweep) {
    if (templates.has("sweep")) {
      lines.add("sweep", SweepView.of(sweep, size));
    }
  }

  private String block(List<Statement> statements) {
    return lines.block(() -> visitAll(statements)) + closing;
  }

  @Override
  public void visitAll(List<Statement> block) {
    String outer = closing;
    for (Statement statement : block) {
      if (directives != null) {
        Span span = statement.span();
        lines.mark(span.isEmpty() ? outer : directives.mark(span.start()));
        closing = span.isEmpty() ? outer : directives.mark(span.end() - 1);
      }
      statement.accept(this);
    }
    closing = outer;
  }

  @Override
  public void branch(Statement.If branch) {
    boolean twoArms = !branch.otherwise().isEmpty();
    lines.add(
        "if",
        Map.of(
            "condition",
            expressions.condition(branch.condition()),
            "then",
            block(branch.then()),
            "hasOtherwise",
            twoArms,
            "otherwise",
            twoArms ? block(branch.otherwise()) : ""));
  }

  @Override
  public void call(Statement.Call call) {
    lines.add(
        "call", Map.of("index", call.procedure(), "part", call.procedure() / FUNCTIONS_PER_PART));
  }

  @Override
  public void hang(Statement.Hang hang) {
    lines.add("hang", Map.of());
  }

  @Override
  public void exhaust(Statement.Exhaust exhaust) {
    lines.add("exhaust", Map.of());
  }

  @Override
  public void print(Statement.Print print) {
    StringBuilder text = new StringBuilder();
    for (char character : print.bytes().toCharArray()) {
      // A question mark could begin a trigraph, and a dollar sign an interpolation.
      boolean plain = character >= ' ' && character <= '~' && "\"\\?$".indexOf(character) < 0;
      text.append(plain ? String.valueOf(character) : escape(character));
    }
    lines.add("print", Map.of("text", text.toString(), "length", print.bytes().length()));
  }

  private String escape(char character) {
    return templates.render(
        "escape",
        Map.of(
            "newline", character == '\n',
            "octal", Integer.toOctalString(01000 | character).substring(1),
            "hex", HexFormat.of().toHexDigits((byte) character)));
  }

  @Override
  public void scan(Statement.Scan scan) {
    Map<String, Object> values = ProgramView.describe(scan, size);
    values.put("offset", scan.offset());
    values.put("start", ExpressionView.direction("offset", scan.offset()));
    values.put("cell", expressions.cellAt(scan.offset()));
    lines.add("scan", values);
    // A template's scan stops on the first cell of a run.
    move(new Statement.Move((scan.run() - 1) * scan.stride(), scan.span()));
  }

  @Override
  public void mark(Statement.Mark mark) {
    lines.add("mark", Map.of("index", mark.index()));
  }

  @Override
  public void seek(Statement.Seek seek) {
    lines.add("seek", Map.of("index", seek.index()));
  }

  @Override
  public void check(Statement.Check check) {
    lines.add("check", Map.of("left", !check.right(), "right", check.right()));
  }
}
