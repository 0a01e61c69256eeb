package dev.bf.spi.internal;

import dev.bf.ir.CellSize;
import dev.bf.ir.Expression;
import dev.bf.ir.Operator;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.spi.Search;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Spells procedures with a target's sections. */
public final class FunctionView implements Statement.Visitor {
  /** So many functions fit a JVM class whatever they hold. */
  private static final int FUNCTIONS_PER_PART = 16;

  final ExpressionView expressions;
  final Lines lines;

  /** The temporary that holds each cell of the current loop, by offset. */
  final Map<Integer, Integer> locals = new HashMap<>();

  private final Templates templates;
  private final CellSize size;
  private final LoopView loops;
  private final BitSet temporaries = new BitSet();

  public FunctionView(Templates templates, CellSize size, Tuning tuning) {
    this.templates = templates;
    this.size = size;
    expressions = new ExpressionView(templates, size, locals);
    lines = new Lines(templates);
    loops = new LoopView(this, size, tuning);
  }

  /** One of the procedures as a function. They are written from the last to the first. */
  public String function(List<List<Statement>> procedures, int index) {
    temporaries.clear();
    String body = lines.block(() -> visitAll(procedures.get(index)));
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
    Integer local = locals.get(assign.offset());
    if (local != null) {
      define(local, assign.value());
    } else {
      lines.addRemembered(Map.entry(assign.offset(), assign.value()), () -> assignOnTape(assign));
    }
  }

  private void assignOnTape(Statement.Assign assign) {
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
      lines.add(
          "increment", Map.of("cell", expressions.cellAt(offset), "value", value, "down", down));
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
    Integer local = locals.get(read.offset());
    if (local != null) {
      store(read.offset());
    }
    lines.add("read", Map.of("cell", expressions.cellAt(read.offset())));
    if (local != null) {
      load(read.offset(), read.offset(), local);
    }
  }

  @Override
  public void write(Statement.Write write) {
    lines.add("write", Map.of("value", expressions.lowBits(write.value()).code()));
  }

  @Override
  public void loop(Statement.Loop loop) {
    loops.add(loop);
  }

  /** Copies a cell into a temporary, which from now on serves as the cell at an offset. */
  void load(int cell, int offset, int index) {
    define(index, new Expression.Cell(cell));
    locals.put(offset, index);
  }

  /** Moves a cell back to the tape. */
  void store(int offset) {
    Expression value = new Expression.Temporary(Objects.requireNonNull(locals.remove(offset)));
    assignOnTape(new Statement.Assign(offset, value, Span.NONE));
  }

  @Override
  public void branch(Statement.If branch) {
    choose(branch, () -> visitAll(branch.then()), () -> visitAll(branch.otherwise()));
  }

  /** An if, with other code for its arms. */
  void choose(Statement.If branch, Runnable then, Runnable otherwise) {
    lines.addIf(
        expressions.condition(branch.condition()),
        lines.block(then),
        branch.otherwise().isEmpty() ? null : lines.block(otherwise));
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
    search(Search.of(scan), scan.offset());
  }

  void search(Search search, int offset) {
    Map<String, Object> values = ProgramView.describe(search, size);
    values.put("offset", offset);
    values.put("start", ExpressionView.direction("offset", offset));
    values.put("cell", expressions.cellAt(offset));
    lines.add("scan", values);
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
