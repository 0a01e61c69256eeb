package dev.bf.backend.elf.internal.x86;

import static dev.bf.backend.elf.internal.code.Width.QWORD;
import static dev.bf.backend.elf.internal.x86.Instruction.ADC;
import static dev.bf.backend.elf.internal.x86.Instruction.ADD;
import static dev.bf.backend.elf.internal.x86.Instruction.CMP;
import static dev.bf.backend.elf.internal.x86.Instruction.IMUL;
import static dev.bf.backend.elf.internal.x86.Instruction.LEA;
import static dev.bf.backend.elf.internal.x86.Instruction.SBB;
import static dev.bf.backend.elf.internal.x86.Instruction.SUB;
import static dev.bf.backend.elf.internal.x86.X86Registers.RAX;
import static dev.bf.backend.elf.internal.x86.X86Registers.ZERO;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Condition;
import dev.bf.backend.elf.internal.code.Operand;
import dev.bf.backend.elf.internal.code.Register;
import dev.bf.backend.elf.internal.flow.Context;
import dev.bf.backend.elf.internal.flow.Flags;
import dev.bf.backend.elf.internal.flow.LeafSelector;
import dev.bf.backend.elf.internal.flow.LiveValue;
import dev.bf.ir.Expression;
import dev.bf.ir.Operator;
import dev.bf.lower.Sum;
import java.util.ArrayList;
import java.util.List;

/** Chooses the instructions for expressions. */
final class Selector extends LeafSelector {
  private final X86Assembler asm;
  private final Flags flags;
  private final Arithmetic arithmetic;

  Selector(Context context, X86Assembler asm) {
    super(context);
    this.asm = asm;
    flags = context.flags;
    arithmetic = new Arithmetic(asm, size);
  }

  Operand operand(Expression expression) {
    if (isBestInMemory(expression)) {
      int offset = ((Expression.Cell) expression).offset();
      demand.read(offset);
      return cells.address(offset);
    }
    return allocator.consume(evaluate(expression));
  }

  private boolean isBestInMemory(Expression expression) {
    return expression instanceof Expression.Cell cell && demand.isBestInMemory(cell.offset());
  }

  Condition test(Expression expression) {
    if (expression instanceof Expression.Cell cell) {
      Condition known = flags.ofCell(cell.offset());
      if (known != null) {
        demand.read(cell.offset());
        return known;
      }
      asm.compare(width, operand(cell), 0);
      flags.describeCell(cell.offset());
      return Condition.NOT_EQUAL;
    } else if (expression instanceof Expression.Binary binary && binary.operator().isComparison()) {
      return compare(binary);
    }
    LiveValue value = evaluate(expression);
    Condition condition = flags.of(value);
    if (condition == null && expression instanceof Expression.Local local) {
      condition = flags.ofLocal(local.index());
    }
    if (condition == null) {
      asm.compare(width, allocator.load(value), 0);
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
      LiveValue first = evaluate(left);
      if (isBestInMemory(right)) {
        asm.emit(CMP, width, allocator.load(first), operand(right));
      } else {
        LiveValue second = evaluate(right);
        asm.emit(CMP, width, allocator.load(first), allocator.consume(second));
      }
      allocator.release(first);
    } else if (constant.value() == 0 && operator != Operator.LESS) {
      return operator == Operator.EQUAL ? test(left).negate() : test(left);
    } else {
      asm.compare(width, operand(left), constant.value());
    }
    return conditionOf(operator, swap);
  }

  @Override
  public LiveValue binary(Expression.Binary binary) {
    if (Sum.isLinear(binary)) {
      return sum(new Sum(binary, size));
    } else if (binary.operator().isComparison()) {
      return truthValue(compare(binary));
    }
    LiveValue left = evaluate(binary.left());
    if (binary.operator() == Operator.MULTIPLY) {
      return commute(IMUL, left, evaluate(binary.right()));
    }
    boolean remainder = binary.operator() == Operator.REMAINDER;
    if (binary.right() instanceof Expression.Constant divisor) {
      Register source = allocator.load(left);
      Register result = demand.resultFor(left);
      if (remainder) {
        arithmetic.remainder(result, source, divisor.value());
      } else {
        arithmetic.quotient(result, source, divisor.value());
      }
      return allocator.valueIn(result);
    }
    LiveValue right = evaluate(binary.right());
    asm.load(width, RAX, allocator.consume(left));
    Register divisor = demand.copyOf(right);
    arithmetic.divide(divisor, remainder);
    return allocator.valueIn(divisor);
  }

  private LiveValue truthValue(Condition condition) {
    Register register = allocator.allocate();
    asm.constant(register, 0);
    asm.setIf(condition, register);
    LiveValue value = allocator.valueIn(register);
    flags.describe(value, condition);
    return value;
  }

