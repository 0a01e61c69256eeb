package dev.bf.ir;

import static com.google.common.base.Preconditions.checkState;

import java.util.BitSet;
import java.util.List;

/** Checks the rules that every pass keeps and every backend may rely on. */
public final class Verifier {
  /** Indices of temporaries are below this. */
  public static final int MAX_TEMPORARIES = 256;

  /** Indices of marks are below this. */
  public static final int MAX_MARKS = 64;

  /** Indices of locals are below this. */
  public static final int MAX_LOCALS = 64;

  /** How deep an expression may nest. */
  public static final int MAX_EXPRESSION_DEPTH = 40;

  /**
   * The largest offset, either way. The largest tape, with margins of a few such offsets, still
   * fits one Java array.
   */
  public static final int MAX_OFFSET = 3 << 25;

  /**
   * The longest move or stride: more than the longest source or the largest ring can give. In bytes
   * it still fits an int.
   */
  public static final int MAX_DISTANCE = 3 << 26;

  /** The longest run of zeros that a scan may seek. */
  public static final int MAX_RUN = 6;

  /** The most that the moves of one block add up to, so that an int can hold their sum. */
  private static final int MAX_TRAVEL = 1 << 30;

  /** The widest stride of a scan for a run, whose cells are all reached from one place. */
  private static final int MAX_RUN_STRIDE = 1 << 10;

  private final Program program;
  private final int procedure;

  /** How many locals are in scope. */
  private int locals;

  private Verifier(Program program, int procedure) {
    this.program = program;
    this.procedure = procedure;
  }

  /**
   * Checks a program.
   *
   * @throws IllegalStateException naming the first rule that it breaks
   */
  public static void verify(Program program) {
    checkState(!program.procedures().isEmpty(), "there is no procedure 0");
    for (int index = 0; index < program.procedures().size(); index++) {
      new Verifier(program, index).block(program.procedures().get(index), new BitSet(), 0, false);
    }
  }

  private void block(List<Statement> block, BitSet outer, int depth, boolean mayLeave) {
    checkState(depth <= Program.MAX_DEPTH, "blocks nest too deep");
    BitSet defined = (BitSet) outer.clone();
    long travel = 0;
    for (Statement statement : block) {
      Effects effects = statement.effects();
      within("move", effects.distance(), MAX_DISTANCE);
      travel = effects.pointer().isLost() ? 0 : travel + effects.distance();
      within("sum of moves", travel, MAX_TRAVEL);
      for (Expression expression : effects.reads()) {
        checkState(
            statement instanceof Statement.If
                || statement instanceof Lowered.Until
                || statement instanceof Lowered.Leave
                || !(expression instanceof Expression.Outside),
            "a test of the pointer is used as a value");
        expression(expression, defined, 1);
      }
      effects.forEachCell(offset -> within("offset", offset, MAX_OFFSET));
      checkState(
          mayLeave || !(statement instanceof Lowered.Leave), "a leave is not directly in an until");
      operands(statement);
      if (statement instanceof Statement.Let let) {
        defined.set(let.index());
      } else if (!statement.blocks().isEmpty()) {
        inner(statement, defined, depth + 1);
      }
    }
  }

  /** A temporary that an inner block sets anew has no one value after it, or on a later trip. */
  private void inner(Statement statement, BitSet defined, int depth) {
    if (statement.repeats()) {
      forget(statement, defined);
      for (Expression test : statement.effects().reads()) {
        expression(test, defined, 1);
      }
    }
    int outerLocals = locals;
    locals += statement instanceof Lowered.With scope ? scope.values().size() : 0;
    checkState(locals <= MAX_LOCALS, "there are too many locals");
    for (List<Statement> block : statement.blocks()) {
      block(block, defined, depth, statement instanceof Lowered.Until);
    }
    locals = outerLocals;
    forget(statement, defined);
  }

