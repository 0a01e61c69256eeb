package dev.bf.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Writes the IR's text form. */
final class IrPrinter implements Statement.Visitor, Expression.Visitor<String> {
  private final Consumer<String> lines;
  private int depth;

  private IrPrinter(Consumer<String> lines) {
    this.lines = lines;
  }

  static void print(Program program, Function<LoopNote, String> place, Consumer<String> lines) {
    IrPrinter printer = new IrPrinter(lines);
    Machine machine = program.machine();
    printer.line(
        "machine "
            + machine.cellSize().bits()
            + " "
            + machine.eof().label()
            + " "
            + machine.tapeSize()
            + (machine.tape() == TapeKind.ENDLESS ? "" : " " + machine.tape().label())
            + (machine.io() == Encoding.BYTES ? "" : " " + machine.io().label()));
    for (LoopNote note : program.loops()) {
      printer.line("; loop at " + place.apply(note) + ": " + note.kind().label());
    }
    for (int index = 0; index < program.procedures().size(); index++) {
      printer.block("procedure " + index, program.procedures().get(index));
      printer.line("}");
    }
  }

  @Override
  public void assign(Statement.Assign assign) {
    line(at(assign.offset()) + " = " + assign.value().accept(this));
  }

  @Override
  public void let(Statement.Let let) {
    line("t" + let.index() + " = " + let.value().accept(this));
  }

  @Override
  public void move(Statement.Move move) {
    line("move " + move.distance());
  }

  @Override
  public void read(Statement.Read read) {
    line((read.peeks() ? "peek " : "read ") + at(read.offset()));
  }

  @Override
  public void write(Statement.Write write) {
    line("write " + write.value().accept(this));
  }

  @Override
  public void loop(Statement.Loop loop) {
    block("while " + at(loop.offset()), loop.body());
    line("}");
  }

  @Override
  public void branch(Statement.If branch) {
    block("if " + branch.condition().accept(this), branch.then());
    if (!branch.otherwise().isEmpty()) {
      block("} else", branch.otherwise());
    }
    line("}");
  }

  @Override
  public void call(Statement.Call call) {
    line("call " + call.procedure());
  }

  @Override
  public void hang(Statement.Hang hang) {
    line("hang");
  }

  @Override
  public void exhaust(Statement.Exhaust exhaust) {
    line("exhaust");
  }

  @Override
  public String outside(Expression.Outside outside) {
    return "outside " + outside.first() + " to " + outside.last();
  }

  @Override
  public void print(Statement.Print print) {
    StringBuilder quoted = new StringBuilder("print \"");
    for (char character : print.bytes().toCharArray()) {
      if (character >= ' ' && character <= '~' && character != '"' && character != '\\') {
        quoted.append(character);
      } else {
        quoted.append(character < 16 ? "\\0" : "\\").append(Integer.toHexString(character));
      }
    }
    line(quoted + "\"");
  }

  @Override
  public void scan(Statement.Scan scan) {
    line(
        ("scan " + at(scan.offset()) + " by " + scan.stride())
            + (scan.until() == 0 ? "" : " until " + Long.toUnsignedString(scan.until()))
            + (scan.add() == 0 ? "" : " add " + Long.toUnsignedString(scan.add()))
            + (scan.run() == 1 ? "" : " run " + scan.run()));
  }

  @Override
  public void mark(Statement.Mark mark) {
    line("mark " + mark.index());
  }

  @Override
  public void seek(Statement.Seek seek) {
    line("seek " + seek.index());
  }

  @Override
  public void probe(Statement.Probe probe) {
    line("probe");
  }

  @Override
  public void check(Statement.Check check) {
    line(check.right() ? "check right" : "check left");
  }

  @Override
  public void with(Lowered.With scope) {
    List<String> locals = new ArrayList<>();
    for (int index = 0; index < scope.values().size(); index++) {
      locals.add("v" + (scope.first() + index) + " = " + scope.values().get(index).accept(this));
    }
    block("with " + String.join(", ", locals), scope.body());
    line("}");
  }

  @Override
  public void keep(Lowered.Keep keep) {
    line("v" + keep.index() + " = " + keep.value().accept(this));
  }

  @Override
  public void until(Lowered.Until loop) {
    block(
        "repeat until " + list(loop.exits()) + (loop.resumable() ? " resumable" : ""), loop.body());
    line("}");
  }

  @Override
  public void leave(Lowered.Leave leave) {
    line("leave if " + list(leave.exits()));
  }

  @Override
  public void sweep(Lowered.Sweep sweep) {
    block("sweep " + at(sweep.offset()), sweep.body());
    line("}");
  }

  private String list(List<Expression> expressions) {
    List<String> list = new ArrayList<>();
    for (Expression expression : expressions) {
      list.add(expression.accept(this));
    }
    return String.join(", ", list);
  }

  @Override
  public String local(Expression.Local local) {
    return "v" + local.index();
  }

  @Override
  public String constant(Expression.Constant constant) {
    return Long.toUnsignedString(constant.value());
  }

  @Override
  public String cell(Expression.Cell cell) {
    return at(cell.offset());
  }

  @Override
  public String temporary(Expression.Temporary temporary) {
    return "t" + temporary.index();
  }

  @Override
  public String binary(Expression.Binary binary) {
    int precedence = precedence(binary.operator());
    return operand(binary.left(), binary.operator().isComparison() ? precedence + 1 : precedence)
        + (" " + binary.operator().symbol() + " ")
        + operand(binary.right(), precedence + 1);
  }

  @Override
  public String select(Expression.Select select) {
    return operand(select.condition(), 1)
        + (" ? " + operand(select.then(), 1))
        + (" : " + operand(select.otherwise(), 1));
  }

  /** How tightly an operator binds, from 1 for comparisons. A select binds less than any. */
  static int precedence(Operator operator) {
    return switch (operator) {
      case EQUAL, NOT_EQUAL, LESS -> 1;
      case ADD, SUBTRACT -> 2;
      case MULTIPLY, DIVIDE, REMAINDER -> 3;
    };
  }

  private String operand(Expression operand, int least) {
    boolean loose =
        operand instanceof Expression.Select
            || (operand instanceof Expression.Binary binary
                && precedence(binary.operator()) < least);
    return loose ? "(" + operand.accept(this) + ")" : operand.accept(this);
  }

  private static String at(int offset) {
    return "[" + offset + "]";
  }

  private void block(String head, List<Statement> body) {
    line(head + " {");
    depth++;
    visitAll(body);
    depth--;
  }

  private void line(String line) {
    lines.accept("  ".repeat(depth) + line + "\n");
  }
}