  /**
   * Adds the terms up, those whose values are ready soonest first, so that few additions are left
   * to wait for the slow ones.
   */
  LiveValue sum(Sum sum) {
    List<Sum.Term> terms = new ArrayList<>(sum.terms());
    if (terms.isEmpty()) {
      return constant(new Expression.Constant(sum.constant()));
    }
    Sum.Term first = terms.remove(bestStart(terms));
    // An operand has 32 bits, and a carry may add one to it.
    boolean wide = width == QWORD && Math.abs(sum.constant() >> 1) >= 1 << 29;
    int constant = wide ? 0 : (int) sum.constant();
    LiveValue total;
    if (constant != 0 && (first.factor() < 0 || addsCarry(first))) {
      total = plus(constant(new Expression.Constant(size.wrap(constant))), first, 0);
      constant = 0;
    } else {
      total = times(evaluate(first.expression()), first.factor());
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
    return wide
        ? commute(ADD, total, constant(new Expression.Constant(sum.constant())))
        : plus(total, constant);
  }

  private LiveValue times(LiveValue value, long factor) {
    if (factor == 1) {
      return value;
    }
    Register source = allocator.load(value);
    Register result = demand.resultFor(value);
    arithmetic.multiply(result, source, factor);
    return allocator.valueIn(result);
  }

  private LiveValue plus(LiveValue value, int constant) {
    if (constant == 0) {
      return value;
    }
    Register source = allocator.load(value);
    Register result = demand.resultFor(value);
    if (result != source || flags.areWorthKeeping()) {
      asm.emit(LEA, word, result, Address.at(source, constant));
      return allocator.valueIn(result);
    }
    asm.emit(ADD, width, result, constant);
    return flagged(result);
  }

  private LiveValue plus(LiveValue total, Sum.Term term, int constant) {
    long factor = term.factor();
    boolean unit = factor == 1 || factor == -1;
    if (unit && isBestInMemory(term.expression())) {
      Register result = demand.copyOf(plus(total, constant));
      asm.emit(factor == 1 ? ADD : SUB, width, result, operand(term.expression()));
      return flagged(result);
    } else if (addsCarry(term)) {
      return plusCarry(total, (Expression.Binary) term.expression(), (int) factor, constant);
    }
    LiveValue value = evaluate(term.expression());
    if (factor < 0) {
      LiveValue subtracted = times(value, -factor);
      return apply(SUB, plus(total, constant), subtracted);
    }
    int scale = (int) Math.min(Long.lowestOneBit(factor), 8);
    if (scale == 0 || !Arithmetic.isOneAddress(factor / scale)) {
      scale = 1;
    }
    value = times(value, factor / scale);
    boolean inPlace = demand.isExpendable(total) || demand.isExpendable(value);
    if (scale == 1 && constant == 0 && inPlace && !flags.areWorthKeeping()) {
      return commute(ADD, total, value);
    }
    Address address = Address.sum(allocator.load(total), allocator.load(value), scale);
    boolean swap = demand.prefersSecond(total, value);
    Register result = demand.resultFor(swap ? value : total);
    allocator.release(swap ? total : value);
    asm.emit(LEA, word, result, address.plus(constant));
    return allocator.valueIn(result);
  }

  /** Whether one {@code cmp} leaves a term, or its opposite, in the carry flag. */
  private boolean addsCarry(Sum.Term term) {
    if (Math.abs(term.factor()) != 1 || !(term.expression() instanceof Expression.Binary binary)) {
      return false;
    } else if (binary.operator() == Operator.LESS) {
      return !(binary.left() instanceof Expression.Constant bound) || bound.value() != size.mask();
    }
    return binary.operator().isComparison()
        && binary.right() instanceof Expression.Constant constant
        && constant.value() == 0;
  }

  private LiveValue plusCarry(
      LiveValue total, Expression.Binary comparison, int sign, int constant) {
    // With x != 0 and with k < x the term is 1 - carry.
    boolean opposite = comparison.operator() == Operator.NOT_EQUAL;
    if (comparison.operator() != Operator.LESS) {
      asm.compare(width, operand(comparison.left()), 1);
    } else if (comparison.left() instanceof Expression.Constant bound) {
      asm.compare(width, operand(comparison.right()), bound.value() + 1);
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

  private LiveValue commute(Instruction instruction, LiveValue first, LiveValue second) {
    return demand.prefersSecond(first, second)
        ? apply(instruction, second, first)
        : apply(instruction, first, second);
  }

  private LiveValue apply(Instruction instruction, LiveValue first, LiveValue second) {
    Register source = allocator.load(second);
    Register result = demand.copyOf(first);
    allocator.release(second);
    asm.emit(instruction, instruction == IMUL ? word : width, result, source);
    return instruction == IMUL ? allocator.valueIn(result) : flagged(result);
  }

  /** The result of the last instruction, which set the zero flag by it. */
  private LiveValue flagged(Register result) {
    LiveValue value = allocator.valueIn(result);
    flags.describe(value, Condition.NOT_EQUAL);
    return value;
  }

  @Override
  public LiveValue select(Expression.Select select) {
    if (isZero(select.then()) || isZero(select.otherwise())) {
      boolean zeroIfTrue = isZero(select.then());
      LiveValue other = evaluate(zeroIfTrue ? select.otherwise() : select.then());
      Condition condition = test(select.condition());
      Register result = demand.copyOf(other);
      asm.moveIf(zeroIfTrue ? condition : condition.negate(), word, result, ZERO);
      return allocator.valueIn(result);
    }
    LiveValue then = evaluate(select.then());
    LiveValue otherwise = evaluate(select.otherwise());
    Condition condition = test(select.condition());
    boolean swap = demand.prefersSecond(otherwise, then);
    LiveValue moved = swap ? otherwise : then;
    Register source = allocator.load(moved);
    Register result = demand.copyOf(swap ? then : otherwise);
    allocator.release(moved);
    asm.moveIf(swap ? condition.negate() : condition, word, result, source);
    return allocator.valueIn(result);
  }
}