  private static void forget(Statement statement, BitSet defined) {
    if (statement instanceof Statement.Let let && let.index() >= 0) {
      defined.clear(let.index());
    }
    for (List<Statement> block : statement.blocks()) {
      for (int index = 0; index < block.size() && !defined.isEmpty(); index++) {
        forget(block.get(index), defined);
      }
    }
  }

  private void operands(Statement statement) {
    if (statement instanceof Statement.Let let) {
      index("temporary", let.index(), 0, MAX_TEMPORARIES);
    } else if (statement instanceof Statement.Call call) {
      index("called procedure", call.procedure(), procedure + 1, program.procedures().size());
      checkState(locals == 0, "a call lies within a with");
    } else if (statement instanceof Statement.Mark mark) {
      index("mark", mark.index(), 0, MAX_MARKS);
    } else if (statement instanceof Statement.Seek seek) {
      index("mark", seek.index(), 0, MAX_MARKS);
    } else if (statement instanceof Statement.Exhaust) {
      requireEdges();
    } else if (statement instanceof Statement.Read read && read.peeks()) {
      checkState(program.machine().io() == Encoding.UTF_8, "a machine of bytes peeks");
    } else if (statement instanceof Statement.Print print) {
      for (char character : print.bytes().toCharArray()) {
        index("printed byte", character, 0, 256);
      }
    } else if (statement instanceof Statement.Scan scan) {
      checkState(scan.stride() != 0, "a scan has no stride");
      within("stride", scan.stride(), scan.run() > 1 ? MAX_RUN_STRIDE : MAX_DISTANCE);
      within("run", scan.run(), MAX_RUN);
      wrapped(scan.until());
      wrapped(scan.add());
      checkState(
          scan.run() == 1 || (scan.run() > 1 && scan.until() == 0 && scan.add() == 0),
          "a scan seeks a run of something else than zeros");
    } else if (statement instanceof Lowered.With scope) {
      index("first local", scope.first(), locals, locals + 1);
    } else if (statement instanceof Lowered.Sweep sweep) {
      checkState(sweep.isIndependent(), "the iterations of a sweep are not independent");
    } else if (statement instanceof Lowered.Keep keep) {
      index("local", keep.index(), 0, locals);
    }
  }

  private void expression(Expression expression, BitSet defined, int depth) {
    checkState(depth <= MAX_EXPRESSION_DEPTH, "an expression nests too deep");
    if (expression instanceof Expression.Constant constant) {
      wrapped(constant.value());
    } else if (expression instanceof Expression.Temporary temporary) {
      int index = temporary.index();
      checkState(index >= 0 && defined.get(index), "t%s is used where it has no value", index);
    } else if (expression instanceof Expression.Outside outside) {
      checkState(depth == 1, "a test of the pointer is used as a value");
      requireEdges();
      checkState(outside.first() <= outside.last(), "a test of the pointer has no positions");
      within("position", outside.first(), MAX_DISTANCE);
      within("stretch of positions", (long) outside.last() - outside.first(), MAX_DISTANCE);
    } else if (expression instanceof Expression.Local local) {
      index("local", local.index(), 0, locals);
    } else if (expression instanceof Expression.Binary binary
        && binary.right() instanceof Expression.Constant divisor
        && (binary.operator() == Operator.DIVIDE || binary.operator() == Operator.REMAINDER)) {
      checkState(divisor.value() != 0, "a divisor is zero");
    }
    for (Expression operand : expression.operands()) {
      expression(operand, defined, depth + 1);
    }
  }

  private void requireEdges() {
    checkState(program.machine().tape() != TapeKind.ENDLESS, "an endless tape has no edges");
  }

  private void wrapped(long value) {
    checkState(program.machine().cellSize().wrap(value) == value, "%s does not fit a cell", value);
  }

  private static void within(String what, long cells, int most) {
    checkState(Math.abs(cells) <= most, "%s %s is out of range", what, cells);
  }

  private static void index(String what, int index, int from, int to) {
    checkState(index >= from && index < to, "%s %s is out of range", what, index);
  }
}
