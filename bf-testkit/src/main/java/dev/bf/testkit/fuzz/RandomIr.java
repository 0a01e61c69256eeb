package dev.bf.testkit.fuzz;

import static dev.bf.ir.Operator.ADD;
import static dev.bf.ir.Operator.DIVIDE;
import static dev.bf.ir.Operator.EQUAL;
import static dev.bf.ir.Operator.LESS;
import static dev.bf.ir.Operator.MULTIPLY;
import static dev.bf.ir.Operator.NOT_EQUAL;
import static dev.bf.ir.Operator.REMAINDER;
import static dev.bf.ir.Operator.SUBTRACT;
import static dev.bf.ir.Span.NONE;

import dev.bf.ir.Expression;
import dev.bf.ir.Expression.Binary;
import dev.bf.ir.Expression.Cell;
import dev.bf.ir.Machine;
import dev.bf.ir.Operator;
import dev.bf.ir.Program;
import dev.bf.ir.Statement;
import dev.bf.ir.Statement.Assign;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Makes IR that no source leads to: any formula, more live values than registers, temporaries
 * across calls. It uses every optional statement, and need not end. A test puts blocks of it
 * between code that fills the tape and code that writes it out.
 */
public final class RandomIr {
  private static final int HELPER = 1;
  private static final List<Integer> STRIDES = List.of(1, 1, 2, 3, 4, 5, 7, 9, 16, 31, 45, 1100);

  /** Text that breaks the string literals of many languages. */
  private static final String AWKWARD = "??/\\u0022\"${x}%d\0" + "1";

  private final Random random;
  private final Machine machine;
  private final Shape shape;
  private final List<Statement> helper;
  private boolean inHelper = true;
  private int temporaries;

  /** A maker of statements for a machine. */
  public RandomIr(Random random, Machine machine, Shape shape) {
    this.random = random;
    this.machine = machine;
    this.shape = shape;
    helper = block(1);
    inHelper = false;
  }

  /** The program that sets each mark, and then runs these statements. */
  public Program program(List<Statement> statements) {
    List<Statement> main = new ArrayList<>();
    for (int mark = 0; mark < shape.marks; mark++) {
      main.add(new Statement.Mark(mark, NONE));
    }
    main.addAll(statements);
    return new Program(machine, List.of(main, helper));
  }

  /** Statements that write every byte of the cells up to a distance from the pointer. */
  public List<Statement> writeCells(int distance) {
    List<Statement> writes = new ArrayList<>();
    for (int offset = -distance; offset <= distance; offset++) {
      for (int shift = 0; shift < machine.cellSize().bits(); shift += Byte.SIZE) {
        Expression shifted = new Binary(DIVIDE, new Cell(offset), number(1L << shift));
        writes.add(new Statement.Write(shifted, NONE));
      }
    }
    return writes;
  }

  /** Statements with up to so many levels of loops and ifs. */
  public List<Statement> block(int depth) {
    return block(depth, Freedom.MOVES);
  }

  private List<Statement> block(int depth, Freedom freedom) {
    int outer = temporaries;
    List<Statement> block = new ArrayList<>();
    for (int count = random.nextInt(shape.length); count >= 0; count--) {
      int kind = random.nextInt(depth == 0 ? 10 : freedom == Freedom.MOVES ? 20 : 15);
      if (kind < 10) {
        addSimple(block, freedom);
      } else if (kind < 12) {
        Expression condition = random.nextInt(3) == 0 ? cell() : expression(2);
        List<Statement> then = block(depth - 1, freedom);
        List<Statement> otherwise = random.nextBoolean() ? block(depth - 1, freedom) : List.of();
        block.add(new Statement.If(condition, then, otherwise, NONE));
      } else if (kind < 15) {
        addLoop(block, depth, freedom);
      } else {
        block.add(moving(depth));
      }
    }
    endScope(outer, block, freedom);
    return block;
  }

  /** Uses and forgets the temporaries that a block has added to the outer ones. */
  private void endScope(int outer, List<Statement> block, Freedom freedom) {
    while (temporaries > outer) {
      Expression temporary = new Expression.Temporary(--temporaries);
      if (shape.tidy || random.nextBoolean()) {
        block.add(
            freedom == Freedom.COMPUTES
                ? change(offset(), ADD, temporary)
                : new Statement.Write(temporary, NONE));
      }
    }
  }

