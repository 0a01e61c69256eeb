package dev.bf.backend.elf.internal;

import static dev.bf.backend.elf.internal.x86.Instruction.ADC;
import static dev.bf.backend.elf.internal.x86.Instruction.ADD;
import static dev.bf.backend.elf.internal.x86.Instruction.CMP;
import static dev.bf.backend.elf.internal.x86.Instruction.IMUL;
import static dev.bf.backend.elf.internal.x86.Instruction.LEA;
import static dev.bf.backend.elf.internal.x86.Instruction.SBB;
import static dev.bf.backend.elf.internal.x86.Instruction.SUB;
import static dev.bf.backend.elf.internal.x86.Register.RAX;
import static dev.bf.backend.elf.internal.x86.Width.DWORD;

import dev.bf.backend.elf.internal.x86.Assembler;
import dev.bf.backend.elf.internal.x86.Condition;
import dev.bf.backend.elf.internal.x86.Instruction;
import dev.bf.backend.elf.internal.x86.Memory;
import dev.bf.backend.elf.internal.x86.Operand;
import dev.bf.backend.elf.internal.x86.Register;
import dev.bf.backend.elf.internal.x86.Width;
import dev.bf.ir.Expression;
import dev.bf.ir.Operator;
import dev.bf.lower.Sum;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the instructions for expressions. */
final class Selector implements Expression.Visitor<Value> {
  private final Context context;
  private final Assembler asm;
  private final Tape tape;
  private final Allocator allocator;
  private final Demand demand;
  private final Flags flags;
  private final Width width;
  private final Arithmetic arithmetic;

  Selector(Context context) {
    this.context = context;
    asm = context.asm;
    tape = context.tape;
    allocator = context.allocator;
    demand = context.demand;
    flags = context.flags;
    width = context.width;
    arithmetic = new Arithmetic(asm, context.size);
  }

  /** The value of an expression, to be released after use. */
  Value evaluate(Expression expression) {
    return expression.accept(this);
  }

  /** Where an expression is, for the next instruction to read. */
  Operand operand(Expression expression) {
    if (isBestInMemory(expression)) {
      int offset = ((Expression.Cell) expression).offset();
      demand.read(offset);
      return tape.address(offset);
    }
    return allocator.consume(evaluate(expression));
  }

  private boolean isBestInMemory(Expression expression) {
    return expression instanceof Expression.Cell cell && demand.isBestInMemory(cell.offset());
  }

  /** Sets the flags, and returns the condition under which an expression is not zero. */
  Condition test(Expression expression) {
    if (expression instanceof Expression.Cell cell) {
      Condition known = flags.ofCell(cell.offset());
      if (known != null) {
        demand.read(cell.offset());
        return known;
      }
      context.compare(operand(cell), 0);
      flags.describeCell(cell.offset());
      return Condition.NOT_EQUAL;
    } else if (expression instanceof Expression.Binary binary && binary.operator().isComparison()) {
      return compare(binary);
    }
    Value value = evaluate(expression);
    Condition condition = flags.of(value);
    if (condition == null) {
      context.compare(allocator.load(value), 0);
      condition = Condition.NOT_EQUAL;
      flags.describe(value, condition);
    }
    allocator.release(value);
    return condition;
  }

  private Condition compare(Expression.Binary comparison) {
    boolean swap = comparison.left() instanceof Expression.Constant;
    Expression left = swap ? comparison.right() : comparison.left();
    Expression right = swap ? comparison.left() : comparison.right();
    Operator operator = comparison.operator();
    if (!(right instanceof Expression.Constant constant)) {
      Value first = evaluate(left);
      if (isBestInMemory(right)) {
        asm.emit(CMP, width, allocator.load(first), operand(right));
      } else {
        Value second = evaluate(right);
        asm.emit(CMP, width, allocator.load(first), allocator.consume(second));
      }
      allocator.release(first);
    } else if (constant.value() == 0 && operator != Operator.LESS) {
      return operator == Operator.EQUAL ? test(left).negate() : test(left);
    } else {
      context.compare(operand(left), (int) constant.value());
    }
    if (operator == Operator.LESS) {
      return swap ? Condition.ABOVE : Condition.BELOW;
    }
    return operator == Operator.EQUAL ? Condition.EQUAL : Condition.NOT_EQUAL;
  }

