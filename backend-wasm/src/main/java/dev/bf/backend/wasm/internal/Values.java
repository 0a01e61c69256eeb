package dev.bf.backend.wasm.internal;

import dev.bf.ir.CellSize;
import dev.bf.ir.Expression;
import dev.bf.ir.Operator;
import dev.bf.lower.CellCopies;
import java.util.HashMap;
import java.util.Map;

/**
 * Writes the expressions of one function, and its loads and stores of cells.
 *
 * <p>Sums and products keep their excess high bits until something needs the exact value. Each
 * visit returns whether the value that it left on the stack is exact. Variables always are.
 */
final class Values implements Expression.Visitor<Boolean> {
  private static final int COPIES = 12;

  final CellCopies copies = new CellCopies(COPIES);

  private final WasmCode code;
  private final WasmMemory memory;
  private final CellSize size;
  private final Map<Integer, Integer> locals = new HashMap<>();

  Values(WasmCode code, WasmMemory memory) {
    this.code = code;
    this.memory = memory;
    size = memory.size();
  }

  /** The local that holds a variable, numbered as {@link Shape} does. */
  int variable(int number) {
    return locals.computeIfAbsent(number, unused -> code.local(WasmType.of(size)));
  }

  private int copy(int slot) {
    return variable(Shape.VARIABLES + slot);
  }

  /** Pushes a value, wrapped to the cell's width. */
  WasmCode exact(Expression expression) {
    boolean exact = expression.accept(this);
    return exact || size.bits() >= Integer.SIZE ? code : code.value(size.mask(), size).op(Op.AND);
  }

  /** Pushes a 32-bit number that is not zero if a condition holds, or else if it does not. */
  WasmCode test(Expression condition, boolean holds) {
    Expression negated = condition.negated();
    if (negated != null) {
      return test(negated, !holds);
    } else if (condition instanceof Expression.Outside outside) {
      memory.isBetween(code.get(Pointer.LOCAL), outside.first(), outside.last());
      return holds ? code.op(Op.EQZ) : code;
    } else if (condition instanceof Expression.Binary binary && binary.operator().isComparison()) {
      operate(binary);
    } else if (size == CellSize.BITS_64) {
      exact(condition).op(Op.I64_EQZ).op(Op.EQZ);
    } else {
      exact(condition);
    }
    return holds ? code : code.op(Op.EQZ);
  }

  /** Pops the pointer and a value, and stores that in a cell. */
  void store(int offset, boolean exact) {
    code.tee(copy(copies.claim(offset, exact))).access(Op.store(size), memory.displacement(offset));
  }

  @Override
  public Boolean constant(Expression.Constant constant) {
    code.value(constant.value(), size);
    return true;
  }

  @Override
  public Boolean cell(Expression.Cell cell) {
    int slot = copies.find(cell.offset());
    if (slot >= 0) {
      code.get(copy(slot));
      return copies.isWrapped(slot);
    }
    code.get(Pointer.LOCAL).access(Op.load(size), memory.displacement(cell.offset()));
    code.tee(copy(copies.claim(cell.offset(), true)));
    return true;
  }

  @Override
  public Boolean temporary(Expression.Temporary temporary) {
    code.get(variable(temporary.index()));
    return true;
  }

  @Override
  public Boolean local(Expression.Local local) {
    code.get(variable(Shape.FIRST_LOCAL + local.index()));
    return true;
  }

  @Override
  public Boolean binary(Expression.Binary binary) {
    boolean exact = operate(binary);
    if (binary.operator().isComparison()) {
      code.toValue(size);
    }
    return exact;
  }

  /** A comparison leaves 32 bits, whatever the cells have. */
  private boolean operate(Expression.Binary binary) {
    Operator operator = binary.operator();
    boolean wraps =
        operator == Operator.ADD || operator == Operator.SUBTRACT || operator == Operator.MULTIPLY;
    for (Expression operand : binary.operands()) {
      if (!wraps) {
        exact(operand);
      } else if (operand instanceof Expression.Constant constant) {
        code.value(size.signed(constant.value()), size);
      } else {
        operand.accept(this);
      }
    }
    code.op(Op.of(operator, size));
    return !wraps;
  }

  @Override
  public Boolean select(Expression.Select select) {
    boolean thenExact = select.then().accept(this);
    boolean otherwiseExact = select.otherwise().accept(this);
    test(select.condition(), true).op(Op.SELECT);
    return thenExact && otherwiseExact;
  }
}