  private void addSimple(List<Statement> block, Freedom freedom) {
    switch (random.nextInt(freedom == Freedom.COMPUTES ? 3 : 0, 16)) {
      case 0 -> block.add(new Statement.Read(offset(), NONE));
      case 1 -> block.add(new Statement.Write(expression(3), NONE));
      case 2 -> block.add(print());
      case 3 -> {
        int first = offset();
        for (int count = random.nextInt(2 * shape.length); count >= 0; count--) {
          block.add(new Assign(first++, random.nextBoolean() ? number(0) : constant(), NONE));
        }
      }
      case 4 -> {
        for (int count = random.nextInt(2 * shape.length); count >= 0; count--) {
          block.add(let());
        }
      }
      default -> block.add(arithmetic());
    }
  }

  private Statement print() {
    StringBuilder text = new StringBuilder(AWKWARD);
    random.ints(random.nextInt(80), 0, 256).forEach(text::appendCodePoint);
    return new Statement.Print(random.nextBoolean() ? "\n\377" : text.toString(), NONE);
  }

  private Statement arithmetic() {
    return switch (random.nextInt(7)) {
      case 0 -> let();
      case 1 -> new Assign(offset(), constant(), NONE);
      case 2, 3 -> change(offset(), ADD, expression(random.nextInt(3)));
      default -> new Assign(offset(), expression(random.nextInt(shape.length)), NONE);
    };
  }

  private Statement let() {
    Expression value = expression(2);
    return new Statement.Let(temporaries++, value, NONE);
  }

  /** A loop on a cell that its body may use too, or on a small counter of its own. */
  private void addLoop(List<Statement> block, int depth, Freedom freedom) {
    boolean shared = random.nextBoolean();
    int counter = shared ? offset() : shape.spread + 2 * shape.length + depth;
    if (!shared) {
      block.add(new Assign(counter, new Binary(REMAINDER, variable(0), number(5)), NONE));
    }
    Freedom inside = Freedom.values()[random.nextInt(freedom.ordinal() + 1)];
    List<Statement> body = block(depth - 1, inside);
    Statement step =
        random.nextInt(3) == 0
            ? change(counter, DIVIDE, number(3))
            : change(counter, SUBTRACT, number(1));
    body.add(shared ? body.size() : random.nextInt(body.size() + 1), step);
    if (inside != Freedom.COMPUTES && random.nextInt(4) == 0) {
      body.addAll(List.of(new Statement.Move(1, NONE), new Statement.Write(leaf(), NONE)));
      body.add(new Statement.Move(-1, NONE));
    }
    block.add(new Statement.Loop(counter, body, NONE));
  }

  private Statement moving(int depth) {
    int stride = sign() * (1 + random.nextInt(3));
    return switch (random.nextInt(shape.marks == 0 ? 2 : 0, 12)) {
      case 0 -> new Statement.Seek(random.nextInt(shape.marks), NONE);
      case 1 -> new Statement.Mark(random.nextInt(shape.marks), NONE);
      case 2 -> inHelper ? print() : new Statement.Call(HELPER, NONE);
      case 3 -> new Statement.Move(stride, NONE);
      case 4, 5, 6 -> scan();
      case 7 -> new Statement.Loop(offset(), thenMove(block(depth - 1), stride), NONE);
      case 8, 9 -> guardedWalk(depth, stride);
      default -> new Statement.Loop(offset(), thenMove(straightLine(), stride), NONE);
    };
  }

  private Statement scan() {
    long until = random.nextInt(4) == 0 ? machine.cellSize().mask() : 0;
    long add = random.nextBoolean() ? 0 : value();
    return new Statement.Scan(offset(), sign() * pick(STRIDES), until, add, NONE);
  }

  /** Copies and sums of neighbours, as in a walk that shifts an array. */
  private List<Statement> straightLine() {
    int outer = temporaries;
    List<Statement> body = new ArrayList<>();
    for (int count = random.nextInt(5); count >= 0; count--) {
      body.add(
          switch (random.nextInt(4)) {
            case 0 -> arithmetic();
            case 1 -> change(near(), ADD, new Cell(near()));
            case 2 -> new Assign(near(), new Cell(near()), NONE);
            default -> new Assign(near(), constant(), NONE);
          });
    }
    endScope(outer, body, Freedom.COMPUTES);
    return body;
  }

