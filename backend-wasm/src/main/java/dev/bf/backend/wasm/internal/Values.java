package dev.bf.backend.wasm.internal;

import dev.bf.ir.CellSize;
import dev.bf.ir.Expression;
import dev.bf.ir.Operator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes the expressions of one function.
 *
 * <p>Sums and products keep their excess high bits until something needs the exact value. Each
 * visit returns whether the value that it left on the stack is exact. Temporaries always are.
 */
final class Values implements Expression.Visitor<Boolean> {
  private final Code code;
  private final Cells cells;
  private final CellSize size;
  private final Map<Integer, Integer> temporaries = new HashMap<>();

  /** For a function whose parameters are the pointer and then these temporaries. */
  Values(Code code, Cells cells, CellSize size, List<Integer> parameters) {
    this.code = code;
    this.cells = cells;
    this.size = size;
    for (int index : parameters) {
      temporaries.put(index, Pointer.LOCAL + 1 + temporaries.size());
    }
  }

  /** The local that holds a temporary. */
  int local(int temporary) {
    return temporaries.computeIfAbsent(temporary, index -> code.local(Type.I32));
  }

  /** Pushes a value whose low bits are right. */
  Code loose(Expression expression) {
    expression.accept(this);
    return code;
  }

  /** Pushes a value, wrapped to the cell's width. */
  Code exact(Expression expression) {
    boolean exact = expression.accept(this);
    return exact || size == CellSize.BITS_32 ? code : code.constant(size.mask()).op(Op.AND);
  }

  /** Pushes a cell's exact value. */
  Code cell(int offset) {
    return exact(new Expression.Cell(offset));
  }

  void assign(int offset, Expression value) {
    cells.beginStore(offset);
    if (cells.isHeld(offset)) {
      exact(value);
      cells.endStore(offset, true);
    } else {
      cells.endStore(offset, value.accept(this));
    }
  }

  @Override
  public Boolean constant(Expression.Constant constant) {
    code.constant(constant.value());
    return true;
  }

  @Override
  public Boolean cell(Expression.Cell cell) {
    return cells.push(cell.offset());
  }

  @Override
  public Boolean temporary(Expression.Temporary temporary) {
    code.get(local(temporary.index()));
    return true;
  }

  @Override
  public Boolean binary(Expression.Binary binary) {
    Operator operator = binary.operator();
    boolean wraps =
        operator == Operator.ADD || operator == Operator.SUBTRACT || operator == Operator.MULTIPLY;
    for (Expression operand : binary.operands()) {
      if (!wraps) {
        exact(operand);
      } else if (operand instanceof Expression.Constant constant) {
        code.constant(size.signed(constant.value()));
      } else {
        loose(operand);
      }
    }
    code.op(Op.of(operator));
    return !wraps;
  }

  @Override
  public Boolean select(Expression.Select select) {
    boolean thenExact = select.then().accept(this);
    boolean otherwiseExact = select.otherwise().accept(this);
    exact(select.condition()).op(Op.SELECT);
    return thenExact && otherwiseExact;
  }
}
