package dev.bf.ir;

import dev.bf.ir.Expression.Binary;
import dev.bf.ir.Expression.Cell;
import dev.bf.ir.Expression.Constant;
import dev.bf.ir.Expression.Local;
import dev.bf.ir.Expression.Select;
import dev.bf.ir.Expression.Temporary;
import dev.bf.ir.Interpreter.Pauses;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Turns a procedure into the interpreter's {@link Code}. */
final class Flattener implements Statement.Visitor {
  private final CellSize cellSize;
  private final Pauses pauses;
  private final List<Statement> statements = new ArrayList<>();
  private final List<Code.Extent> loops = new ArrayList<>();
  private int[] code = new int[64 * Opcode.WIDTH];
  private int size;
  private int registers;
  private int marks;
  private int reach;

  /** The jumps out of the innermost until. */
  private List<Integer> exits = new ArrayList<>();

  private Flattener(CellSize cellSize, Pauses pauses) {
    this.cellSize = cellSize;
    this.pauses = pauses;
  }

  public static Code flatten(List<Statement> procedure, CellSize cellSize, Pauses pauses) {
    return new Flattener(cellSize, pauses).procedure(procedure);
  }

  private Code procedure(List<Statement> body) {
    for (Statement statement : body) {
      if (pauses == Pauses.TOP_LEVEL) {
        emit(Opcode.PAUSE, refer(statement), 0, 0);
      }
      visit(statement);
    }
    emit(Opcode.RETURN, 0, 0, 0);
    return new Code(Arrays.copyOf(code, size), statements, loops, registers, marks, reach);
  }

  @Override
  public void visitAll(List<Statement> block) {
    for (Statement statement : block) {
      visit(statement);
    }
  }

  private void visit(Statement statement) {
    if (pauses == Pauses.EVERYWHERE && !(statement instanceof Statement.Call)) {
      emit(Opcode.PAUSE, refer(statement), 0, 0);
    }
    int start = size;
    statement.accept(this);
    if (statement.repeats()
        || statement instanceof Statement.Scan
        || statement instanceof Statement.Hang) {
      loops.add(new Code.Extent(statement, start, size));
    }
  }

  @Override
  public void assign(Statement.Assign assign) {
    int offset = touch(assign.offset());
    if (isSmall(assign.value())) {
      emit(Opcode.SET, offset, small(assign.value()), 0);
    } else if (assign.value() instanceof Cell source) {
      emit(Opcode.COPY_PLUS, offset, touch(source.offset()), 0);
    } else if (!emitSum(offset, assign.value())) {
      emit(Opcode.STORE, offset, evaluate(assign.value(), 0), 0);
    }
  }

  /**
   * The commonest stores, of a cell plus a constant, a cell or a multiple, take one instruction.
   */
  private boolean emitSum(int offset, Expression value) {
    if (!(value instanceof Binary sum && sign(sum) != 0 && sum.left() instanceof Cell first)) {
      return false;
    }
    if (isSmall(sum.right())) {
      emit(Opcode.COPY_PLUS, offset, touch(first.offset()), sign(sum) * small(sum.right()));
    } else if (sum.right() instanceof Cell second && sign(sum) > 0) {
      emit(Opcode.ADD_CELLS, offset, touch(first.offset()), touch(second.offset()));
    } else if (first.offset() != offset) {
      return false;
    } else if (sum.right() instanceof Cell source) {
      emit(Opcode.ADD_MULTIPLE, offset, touch(source.offset()), -1);
    } else if (sum.right() instanceof Binary product
        && product.operator() == Operator.MULTIPLY
        && product.left() instanceof Cell source
        && isSmall(product.right())) {
      emit(Opcode.ADD_MULTIPLE, offset, touch(source.offset()), sign(sum) * small(product.right()));
    } else {
      return false;
    }
    return true;
  }

  /** Whether an expression is a number that fits an operand, with either sign. */
  private boolean isSmall(Expression expression) {
    return expression instanceof Constant constant
        && cellSize.signed(constant.value()) == small(constant)
        && small(constant) != Integer.MIN_VALUE;
  }

  private int small(Expression constant) {
    return (int) cellSize.signed(((Constant) constant).value());
  }

  /** 1 for a sum, -1 for a difference, otherwise 0. */
  private static int sign(Binary binary) {
    if (binary.operator() == Operator.ADD) {
      return 1;
    }
    return binary.operator() == Operator.SUBTRACT ? -1 : 0;
  }

  @Override
  public void let(Statement.Let let) {
    set(Code.temporary(let.index()), let.value());
  }

  private void set(int register, Expression expression) {
    int value = evaluate(expression, 0);
    if (expression instanceof Temporary
        || expression instanceof Local
        || expression instanceof Select) {
      emit(Opcode.COPY, use(register), value, 0);
    } else {
      code[size - Opcode.WIDTH + 1] = use(register);
    }
  }

  /** Emits code for a value, using scratch registers from a depth on; returns its register. */
  private int evaluate(Expression expression, int depth) {
    if (expression instanceof Temporary temporary) {
      return use(Code.temporary(temporary.index()));
    } else if (expression instanceof Local local) {
      return use(Code.local(local.index()));
    }
    int result = use(Code.scratch(depth));
    if (expression instanceof Constant constant) {
      emit(
          Opcode.CONSTANT,
          result,
          (int) constant.value(),
          (int) (constant.value() >> Integer.SIZE));
    } else if (expression instanceof Cell cell) {
      emit(Opcode.LOAD, result, touch(cell.offset()), 0);
    } else if (expression instanceof Expression.Outside outside) {
      emit(Opcode.OUTSIDE, result, outside.first(), outside.last());
    } else if (expression instanceof Binary binary) {
      operate(binary, result, depth);
    } else {
      Select select = (Select) expression;
      int otherwise = evaluate(select.otherwise(), depth);
      if (otherwise != result) {
        emit(Opcode.COPY, result, otherwise, 0);
      }
      int condition = evaluate(select.condition(), depth + 1);
      emit(Opcode.COPY_IF, result, condition, evaluate(select.then(), depth + 2));
    }
    return result;
  }

