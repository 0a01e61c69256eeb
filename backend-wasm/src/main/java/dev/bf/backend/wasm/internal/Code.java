package dev.bf.backend.wasm.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Assembles the body of one function. Its parameters are its first locals. */
final class Code {
  static final int VECTOR_BYTES = 16;

  private static final int NO_RESULT = 0x40;

  private final Bytes instructions = new Bytes();
  private final List<Type> locals = new ArrayList<>();
  private final int parameters;
  private int depth;
  private int scratch = -1;

  Code(int parameters) {
    this.parameters = parameters;
  }

  /** The index of a new local. */
  int local(Type type) {
    locals.add(type);
    return parameters + locals.size() - 1;
  }

  /** A local for a value that is used again at once. */
  int scratch() {
    if (scratch < 0) {
      scratch = local(Type.I32);
    }
    return scratch;
  }

  Code op(Op op) {
    op.encode(instructions);
    return this;
  }

  /** An instruction that takes an index. */
  Code op(Op op, int index) {
    op.encode(instructions).unsigned(index);
    return this;
  }

  /** A load or a store, with no promise of alignment. */
  Code access(Op op, int offset) {
    op.encode(instructions).add(0).unsigned(offset);
    return this;
  }

  Code constant(long value) {
    return constant((int) value);
  }

  Code constant(int value) {
    Op.CONST.encode(instructions).signed(value);
    return this;
  }

  Code longConstant(long value) {
    Op.I64_CONST.encode(instructions).signedLong(value);
    return this;
  }

  Code vectorConstant(IntUnaryOperator byteAt) {
    op(Op.V128_CONST);
    for (int index = 0; index < VECTOR_BYTES; index++) {
      instructions.add(byteAt.applyAsInt(index));
    }
    return this;
  }

  Code get(int local) {
    return op(Op.LOCAL_GET, local);
  }

  Code set(int local) {
    return op(Op.LOCAL_SET, local);
  }

  Code tee(int local) {
    return op(Op.LOCAL_TEE, local);
  }

  Code global(int index) {
    return op(Op.GLOBAL_GET, index);
  }

  Code setGlobal(int index) {
    return op(Op.GLOBAL_SET, index);
  }

  Code call(int function) {
    return op(Op.CALL, function);
  }

  /** Adds to the value on the stack. */
  Code plus(int amount) {
    return amount == 0 ? this : constant(amount).op(Op.ADD);
  }

  Code increase(int local, int amount) {
    return get(local).plus(amount).set(local);
  }

  /** Opens a block, and returns the label of its end. */
  int block() {
    return open(Op.BLOCK);
  }

  /** Opens a loop, and returns the label of its start. */
  int loop() {
    return open(Op.LOOP);
  }

  /** Opens an if on the value on the stack. */
  Code then() {
    open(Op.IF);
    return this;
  }

  Code end() {
    depth--;
    return op(Op.END);
  }

  Code jump(int label) {
    return op(Op.BR, depth - label);
  }

  Code jumpIf(int label) {
    return op(Op.BR_IF, depth - label);
  }

  /** The function's entry in the code section. */
  Bytes finish() {
    Bytes body = new Bytes().unsigned(locals.size());
    for (Type type : locals) {
      body.add(1).add(type.code());
    }
    return Op.END.encode(body.add(instructions));
  }

  private int open(Op op) {
    op.encode(instructions).add(NO_RESULT);
    return ++depth;
  }
}
