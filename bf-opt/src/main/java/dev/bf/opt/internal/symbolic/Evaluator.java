package dev.bf.opt.internal.symbolic;

import dev.bf.ir.Expression;
import dev.bf.ir.Statement;
import dev.bf.opt.internal.OffsetMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;

/** Runs statements on formulas in place of numbers. */
public class Evaluator implements Expression.Visitor<Value> {
  private final Algebra algebra;
  private final IntFunction<Value> initial;
  private final OffsetMap<Value> temporaries = new OffsetMap<>();
  private OffsetMap<Value> stored = new OffsetMap<>();
  int pointer;

  /** An evaluator on a tape whose cells start with the given formulas. */
  public Evaluator(Algebra algebra, IntFunction<Value> initial) {
    this.algebra = algebra;
    this.initial = initial;
  }

  /** What a block does, if it only computes and the budget allows. Its ifs become selects. */
  public static Optional<Effect> effectOf(
      List<Statement> block, Algebra algebra, IntFunction<Value> initial) {
    Evaluator evaluator = new Evaluator(algebra, initial);
    return algebra
        .budget()
        .attempt(
            () ->
                evaluator.run(block) && evaluator.pointer == 0
                    ? evaluator.effect().ifSmall()
                    : Optional.empty());
  }

  /** The stores so far, by offset from where the pointer started. */
  Effect effect() {
    Effect effect = new Effect(algebra);
    for (int entry = 0; entry < stored.size(); entry++) {
      effect.set(stored.offsetAt(entry), stored.valueAt(entry));
    }
    return effect;
  }

  /** Runs a block; false if it does what formulas cannot tell. */
  final boolean run(List<Statement> block) {
    for (Statement statement : block) {
      algebra.budget().spend(1);
      if (!run(statement)) {
        return false;
      }
    }
    return true;
  }

  boolean run(Statement statement) {
    if (testsPointer(statement)) {
      return false;
    }
    if (statement instanceof Statement.Assign assign) {
      return store(assign.offset(), assign.value().accept(this));
    }
    if (statement instanceof Statement.Let let) {
      Value value = let.value().accept(this);
      temporaries.put(let.index(), value);
      return value.size() <= Effect.MAX_SIZE;
    }
    if (statement instanceof Statement.Move move) {
      pointer += move.distance();
      return Math.abs(pointer) <= Effect.MAX_OFFSET;
    }
    return statement instanceof Statement.If branch && runBothArms(branch);
  }

  /** Formulas are over cells, and cannot tell where the pointer is. */
  static boolean testsPointer(Statement statement) {
    return statement instanceof Statement.If branch
        && branch.condition() instanceof Expression.Outside;
  }

  private boolean runBothArms(Statement.If branch) {
    Value condition = branch.condition().accept(this);
    int start = pointer;
    algebra.budget().spend(stored.size());
    OffsetMap<Value> before = stored.copy();
    if (!run(branch.then()) || pointer != start) {
      return false;
    }
    OffsetMap<Value> then = stored;
    stored = before;
    if (!run(branch.otherwise()) || pointer != start) {
      return false;
    }
    for (int place : stored.offsets()) {
      if (!then.containsKey(place)) {
        then.put(place, initial.apply(place));
      }
    }
    boolean small = true;
    for (int entry = 0; entry < then.size(); entry++) {
      int offset = then.offsetAt(entry) - pointer;
      small = small && store(offset, algebra.select(condition, then.valueAt(entry), load(offset)));
    }
    return small;
  }

  final Value load(int offset) {
    Value value = stored.get(pointer + offset);
    return value != null ? value : initial.apply(pointer + offset);
  }

  final boolean store(int offset, Value value) {
    stored.put(pointer + offset, value);
    return value.size() <= Effect.MAX_SIZE && stored.size() <= Effect.MAX_SIZE;
  }

  /** The formula for whether a value is zero. */
  Value isZero(Value value) {
    return algebra.isZero(value);
  }

  @Override
  public Value constant(Expression.Constant constant) {
    return algebra.constant(constant.value());
  }

  @Override
  public Value cell(Expression.Cell cell) {
    return load(cell.offset());
  }

  @Override
  public Value temporary(Expression.Temporary temporary) {
    return Objects.requireNonNull(temporaries.get(temporary.index()));
  }

  @Override
  public Value binary(Expression.Binary binary) {
    Value left = binary.left().accept(this);
    Value right = binary.right().accept(this);
    return switch (binary.operator()) {
      case ADD -> algebra.add(left, right);
      case SUBTRACT -> algebra.subtract(left, right);
      case MULTIPLY -> algebra.multiply(left, right);
      case DIVIDE -> algebra.divide(left, right);
      case REMAINDER -> algebra.remainder(left, right);
      case EQUAL -> isZero(algebra.subtract(left, right));
      case NOT_EQUAL -> algebra.subtract(Value.ONE, isZero(algebra.subtract(left, right)));
      case LESS -> algebra.less(left, right);
    };
  }

  @Override
  public Value select(Expression.Select select) {
    Value zero = isZero(select.condition().accept(this));
    if (zero.isConstant()) {
      return (zero.isZero() ? select.then() : select.otherwise()).accept(this);
    }
    return algebra.select(zero, select.otherwise().accept(this), select.then().accept(this));
  }
}
