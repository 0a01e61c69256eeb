package dev.bf.backend.elf.internal.flow;

import dev.bf.backend.elf.internal.code.Condition;
import dev.bf.backend.elf.internal.code.Operand;
import dev.bf.backend.elf.internal.code.Register;
import dev.bf.backend.elf.internal.code.Width;
import dev.bf.ir.CellSize;
import dev.bf.ir.Expression;
import dev.bf.ir.Operator;
import dev.bf.lower.Sum;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of choosing instructions for expressions that is the same on every processor. */
public abstract class LeafSelector implements Expression.Visitor<LiveValue> {
  protected final CellCache cells;
  protected final Allocator allocator;
  protected final Demand demand;
  protected final CellSize size;
  protected final Width width;
  protected final Width word;
  private final Context context;

  protected LeafSelector(Context context) {
    this.context = context;
    cells = context.cells;
    allocator = context.allocator;
    demand = context.demand;
    size = context.machine.cellSize();
    width = context.width;
    word = width.inRegister();
  }

  public LiveValue evaluate(Expression expression) {
    return expression.accept(this);
  }

  @Override
  public LiveValue constant(Expression.Constant constant) {
    Register register = allocator.allocate();
    context.asm.constant(register, size.wrap(constant.value()));
    return allocator.valueIn(register);
  }

  @Override
  public LiveValue cell(Expression.Cell cell) {
    demand.read(cell.offset());
    Register holder = cells.holder(cell.offset());
    if (holder == null) {
      holder = allocator.allocate();
      cells.fetch(cell.offset(), holder);
    }
    return allocator.valueIn(holder);
  }

  @Override
  public LiveValue temporary(Expression.Temporary temporary) {
    return context.temporaries.use(temporary.index());
  }

  @Override
  public LiveValue local(Expression.Local local) {
    demand.readLocal(local.index());
    Operand home = allocator.home(local.index());
    if (home instanceof Register pin) {
      return allocator.valueIn(pin);
    }
    Register copy = allocator.allocate();
    context.asm.load(word, copy, home);
    return allocator.valueIn(copy);
  }

  /** The term to add the others to: best one that is already where the result should be. */
  protected int bestStart(List<Sum.Term> terms) {
    int best = 0;
    int bestScore = -1;
    for (int i = 0; i < terms.size(); i++) {
      Sum.Term term = terms.get(i);
      int score = term.factor() > 0 ? 2 : 0;
      if (term.factor() == 1) {
        score += demand.isAssigned(registerOf(term.expression())) ? 4 : 1;
        score -= Sum.isComparison(term.expression()) ? 2 : 0;
      }
      if (score > bestScore) {
        best = i;
        bestScore = score;
      }
    }
    return best;
  }

  private @Nullable Register registerOf(Expression expression) {
    if (expression instanceof Expression.Temporary temporary) {
      return context.temporaries.peek(temporary.index()).register;
    } else if (expression instanceof Expression.Local local) {
      return allocator.home(local.index()) instanceof Register pin ? pin : null;
    }
    return expression instanceof Expression.Cell cell ? cells.holder(cell.offset()) : null;
  }

  /** When a comparison holds, once its operands have been compared in order, or swapped. */
  protected static Condition conditionOf(Operator operator, boolean swap) {
    if (operator == Operator.LESS) {
      return swap ? Condition.ABOVE : Condition.BELOW;
    }
    return operator == Operator.EQUAL ? Condition.EQUAL : Condition.NOT_EQUAL;
  }

  protected static boolean isZero(Expression expression) {
    return expression instanceof Expression.Constant constant && constant.value() == 0;
  }
}
