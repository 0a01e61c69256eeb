package dev.bf.backend.elf.internal.aarch64;

import static dev.bf.backend.elf.internal.aarch64.A64Instruction.MADD;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.MSUB;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.SBC;
import static dev.bf.backend.elf.internal.aarch64.A64Instruction.SUB;
import static dev.bf.backend.elf.internal.aarch64.A64Registers.ACCUMULATOR;
import static dev.bf.backend.elf.internal.aarch64.A64Registers.ZERO;

import dev.bf.backend.elf.internal.code.Condition;
import dev.bf.backend.elf.internal.code.Immediate;
import dev.bf.backend.elf.internal.code.Register;
import dev.bf.backend.elf.internal.flow.Context;
import dev.bf.backend.elf.internal.flow.LeafSelector;
import dev.bf.backend.elf.internal.flow.LiveValue;
import dev.bf.ir.Expression;
import dev.bf.ir.Operator;
import dev.bf.lower.Sum;
import java.util.ArrayList;
import java.util.List;

/** Chooses the instructions for expressions. */
final class A64Selector extends LeafSelector {
  private final A64Assembler asm;
  private final A64Arithmetic arithmetic;

  A64Selector(Context context, A64Assembler asm) {
    super(context);
    this.asm = asm;
    arithmetic = new A64Arithmetic(asm, width);
  }

  /** Releases two operands, and gives a register for their result. */
  private Register resultFor(LiveValue first, LiveValue second) {
    boolean swap = demand.prefersSecond(first, second);
    Register result = demand.anyResultFor(swap ? second : first);
    allocator.release(swap ? first : second);
    return result;
  }

  Condition test(Expression expression) {
    if (expression instanceof Expression.Binary binary && binary.operator().isComparison()) {
      return compare(binary);
    }
    asm.testZero(width, allocator.consume(evaluate(expression)));
    return Condition.NOT_EQUAL;
  }

  private Condition compare(Expression.Binary comparison) {
    Operator operator = comparison.operator();
    boolean swap = comparison.left() instanceof Expression.Constant;
    Expression subject = swap ? comparison.right() : comparison.left();
    Expression other = swap ? comparison.left() : comparison.right();
    if (operator != Operator.LESS && isZero(other)) {
      return operator == Operator.EQUAL ? test(subject).negate() : test(subject);
    }
    LiveValue first = evaluate(subject);
    if (other instanceof Expression.Constant constant) {
      long value = width == word ? size.signed(constant.value()) : constant.value();
      asm.compare(word, arithmetic.masked(allocator.load(first)), Immediate.number(value));
    } else {
      LiveValue second = evaluate(other);
      swap ^= compare(allocator.load(first), allocator.consume(second));
    }
    allocator.release(first);
    return conditionOf(operator, swap);
  }

  /** A comparison masks its second operand for nothing. This says if they were swapped for that. */
  private boolean compare(Register left, Register right) {
    if (width == word
        || Math.max(asm.significantBits(left), asm.significantBits(right)) <= size.bits()) {
      asm.compare(word, left, right);
      return false;
    }
    boolean swap = asm.significantBits(right) <= size.bits();
    asm.compareExtended(arithmetic.masked(swap ? right : left), width, swap ? left : right);
    return swap;
  }

  @Override
  public LiveValue binary(Expression.Binary binary) {
    if (Sum.isLinear(binary)) {
      return sum(new Sum(binary, size));
    } else if (binary.operator().isComparison()) {
      Condition condition = compare(binary);
      Register result = demand.anyResult();
      asm.incrementIf(condition, word, result, ZERO);
      return allocator.valueIn(result);
    }
    LiveValue left = evaluate(binary.left());
    boolean remainder = binary.operator() == Operator.REMAINDER;
    Register result;
    if (binary.right() instanceof Expression.Constant divisor) {
      Register source = allocator.load(left);
      result = demand.anyResultFor(left);
      if (remainder) {
        arithmetic.remainder(result, source, divisor.value());
      } else {
        arithmetic.quotient(result, source, divisor.value());
      }
    } else {
      LiveValue right = evaluate(binary.right());
      Register first = allocator.load(left);
      Register second = allocator.load(right);
      result = resultFor(left, right);
      if (binary.operator() == Operator.MULTIPLY) {
        asm.emit(MADD, word, result, first, second, ZERO.number());
      } else {
        arithmetic.divide(result, first, second, remainder);
      }
    }
    return allocator.valueIn(result);
  }