  /** A loop around an if whose condition is like the optimiser's guards: a sum of comparisons. */
  private Statement guardedWalk(int depth, int stride) {
    Expression guard = number(random.nextInt(3) - 1);
    for (int count = random.nextInt(3); count >= 0; count--) {
      Operator relation = pick(List.of(EQUAL, NOT_EQUAL, LESS));
      Expression term = new Binary(relation, new Cell(near()), constant());
      guard = new Binary(random.nextBoolean() ? ADD : SUBTRACT, guard, term);
    }
    Statement choice = new Statement.If(guard, arm(depth, stride), arm(depth, stride), NONE);
    return new Statement.Loop(offset(), List.of(choice), NONE);
  }

  private List<Statement> arm(int depth, int stride) {
    return thenMove(random.nextInt(3) == 0 ? block(depth - 1) : straightLine(), stride);
  }

  private static List<Statement> thenMove(List<Statement> body, int distance) {
    body.add(new Statement.Move(distance, NONE));
    return body;
  }

  private static Statement change(int offset, Operator operator, Expression operand) {
    return new Assign(offset, new Binary(operator, new Cell(offset), operand), NONE);
  }

  private Expression expression(int depth) {
    if (depth == 0 || random.nextInt(5) == 0) {
      return leaf();
    }
    if (random.nextInt(6) == 0) {
      return new Expression.Select(
          variable(depth - 1), expression(depth - 1), expression(depth - 1));
    }
    Operator operator =
        pick(random.nextBoolean() ? List.of(ADD, SUBTRACT, MULTIPLY) : List.of(Operator.values()));
    Expression right = random.nextInt(3) == 0 ? constant() : expression(depth - 1);
    boolean divides = operator == DIVIDE || operator == REMAINDER;
    Expression left =
        right instanceof Expression.Constant ? variable(depth - 1) : expression(depth - 1);
    return new Binary(operator, left, divides ? nonZero(right) : right);
  }

  private Expression variable(int depth) {
    Expression expression = expression(depth);
    return shape.tidy && expression instanceof Expression.Constant ? cell() : expression;
  }

  private Expression nonZero(Expression value) {
    if (value instanceof Expression.Constant constant) {
      return constant.value() != 0 ? value : number(1);
    }
    return random.nextBoolean()
        ? new Expression.Select(value, value, number(3))
        : new Binary(ADD, value, new Binary(EQUAL, value, number(0)));
  }

  private Expression leaf() {
    int kind = random.nextInt(6);
    if (kind < 2 && temporaries > 0) {
      return new Expression.Temporary(random.nextInt(temporaries));
    }
    return kind == 2 ? constant() : cell();
  }

  /** A cell's value, often one at which arithmetic goes wrong. */
  public long value() {
    long value =
        switch (random.nextInt(6)) {
          case 0 -> random.nextInt(2);
          case 1 -> random.nextInt(-2, 4);
          case 2 -> random.nextLong();
          case 3 -> 1L << random.nextInt(machine.cellSize().bits());
          default -> random.nextInt(-15, 25);
        };
    return machine.cellSize().wrap(value);
  }

  private Expression constant() {
    return number(value());
  }

  private Expression number(long value) {
    return new Expression.Constant(machine.cellSize().wrap(value));
  }

  private Expression cell() {
    return new Cell(offset());
  }

  private int offset() {
    return random.nextInt(-shape.spread, shape.spread + 1);
  }

  private int near() {
    return random.nextInt(-3, 4);
  }

  private int sign() {
    return random.nextBoolean() ? 1 : -1;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /**
   * How large the code is.
   *
   * @param spread how far from the pointer most of its cells lie
   * @param length the most statements in a block, and levels in a formula
   * @param marks how many marks it uses, from index 0 on
   * @param tidy whether, as after optimising, each temporary is used and constants are folded
   */
  public record Shape(int spread, int length, int marks, boolean tidy) {}

  /** What a block may do. Each allows those before it. */
  private enum Freedom {
    COMPUTES,
    TALKS,
    MOVES
  }
}