  @Override
  public Value constant(Expression.Constant constant) {
    Register register = allocator.allocate();
    asm.constant(register, Integer.toUnsignedLong((int) constant.value()));
    return allocator.valueIn(register);
  }

  @Override
  public Value cell(Expression.Cell cell) {
    demand.read(cell.offset());
    Register holder = tape.holder(cell.offset());
    if (holder == null) {
      holder = allocator.allocate();
      tape.fetch(cell.offset(), holder);
    }
    return allocator.valueIn(holder);
  }

  @Override
  public Value temporary(Expression.Temporary temporary) {
    return context.temporaries.use(temporary.index());
  }

  @Override
  public Value binary(Expression.Binary binary) {
    if (Sum.isLinear(binary)) {
      return sum(new Sum(binary, context.size));
    } else if (binary.operator().isComparison()) {
      return truthValue(compare(binary));
    }
    Value left = evaluate(binary.left());
    if (binary.operator() == Operator.MULTIPLY) {
      return commute(IMUL, left, evaluate(binary.right()));
    }
    boolean remainder = binary.operator() == Operator.REMAINDER;
    if (binary.right() instanceof Expression.Constant divisor) {
      Register source = allocator.load(left);
      Register result = demand.resultFor(left);
      if (remainder) {
        arithmetic.remainder(result, source, (int) divisor.value());
      } else {
        arithmetic.quotient(result, source, (int) divisor.value());
      }
      return allocator.valueIn(result);
    }
    Value right = evaluate(binary.right());
    asm.load(width, RAX, allocator.consume(left));
    Register divisor = demand.copyOf(right);
    arithmetic.divide(divisor, remainder);
    return allocator.valueIn(divisor);
  }

  private Value truthValue(Condition condition) {
    Register register = allocator.allocate();
    asm.constant(register, 0);
    asm.setIf(condition, register);
    Value value = allocator.valueIn(register);
    flags.describe(value, condition);
    return value;
  }

  /**
   * Adds the terms up, those whose values are ready soonest first, so that few additions are left
   * to wait for the slow ones.
   */
  Value sum(Sum sum) {
    List<Sum.Term> terms = new ArrayList<>(sum.terms());
    if (terms.isEmpty()) {
      return constant(new Expression.Constant(sum.constant()));
    }
    Sum.Term first = terms.remove(bestStart(terms));
    int constant = (int) sum.constant();
    Value total;
    if (constant != 0 && (first.factor() < 0 || addsCarry(first))) {
      total = plus(constant(new Expression.Constant(context.size.wrap(constant))), first, 0);
      constant = 0;
    } else {
      total = times(evaluate(first.expression()), (int) first.factor());
    }
    for (int i = terms.size() - 1; i >= 0; i--) {
      if (isBestInMemory(terms.get(i).expression())) {
        total = plus(total, terms.remove(i), 0);
      }
    }
    for (Sum.Term term : terms) {
      total = plus(total, term, constant);
      constant = 0;
    }
    return plus(total, constant);
  }