  private LiveValue sum(Sum sum) {
    List<Sum.Term> terms = new ArrayList<>(sum.terms());
    long constant = sum.constant();
    int start = terms.isEmpty() ? -1 : bestStart(terms);
    LiveValue total;
    if (constant == -1 && start >= 0 && terms.get(start).factor() == -1) {
      LiveValue value = evaluate(terms.remove(start).expression());
      Register source = allocator.load(value);
      Register result = demand.anyResultFor(value);
      asm.emit(A64Instruction.ORN, word, result, ZERO, source);
      total = allocator.valueIn(result);
      constant = 0;
    } else if (start < 0 || (constant != 0 && !isPlain(terms.get(start)))) {
      total = constant(new Expression.Constant(constant));
      constant = 0;
    } else {
      Sum.Term first = terms.remove(start);
      total = times(evaluate(first.expression()), first.factor());
    }
    for (Sum.Term term : terms) {
      total = plus(total, term);
    }
    if (constant == 0) {
      return total;
    }
    Register source = allocator.load(total);
    Register result = demand.anyResultFor(total);
    asm.add(word, result, source, constant);
    return allocator.valueIn(result);
  }

  /** Whether a term costs nothing as the first of a sum. */
  private static boolean isPlain(Sum.Term term) {
    return term.factor() == 1 && !Sum.isComparison(term.expression());
  }

  private LiveValue times(LiveValue value, long factor) {
    if (factor == 1) {
      return value;
    }
    Register source = allocator.load(value);
    Register result = demand.anyResultFor(value);
    arithmetic.addMultiple(result, ZERO, source, factor);
    return allocator.valueIn(result);
  }

  private LiveValue plus(LiveValue total, Sum.Term term) {
    if (Math.abs(term.factor()) == 1 && term.expression() instanceof Expression.Binary binary) {
      if (binary.operator() == Operator.MULTIPLY && !Sum.isLinear(binary)) {
        return plusProduct(total, binary, term.factor() > 0 ? MADD : MSUB);
      } else if (binary.operator().isComparison()) {
        return plusTruth(total, compare(binary), term.factor() > 0);
      }
    }
    LiveValue value = evaluate(term.expression());
    Register base = allocator.load(total);
    Register source = allocator.load(value);
    Register result = resultFor(total, value);
    arithmetic.addMultiple(result, base, source, term.factor());
    return allocator.valueIn(result);
  }

  private LiveValue plusProduct(LiveValue total, Expression.Binary product, A64Instruction add) {
    LiveValue left = evaluate(product.left());
    LiveValue right = evaluate(product.right());
    Register first = allocator.load(left);
    Register second = allocator.load(right);
    Register base = allocator.load(total);
    allocator.release(right);
    Register result = resultFor(total, left);
    asm.emit(add, word, result, first, second, base.number());
    return allocator.valueIn(result);
  }

  private LiveValue plusTruth(LiveValue total, Condition condition, boolean adds) {
    Register base = allocator.load(total);
    Register result = demand.anyResultFor(total);
    if (adds) {
      asm.incrementIf(condition, word, result, base);
    } else if (condition == Condition.BELOW) {
      asm.emit(SBC, word, result, base, ZERO);
    } else {
      asm.incrementIf(condition, word, ACCUMULATOR, ZERO);
      asm.emit(SUB, word, result, base, ACCUMULATOR);
    }
    return allocator.valueIn(result);
  }

  @Override
  public LiveValue select(Expression.Select select) {
    boolean swap = isZero(select.then());
    Expression other = swap ? select.then() : select.otherwise();
    LiveValue first = evaluate(swap ? select.otherwise() : select.then());
    LiveValue second = isZero(other) ? null : evaluate(other);
    Condition condition = test(select.condition());
    Register then = allocator.load(first);
    Register otherwise = second == null ? ZERO : allocator.load(second);
    Register result = second == null ? demand.anyResultFor(first) : resultFor(first, second);
    asm.select(swap ? condition.negate() : condition, word, result, then, otherwise);
    return allocator.valueIn(result);
  }
}
