package dev.bf.jvm;

import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.IF_ICMPGT;
import static org.objectweb.asm.Opcodes.IF_ICMPLE;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.IF_ICMPNE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.INEG;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.IREM;
import static org.objectweb.asm.Opcodes.ISHR;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.IUSHR;
import static org.objectweb.asm.Opcodes.IXOR;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LAND;
import static org.objectweb.asm.Opcodes.LDIV;
import static org.objectweb.asm.Opcodes.LREM;
import static org.objectweb.asm.Opcodes.LSHR;
import static org.objectweb.asm.Opcodes.LSUB;

import dev.bf.ir.CellSize;
import dev.bf.ir.Expression;
import dev.bf.ir.Expression.Binary;
import dev.bf.ir.Operator;
import dev.bf.jvm.JvmAssembler.Variable;
import dev.bf.lower.CellCopies;
import org.objectweb.asm.Label;

/**
 * Writes expressions without branches, which data would make hard to predict. A visit pushes a
 * number whose low bits are the value, and returns whether its others are zero.
 */
final class ExpressionWriter implements Expression.Visitor<Boolean> {
  private static final String LONG = "java/lang/Long";

  private final JvmAssembler code;
  private final CellCopies copies;
  private final int signBit;

  /** Whether values fill their type, so that its sign is not free to hold a comparison's result. */
  private final boolean wide;

  ExpressionWriter(JvmAssembler code, CellCopies copies) {
    this.code = code;
    this.copies = copies;
    wide = code.size().bits() >= Integer.SIZE;
    signBit = Math.max(code.size().bits(), Integer.SIZE) - 1;
  }

  /** Pushes a value, wrapped. */
  void push(Expression expression) {
    if (!expression.accept(this)) {
      code.wrap();
    }
  }

  /** Pops a wrapped value into a cell. */
  void store(int offset) {
    int slot = copies.claim(offset, true);
    code.access(ISTORE, Variable.COPY, slot);
    code.address(offset);
    code.access(ILOAD, Variable.COPY, slot);
    code.put();
  }

  /** Forgets all copies but that of one cell, which is then in the same slot on every path. */
  void keepOnly(Expression.Cell cell) {
    push(cell);
    copies.forget();
    code.access(ISTORE, Variable.COPY, copies.claim(cell.offset(), true));
  }

  @Override
  public Boolean constant(Expression.Constant constant) {
    code.pushValue(constant.value());
    return true;
  }

  @Override
  public Boolean cell(Expression.Cell cell) {
    int slot = copies.find(cell.offset());
    if (slot >= 0) {
      code.access(ILOAD, Variable.COPY, slot);
    } else {
      code.fetch(cell.offset());
      code.wrap();
      code.compute(DUP);
      code.access(ISTORE, Variable.COPY, copies.claim(cell.offset(), true));
    }
    return true;
  }

  @Override
  public Boolean temporary(Expression.Temporary temporary) {
    code.access(ILOAD, Variable.TEMPORARY, temporary.index());
    return true;
  }

  @Override
  public Boolean local(Expression.Local local) {
    code.access(ILOAD, Variable.LOCAL, local.index());
    return true;
  }

  @Override
  public Boolean binary(Binary binary) {
    switch (binary.operator()) {
      case ADD -> arithmetic(binary, IADD);
      case SUBTRACT -> arithmetic(binary, ISUB);
      case MULTIPLY -> arithmetic(binary, IMUL);
      case DIVIDE -> unsigned(binary, IDIV, LDIV, "divideUnsigned");
      case REMAINDER -> unsigned(binary, IREM, LREM, "remainderUnsigned");
      case EQUAL, NOT_EQUAL, LESS -> {
        pushInSign(binary);
        code.apply(code.forValues(IUSHR), signBit);
      }
    }
    return binary.operator().isComparison()
        || binary.operator() == Operator.DIVIDE
        || binary.operator() == Operator.REMAINDER;
  }

  private void arithmetic(Binary binary, int opcode) {
    binary.left().accept(this);
    binary.right().accept(this);
    code.compute(opcode);
  }

  /** Applies an operator in a type where no operand is negative, or else by a method of Long. */
  private void unsigned(Binary binary, int intOpcode, int longOpcode, String method) {
    pushUnsigned(binary.left());
    pushUnsigned(binary.right());
    boolean compares = binary.operator().isComparison();
    if (code.isLong()) {
      code.method()
          .visitMethodInsn(INVOKESTATIC, LONG, method, compares ? "(JJ)I" : "(JJ)J", false);
      if (compares) {
        code.emit(I2L);
      }
    } else if (wide) {
      code.emit(longOpcode);
      if (compares) {
        code.apply(LSHR, Integer.SIZE);
      }
      code.emit(L2I);
    } else {
      code.emit(intOpcode);
    }
  }

  private void pushUnsigned(Expression expression) {
    push(expression);
    if (code.size() == CellSize.BITS_32) {
      code.emit(I2L);
      code.method().visitLdcInsn(0xFFFF_FFFFL);
      code.emit(LAND);
    }
  }

  /** Pushes a number that is negative exactly when the condition is not zero. */
  private void pushInSign(Expression condition) {
    if (!(condition instanceof Binary binary && binary.operator().isComparison())) {
      push(condition);
      nonZeroToSign();
    } else if (binary.operator() == Operator.LESS) {
      unsigned(binary, ISUB, LSUB, "compareUnsigned");
    } else {
      push(binary.left());
      push(binary.right());
      code.compute(IXOR);
      if (binary.operator() == Operator.NOT_EQUAL) {
        nonZeroToSign();
      } else if (wide) {
        nonZeroToSign();
        code.pushValue(-1);
        code.compute(IXOR);
      } else {
        code.apply(IADD, -1);
      }
    }
  }

  private void nonZeroToSign() {
    if (wide) {
      code.compute(DUP, INEG, IOR);
    } else {
      code.compute(INEG);
    }
  }

  /** {@code otherwise ^ ((otherwise ^ then) & mask)}. */
  @Override
  public Boolean select(Expression.Select select) {
    boolean wrapped = select.otherwise().accept(this);
    code.compute(DUP);
    wrapped &= select.then().accept(this);
    code.compute(IXOR);
    pushInSign(select.condition());
    code.apply(code.forValues(ISHR), signBit);
    code.compute(IAND, IXOR);
    return wrapped;
  }

  /** Jumps if a condition holds, or else if it does not. */
  void jump(Expression condition, boolean when, Label target) {
    Expression negated = condition.negated();
    if (negated != null) {
      jump(negated, !when, target);
    } else if (condition instanceof Expression.Outside outside) {
      // With the sign bits flipped, one signed comparison tests both ends.
      code.load(JvmAssembler.POINTER);
      code.pushField("origin", "I");
      code.emit(ISUB);
      code.apply(IADD, Integer.MIN_VALUE - outside.first());
      code.push(Integer.MIN_VALUE + outside.last() - outside.first());
      code.jump(when ? IF_ICMPGT : IF_ICMPLE, target);
    } else if (condition instanceof Binary binary
        && binary.operator().isComparison()
        && !(wide && binary.operator() == Operator.LESS)) {
      push(binary.left());
      push(binary.right());
      code.compare(
          switch (binary.operator()) {
            case EQUAL -> when ? IF_ICMPEQ : IF_ICMPNE;
            case NOT_EQUAL -> when ? IF_ICMPNE : IF_ICMPEQ;
            default -> when ? IF_ICMPLT : IF_ICMPGE;
          },
          target);
    } else {
      push(condition);
      code.test(when ? IFNE : IFEQ, target);
    }
  }
}