  /** The term to add the others to: best one that is already where the result should be. */
  private int bestStart(List<Sum.Term> terms) {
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
    }
    return expression instanceof Expression.Cell cell ? tape.holder(cell.offset()) : null;
  }

  private Value times(Value value, int factor) {
    if (factor == 1) {
      return value;
    }
    Register source = allocator.load(value);
    Register result = demand.resultFor(value);
    arithmetic.multiply(result, source, factor);
    return allocator.valueIn(result);
  }

  private Value plus(Value value, int constant) {
    if (constant == 0) {
      return value;
    }
    Register source = allocator.load(value);
    Register result = demand.resultFor(value);
    if (result != source || flags.areWorthKeeping()) {
      asm.emit(LEA, DWORD, result, Memory.at(source, constant));
      return allocator.valueIn(result);
    }
    asm.emit(ADD, width, result, constant);
    return flagged(result);
  }

  private Value plus(Value total, Sum.Term term, int constant) {
    int factor = (int) term.factor();
    boolean unit = factor == 1 || factor == -1;
    if (unit && isBestInMemory(term.expression())) {
      Register result = demand.copyOf(plus(total, constant));
      asm.emit(factor == 1 ? ADD : SUB, width, result, operand(term.expression()));
      return flagged(result);
    } else if (addsCarry(term)) {
      return plusCarry(total, (Expression.Binary) term.expression(), factor, constant);
    }
    Value value = evaluate(term.expression());
    if (factor < 0) {
      Value subtracted = times(value, -factor);
      return apply(SUB, plus(total, constant), subtracted);
    }
    int scale = Math.min(Integer.lowestOneBit(factor), 8);
    if (scale == 0 || !Arithmetic.isOneAddress(factor / scale)) {
      scale = 1;
    }
    value = times(value, factor / scale);
    boolean inPlace = demand.isExpendable(total) || demand.isExpendable(value);
    if (scale == 1 && constant == 0 && inPlace && !flags.areWorthKeeping()) {
      return commute(ADD, total, value);
    }
    Memory address = Memory.sum(allocator.load(total), allocator.load(value), scale);
    boolean swap = demand.prefersSecond(total, value);
    Register result = demand.resultFor(swap ? value : total);
    allocator.release(swap ? total : value);
    asm.emit(LEA, DWORD, result, address.plus(constant));
    return allocator.valueIn(result);
  }

  /** Whether one {@code cmp} leaves a term, or its opposite, in the carry flag. */
  private boolean addsCarry(Sum.Term term) {
    if (Math.abs((int) term.factor()) != 1
        || !(term.expression() instanceof Expression.Binary binary)) {
      return false;
    } else if (binary.operator() == Operator.LESS) {
      return !(binary.left() instanceof Expression.Constant bound)
          || bound.value() != context.size.mask();
    }
    return binary.operator().isComparison()
        && binary.right() instanceof Expression.Constant constant
        && constant.value() == 0;
  }

  private Value plusCarry(Value total, Expression.Binary comparison, int sign, int constant) {
    // With x != 0 and with k < x the term is 1 - carry.
    boolean opposite = comparison.operator() == Operator.NOT_EQUAL;
    if (comparison.operator() != Operator.LESS) {
      context.compare(operand(comparison.left()), 1);
    } else if (comparison.left() instanceof Expression.Constant bound) {
      context.compare(operand(comparison.right()), (int) bound.value() + 1);
      opposite = true;
    } else {
      compare(comparison);
    }
    int amount = opposite ? constant + sign : constant;
    boolean adds = (sign > 0) != opposite;
    Register result = demand.copyOf(total);
    asm.emit(adds ? ADC : SBB, width, result, adds ? amount : -amount);
    return flagged(result);
  }

  private Value commute(Instruction instruction, Value first, Value second) {
    return demand.prefersSecond(first, second)
        ? apply(instruction, second, first)
        : apply(instruction, first, second);
  }

  private Value apply(Instruction instruction, Value first, Value second) {
    Register source = allocator.load(second);
    Register result = demand.copyOf(first);
    allocator.release(second);
    asm.emit(instruction, instruction == IMUL ? DWORD : width, result, source);
    return instruction == IMUL ? allocator.valueIn(result) : flagged(result);
  }

  /** The result of the last instruction, which set the zero flag by it. */
  private Value flagged(Register result) {
    Value value = allocator.valueIn(result);
    flags.describe(value, Condition.NOT_EQUAL);
    return value;
  }

  @Override
  public Value select(Expression.Select select) {
    if (isZero(select.then()) || isZero(select.otherwise())) {
      boolean zeroIfTrue = isZero(select.then());
      Value other = evaluate(zeroIfTrue ? select.otherwise() : select.then());
      Condition condition = test(select.condition());
      Register result = demand.copyOf(other);
      asm.moveIf(zeroIfTrue ? condition : condition.negate(), result, Context.ZERO);
      return allocator.valueIn(result);
    }
    Value then = evaluate(select.then());
    Value otherwise = evaluate(select.otherwise());
    Condition condition = test(select.condition());
    boolean swap = demand.prefersSecond(otherwise, then);
    Value moved = swap ? otherwise : then;
    Register source = allocator.load(moved);
    Register result = demand.copyOf(swap ? then : otherwise);
    allocator.release(moved);
    asm.moveIf(swap ? condition.negate() : condition, result, source);
    return allocator.valueIn(result);
  }

  private static boolean isZero(Expression expression) {
    return expression instanceof Expression.Constant constant && constant.value() == 0;
  }
}
