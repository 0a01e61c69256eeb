package dev.bf.ir;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the IR's text form. */
final class IrParser {
  private final IrTokens tokens;

  public IrParser(Source source) {
    tokens = new IrTokens(source);
  }

  public Program program() {
    Machine machine = tokens.accept("machine") ? machine() : Machine.DEFAULT;
    List<List<Statement>> procedures = new ArrayList<>();
    do {
      tokens.expect("procedure");
      tokens.expect(Integer.toString(procedures.size()));
      procedures.add(block(0));
    } while (!tokens.peek().isEmpty());
    return new Program(machine, procedures);
  }

  private Machine machine() {
    try {
      Machine machine =
          new Machine(
              CellSize.ofBits(tokens.number()), Eof.ofLabel(tokens.take()), tokens.number());
      for (TapeKind kind : TapeKind.values()) {
        machine =
            tokens.accept(kind.label()) ? machine.withTape(kind, machine.tapeSize()) : machine;
      }
      return tokens.accept(Encoding.UTF_8.label()) ? machine.withIo(Encoding.UTF_8) : machine;
    } catch (IllegalArgumentException e) {
      throw tokens.error(String.valueOf(e.getMessage()));
    }
  }

  private List<Statement> block(int depth) {
    checkDepth(depth);
    tokens.expect("{");
    List<Statement> block = new ArrayList<>();
    while (!tokens.accept("}")) {
      block.add(statement(depth));
    }
    return block;
  }

  private Statement statement(int depth) {
    Span none = Span.NONE;
    if (tokens.peek().equals("[")) {
      return new Statement.Assign(offset(), assignedValue(), none);
    }
    return switch (tokens.take()) {
      case "t" -> new Statement.Let(tokens.number(), assignedValue(), none);
      case "move" -> new Statement.Move(tokens.number(), none);
      case "read" -> new Statement.Read(offset(), none);
      case "peek" -> new Statement.Read(offset(), true, none);
      case "exhaust" -> new Statement.Exhaust(none);
      case "write" -> new Statement.Write(expression(0), none);
      case "while" -> new Statement.Loop(offset(), block(depth + 1), none);
      case "if" ->
          new Statement.If(
              expression(0),
              block(depth + 1),
              tokens.accept("else") ? block(depth + 1) : List.of(),
              none);
      case "call" -> new Statement.Call(tokens.number(), none);
      case "hang" -> new Statement.Hang(none);
      case "print" -> new Statement.Print(string(), none);
      case "scan" -> scan();
      case "mark" -> new Statement.Mark(tokens.number(), none);
      case "seek" -> new Statement.Seek(tokens.number(), none);
      case "probe" -> new Statement.Probe(none);
      case "check" -> new Statement.Check(side(), none);
      case "with" -> with(depth);
      case "v" -> new Lowered.Keep(tokens.number(), assignedValue(), none);
      case "repeat" -> {
        tokens.expect("until");
        yield new Lowered.Until(list(), tokens.accept("resumable"), block(depth + 1), none);
      }
      case "sweep" -> new Lowered.Sweep(offset(), block(depth + 1), none);
      case "leave" -> {
        tokens.expect("if");
        yield new Lowered.Leave(list(), none);
      }
      default -> throw tokens.error("expected a statement before this");
    };
  }

  private Statement scan() {
    int offset = offset();
    tokens.expect("by");
    return new Statement.Scan(
        offset,
        tokens.number(),
        clause("until"),
        clause("add"),
        tokens.accept("run") ? tokens.number() : 1,
        Span.NONE);
  }

  private long clause(String keyword) {
    return tokens.accept(keyword) ? tokens.value() : 0;
  }

  private boolean side() {
    boolean right = tokens.accept("right");
    if (!right) {
      tokens.expect("left");
    }
    return right;
  }

  private Statement with(int depth) {
    tokens.expect("v");
    int first = tokens.number();
    List<Expression> values = new ArrayList<>(List.of(assignedValue()));
    while (tokens.accept(",")) {
      tokens.expect("v");
      tokens.expect(Integer.toString(first + values.size()));
      values.add(assignedValue());
    }
    return new Lowered.With(first, values, block(depth + 1), Span.NONE);
  }

  private List<Expression> list() {
    List<Expression> list = new ArrayList<>();
    do {
      list.add(expression(0));
    } while (tokens.accept(","));
    return list;
  }

  private int offset() {
    tokens.expect("[");
    int offset = tokens.number();
    tokens.expect("]");
    return offset;
  }

  private String string() {
    String quoted = tokens.peek();
    if (quoted.length() < 2 || !quoted.startsWith("\"")) {
      throw tokens.error("expected a string");
    }
    StringBuilder bytes = new StringBuilder();
    int index = 1;
    while (index < quoted.length() - 1) {
      char character = quoted.charAt(index++);
      if (character != '\\') {
        bytes.append(character);
      } else if (HexFormat.isHexDigit(quoted.charAt(index))
          && HexFormat.isHexDigit(quoted.charAt(index + 1))) {
        bytes.append((char) HexFormat.fromHexDigits(quoted, index, index + 2));
        index += 2;
      } else {
        throw tokens.error("expected two hex digits after the backslash");
      }
    }
    tokens.take();
    return bytes.toString();
  }

  private Expression assignedValue() {
    tokens.expect("=");
    return expression(0);
  }

  private Expression expression(int depth) {
    Expression first = binary(1, depth);
    if (!tokens.accept("?")) {
      return first;
    }
    Expression then = binary(1, depth);
    tokens.expect(":");
    return new Expression.Select(first, then, binary(1, depth));
  }

  private Expression binary(int least, int depth) {
    Expression left = primary(depth);
    Operator operator = nextOperator();
    while (operator != null && IrPrinter.precedence(operator) >= least) {
      tokens.take();
      Expression right = binary(IrPrinter.precedence(operator) + 1, depth);
      left = new Expression.Binary(operator, left, right);
      operator = nextOperator();
    }
    return left;
  }

  private @Nullable Operator nextOperator() {
    for (Operator operator : Operator.values()) {
      if (operator.symbol().equals(tokens.peek())) {
        return operator;
      }
    }
    return null;
  }

  private Expression primary(int depth) {
    checkDepth(depth);
    if (tokens.accept("(")) {
      Expression inner = expression(depth + 1);
      tokens.expect(")");
      return inner;
    }
    if (tokens.accept("outside")) {
      int first = tokens.number();
      tokens.expect("to");
      return new Expression.Outside(first, tokens.number());
    }
    if (tokens.accept("v")) {
      return new Expression.Local(tokens.number());
    }
    if (tokens.accept("t")) {
      return new Expression.Temporary(tokens.number());
    }
    return tokens.peek().equals("[")
        ? new Expression.Cell(offset())
        : new Expression.Constant(tokens.value());
  }

  private void checkDepth(int depth) {
    if (depth > Program.MAX_DEPTH) {
      throw tokens.error("this nests deeper than " + Program.MAX_DEPTH);
    }
  }
}
