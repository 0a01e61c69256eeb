package dev.bf.ir.parse;

import static dev.bf.ir.Encoding.REPLACEMENT;

import dev.bf.ir.CellSize;
import dev.bf.ir.Encoding;
import dev.bf.ir.Expression;
import dev.bf.ir.Operator;
import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import java.util.ArrayList;
import java.util.List;

/**
 * Spells the reads and writes of code points with those of bytes. Bad input is replaced as the
 * Unicode standard advises: one U+FFFD for each longest start of a sequence, or else for one byte.
 * The first statement that a command runs keeps its span, and the others have none.
 */
final class Utf8 {

  private static final int CONTINUATION = 0x80;

  /** How many values a continuation byte has. */
  private static final int DIGIT = 64;

  /** For each count of continuation bytes, the bits that mark the first byte. */
  private static final int[] MARKS = {0, 0xC0, 0xE0, 0xF0};

  /** A program with more commands than this calls the code for all but ASCII, to stay small. */
  private static final int MAX_COPIES = 2000;

  private static final Expression CELL = new Expression.Cell(0);
  private static final Span NONE = Span.NONE;

  private final CellSize size;
  private List<Statement> writeOther;
  private List<Statement> readOther;

  private Utf8(CellSize size) {
    this.size = size;
    writeOther = encode(1);
    readOther = decode();
  }

  /** Rewrites a program whose reads and writes are all of the cell at the pointer. */
  public static Program spell(Program program) {
    if (program.machine().io() == Encoding.BYTES) {
      return program;
    }
    Utf8 utf8 = new Utf8(program.machine().cellSize());
    long[] copies = {0};
    program.forEachStatement(statement -> copies[0] += statement.effects().interacts() ? 1 : 0);
    List<List<Statement>> routines = List.of();
    if (copies[0] > MAX_COPIES) {
      routines = List.of(utf8.writeOther, utf8.readOther);
      utf8.writeOther = List.of(new Statement.Call(program.procedures().size(), NONE));
      utf8.readOther = List.of(new Statement.Call(program.procedures().size() + 1, NONE));
    }
    List<List<Statement>> bodies = new ArrayList<>(program.mapProcedures(utf8::block).procedures());
    bodies.addAll(routines);
    return program.withProcedures(bodies);
  }

  private List<Statement> block(List<Statement> block) {
    List<Statement> out = new ArrayList<>(block.size());
    for (Statement statement : block) {
      if (statement instanceof Statement.Write) {
        List<Statement> ascii = List.of(write(CELL));
        out.add(new Statement.If(below(CELL, 0x80), ascii, writeOther, statement.span()));
      } else if (statement instanceof Statement.Read) {
        // The end of input looks like ASCII, and is left to a plain read.
        Statement restore = new Statement.Assign(0, new Expression.Temporary(0), NONE);
        out.add(new Statement.Let(0, CELL, statement.span()));
        out.add(new Statement.Read(0, true, NONE));
        List<Statement> ascii = List.of(restore, new Statement.Read(0, NONE));
        out.addAll(choice(below(CELL, 0x80), ascii, readOther));
      } else {
        out.add(statement.mapBlocks(this::block));
      }
    }
    return out;
  }

  /** Writes a value that needs at least so many continuation bytes. */
  private List<Statement> encode(int more) {
    List<Statement> replacement =
        List.of(write(number(0xEF)), write(number(0xBF)), write(number(0xBD)));
    if (more == MARKS.length) {
      return replacement;
    }
    List<Statement> bytes = new ArrayList<>();
    for (int place = more; place >= 0; place--) {
      Expression rest = place == 0 ? CELL : apply(Operator.DIVIDE, CELL, 1 << (6 * place));
      Expression digit = place == more ? rest : apply(Operator.REMAINDER, rest, DIGIT);
      bytes.add(write(apply(Operator.ADD, digit, place == more ? MARKS[more] : CONTINUATION)));
    }
    List<Statement> valid =
        more == 2 ? choice(between(CELL, 0xD800, 0xDFFF), replacement, bytes) : bytes;
    int end = new int[] {0x80, 0x800, 0x10000, 0x110000}[more];
    return size.wrap(end) != end ? valid : choice(below(CELL, end), valid, encode(more + 1));
  }

