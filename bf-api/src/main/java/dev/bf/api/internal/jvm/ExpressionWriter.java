package dev.bf.api.internal.jvm;

import static dev.bf.ir.Verifier.MAX_TEMPORARIES;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.IF_ICMPNE;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.INEG;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.IREM;
import static org.objectweb.asm.Opcodes.ISHR;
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
import org.objectweb.asm.Label;

/** Writes expressions without branches, which data would make hard to predict. */
final class ExpressionWriter {
  private static final int SIGN_BIT = Integer.SIZE - 1;

  private final Assembler code;
  private final Cells cells;

  /** Whether values fill an int, so that its sign is not free to hold a comparison's result. */
  private final boolean wide;

  ExpressionWriter(Assembler code, Cells cells) {
    this.code = code;
    this.cells = cells;
    wide = code.size() == CellSize.BITS_32;
  }

  static int localOfTemporary(int index) {
    int first = Assembler.FIRST_FREE + Cells.LOCALS + Cells.STAND_INS;
    // Those of a walk's stand-ins go first: a method pays for every local below its highest.
    return index < MAX_TEMPORARIES
        ? first + Cells.STAND_INS + index
        : first + index - MAX_TEMPORARIES;
  }

  /** Pushes a value, wrapped. */
  void push(Expression expression) {
    if (!pushLowBits(expression)) {
      code.wrap();
    }
  }

  /** Pushes an int whose low bits are the value, and returns whether its others are zero. */
  private boolean pushLowBits(Expression expression) {
    if (expression instanceof Binary binary) {
      return operate(binary);
    } else if (expression instanceof Expression.Select select) {
      return select(select);
    } else if (expression instanceof Expression.Constant constant) {
      code.push(constant.value());
    } else if (expression instanceof Expression.Cell cell) {
      cells.get(cell.offset());
    } else {
      code.load(localOfTemporary(((Expression.Temporary) expression).index()));
    }
    return true;
  }

  private boolean operate(Binary binary) {
    switch (binary.operator()) {
      case ADD -> arithmetic(binary, IADD);
      case SUBTRACT -> arithmetic(binary, ISUB);
      case MULTIPLY -> arithmetic(binary, IMUL);
      case DIVIDE -> unsigned(binary, IDIV, LDIV);
      case REMAINDER -> unsigned(binary, IREM, LREM);
      case EQUAL, NOT_EQUAL, LESS -> {
        pushInSign(binary);
        code.apply(IUSHR, SIGN_BIT);
      }
    }
    return binary.operator().isComparison()
        || binary.operator() == Operator.DIVIDE
        || binary.operator() == Operator.REMAINDER;
  }

  private void arithmetic(Binary binary, int opcode) {
    pushLowBits(binary.left());
    pushLowBits(binary.right());
    code.emit(opcode);
  }

  /** Applies an operator where no operand is negative: in ints, or in longs for wide values. */
  private void unsigned(Binary binary, int intOpcode, int longOpcode) {
    pushUnsigned(binary.left());
    pushUnsigned(binary.right());
    code.emit(wide ? longOpcode : intOpcode);
    if (wide) {
      if (longOpcode == LSUB) {
        code.apply(LSHR, Integer.SIZE);
      }
      code.emit(L2I);
    }
  }

  private void pushUnsigned(Expression expression) {
    push(expression);
    if (wide) {
      code.emit(I2L);
      code.method().visitLdcInsn(0xFFFF_FFFFL);
      code.emit(LAND);
    }
  }

  /** Pushes an int that is negative exactly when the condition is not zero. */
  private void pushInSign(Expression condition) {
    if (!(condition instanceof Binary binary && binary.operator().isComparison())) {
      push(condition);
      nonZeroToSign();
    } else if (binary.operator() == Operator.LESS) {
      unsigned(binary, ISUB, LSUB);
    } else {
      push(binary.left());
      push(binary.right());
      code.emit(IXOR);
      if (binary.operator() == Operator.NOT_EQUAL) {
        nonZeroToSign();
      } else if (wide) {
        nonZeroToSign();
        code.apply(IXOR, -1);
      } else {
        code.apply(IADD, -1);
      }
    }
  }

  private void nonZeroToSign() {
    if (wide) {
      code.emit(DUP, INEG, IOR);
    } else {
      code.emit(INEG);
    }
  }

  /** {@code otherwise ^ ((otherwise ^ then) & mask)}. */
  private boolean select(Expression.Select select) {
    boolean wrapped = pushLowBits(select.otherwise());
    code.emit(DUP);
    wrapped &= pushLowBits(select.then());
    code.emit(IXOR);
    pushInSign(select.condition());
    code.apply(ISHR, SIGN_BIT);
    code.emit(IAND, IXOR);
    return wrapped;
  }

  void jumpIf(Expression condition, Label target) {
    jump(condition, true, target);
  }

  void jumpUnless(Expression condition, Label target) {
    jump(condition, false, target);
  }

  private void jump(Expression condition, boolean when, Label target) {
    if (condition instanceof Binary binary
        && binary.operator().isComparison()
        && !(wide && binary.operator() == Operator.LESS)) {
      push(binary.left());
      push(binary.right());
      code.jump(
          switch (binary.operator()) {
            case EQUAL -> when ? IF_ICMPEQ : IF_ICMPNE;
            case NOT_EQUAL -> when ? IF_ICMPNE : IF_ICMPEQ;
            default -> when ? IF_ICMPLT : IF_ICMPGE;
          },
          target);
    } else {
      push(condition);
      code.jump(when ? IFNE : IFEQ, target);
    }
  }
}