  private void operate(Binary binary, int result, int depth) {
    Operator operator = binary.operator();
    int left = evaluate(binary.left(), depth);
    if (sign(binary) != 0 && isSmall(binary.right())) {
      emit(Opcode.ADD_CONSTANT, result, left, sign(binary) * small(binary.right()));
    } else if (operator == Operator.MULTIPLY && isSmall(binary.right())) {
      emit(Opcode.SCALE, result, left, small(binary.right()));
    } else if (operator == Operator.ADD && binary.right() instanceof Cell cell) {
      emit(Opcode.ADD_CELL, result, left, touch(cell.offset()));
    } else {
      int opcode =
          switch (operator) {
            case ADD -> Opcode.ADD;
            case SUBTRACT -> Opcode.SUBTRACT;
            default -> Opcode.OPERATE + operator.ordinal();
          };
      emit(opcode, result, left, evaluate(binary.right(), depth + 1));
    }
  }

  @Override
  public void move(Statement.Move move) {
    emit(Opcode.MOVE, move.distance(), 0, 0);
  }

  @Override
  public void read(Statement.Read read) {
    emit(Opcode.READ, touch(read.offset()), read.peeks() ? 1 : 0, 0);
  }

  @Override
  public void write(Statement.Write write) {
    emit(Opcode.WRITE, evaluate(write.value(), 0), 0, 0);
  }

  @Override
  public void loop(Statement.Loop loop) {
    int entry = emit(Opcode.LOOP, touch(loop.offset()), size + Opcode.WIDTH, 0);
    visitAll(loop.body());
    if (pauses == Pauses.EVERYWHERE) {
      emit(Opcode.PAUSE, refer(loop), 1, 0);
    }
    emit(Opcode.LOOP, loop.offset(), entry + Opcode.WIDTH, size + Opcode.WIDTH);
    code[entry + 3] = size;
  }

  @Override
  public void branch(Statement.If branch) {
    int jump =
        branch.condition() instanceof Cell cell
            ? emit(Opcode.UNLESS_CELL, touch(cell.offset()), 0, 0)
            : emit(Opcode.UNLESS, evaluate(branch.condition(), 0), 0, 0);
    visitAll(branch.then());
    if (!branch.otherwise().isEmpty()) {
      int test = jump;
      jump = emit(Opcode.JUMP, 0, 0, 0);
      code[test + 2] = size;
      visitAll(branch.otherwise());
    }
    code[jump + 2] = size;
  }

  @Override
  public void call(Statement.Call call) {
    emit(Opcode.CALL, call.procedure(), 0, 0);
  }

  @Override
  public void hang(Statement.Hang hang) {
    emit(Opcode.HANG, refer(hang), 0, 0);
  }

  @Override
  public void exhaust(Statement.Exhaust exhaust) {
    emit(Opcode.EXHAUST, 0, 0, 0);
  }

  @Override
  public void print(Statement.Print print) {
    emit(Opcode.PRINT, refer(print), 0, 0);
  }

  @Override
  public void scan(Statement.Scan scan) {
    touch(scan.offset());
    emit(Opcode.SCAN, refer(scan), 0, 0);
  }

  @Override
  public void mark(Statement.Mark mark) {
    marks = Math.max(marks, mark.index() + 1);
    emit(Opcode.MARK, mark.index(), 0, 0);
  }

  @Override
  public void seek(Statement.Seek seek) {
    marks = Math.max(marks, seek.index() + 1);
    emit(Opcode.SEEK, seek.index(), 0, 0);
  }

  @Override
  public void probe(Statement.Probe probe) {
    emit(Opcode.PROBE, refer(probe), 0, 0);
  }

  /** The interpreter checks every move, so it needs no other checks. */
  @Override
  public void check(Statement.Check check) {}

  @Override
  public void keep(Lowered.Keep keep) {
    set(Code.local(keep.index()), keep.value());
  }

  @Override
  public void until(Lowered.Until loop) {
    List<Integer> outer = exits;
    exits = new ArrayList<>();
    int head = size;
    leave(new Lowered.Leave(loop.exits(), loop.span()));
    visitAll(loop.body());
    emit(Opcode.JUMP, 0, head, 0);
    for (int exit : exits) {
      code[exit + 2] = size;
    }
    exits = outer;
  }

  @Override
  public void leave(Lowered.Leave leave) {
    for (Expression exit : leave.exits()) {
      exits.add(emit(Opcode.WHEN, evaluate(exit, 0), 0, 0));
    }
    emit(Opcode.STEP, 0, 0, 0);
  }

  @Override
  public void sweep(Lowered.Sweep sweep) {
    loop(new Statement.Loop(sweep.offset(), sweep.body(), sweep.span()));
  }

  private int touch(int offset) {
    reach = Math.max(reach, Math.abs(offset));
    return offset;
  }

  private int use(int register) {
    registers = Math.max(registers, register + 1);
    return register;
  }

  private int refer(Statement statement) {
    statements.add(statement);
    return statements.size() - 1;
  }

  /** Returns the instruction's address. */
  private int emit(int opcode, int a, int b, int c) {
    if (size == code.length) {
      code = Arrays.copyOf(code, Math.multiplyExact(size, 2));
    }
    code[size] = opcode;
    code[size + 1] = a;
    code[size + 2] = b;
    code[size + 3] = c;
    size += Opcode.WIDTH;
    return size - Opcode.WIDTH;
  }
}