  /** Reads a sequence whose first byte is not ASCII. Temporary n holds its nth byte. */
  private List<Statement> decode() {
    List<Statement> rest = store(number(REPLACEMENT));
    rest = choice(between(byteAt(1), 0xF0, 0xF4), continuation(2, 4), rest);
    rest = choice(between(byteAt(1), 0xE0, 0xEF), continuation(2, 3), rest);
    rest = choice(between(byteAt(1), 0xC2, 0xDF), continuation(2, 2), rest);
    return take(1, rest);
  }

  /** Reads the bytes of a sequence from the nth on, for as long as they belong to it. */
  private List<Statement> continuation(int nth, int length) {
    if (nth > length) {
      return store(codePoint(length));
    }
    Expression belongs = between(CELL, CONTINUATION, 0xBF);
    if (nth == 2 && length > 2) {
      // These ranges rule out overlong forms, surrogates, and values past U+10FFFF.
      belongs =
          length == 3
              ? after(
                  0xE0, between(CELL, 0xA0, 0xBF), after(0xED, between(CELL, 0x80, 0x9F), belongs))
              : after(
                  0xF0, between(CELL, 0x90, 0xBF), after(0xF4, between(CELL, 0x80, 0x8F), belongs));
    }
    List<Statement> rest = take(nth, continuation(nth + 1, length));
    return List.of(
        new Statement.Read(0, true, NONE),
        new Statement.If(belongs, rest, store(number(REPLACEMENT)), NONE));
  }

  private Expression after(int firstByte, Expression then, Expression otherwise) {
    return new Expression.Select(apply(Operator.EQUAL, byteAt(1), firstByte), then, otherwise);
  }

  private Expression codePoint(int length) {
    Expression value = apply(Operator.SUBTRACT, byteAt(1), MARKS[length - 1]);
    for (int nth = 2; nth <= length; nth++) {
      Expression digit = apply(Operator.SUBTRACT, byteAt(nth), CONTINUATION);
      value = new Expression.Binary(Operator.ADD, apply(Operator.MULTIPLY, value, DIGIT), digit);
    }
    Expression tooLarge = number(REPLACEMENT);
    if (size == CellSize.BITS_8) {
      return length > 2 ? tooLarge : new Expression.Select(below(byteAt(1), 0xC4), value, tooLarge);
    }
    return size == CellSize.BITS_16 && length > 3 ? tooLarge : value;
  }

  private static List<Statement> take(int nth, List<Statement> then) {
    List<Statement> code = new ArrayList<>();
    code.add(new Statement.Read(0, NONE));
    code.add(new Statement.Let(nth, CELL, NONE));
    code.addAll(then);
    return code;
  }

  private static Expression byteAt(int nth) {
    return new Expression.Temporary(nth);
  }

  private static List<Statement> choice(
      Expression condition, List<Statement> then, List<Statement> otherwise) {
    return List.of(new Statement.If(condition, then, otherwise, NONE));
  }

  private static List<Statement> store(Expression value) {
    return List.of(new Statement.Assign(0, value, NONE));
  }

  private static Statement write(Expression value) {
    return new Statement.Write(value, NONE);
  }

  private Expression between(Expression value, int first, int last) {
    return below(apply(Operator.SUBTRACT, value, first), last - first + 1);
  }

  private Expression below(Expression value, int end) {
    return apply(Operator.LESS, value, end);
  }

  private Expression apply(Operator operator, Expression left, int right) {
    return new Expression.Binary(operator, left, number(right));
  }

  private Expression number(int value) {
    return new Expression.Constant(size.wrap(value));
  }
}
