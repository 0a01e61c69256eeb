package dev.bf.backend.wasm.internal;

import dev.bf.ir.CellSize;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/** Assembles the body of one function. Its parameters are its first locals. */
final class WasmCode {
  static final int VECTOR_BYTES = 16;

  private static final int NO_RESULT = 0x40;

  private final Bytes instructions = new Bytes();
  private final List<WasmType> locals = new ArrayList<>();
  private final Map<WasmType, Integer> scratch = new HashMap<>();
  private final int parameters;
  private int depth;

  WasmCode(int parameters) {
    this.parameters = parameters;
  }

  /** The index of a new local. */
  int local(WasmType type) {
    locals.add(type);
    return parameters + locals.size() - 1;
  }

  /** A local for a value that is used again at once. */
  int scratch(WasmType type) {
    return scratch.computeIfAbsent(type, this::local);
  }

  WasmCode op(Op op) {
    op.encode(instructions);
    return this;
  }

  /** An instruction that takes an index. */
  WasmCode op(Op op, int index) {
    op.encode(instructions).unsigned(index);
    return this;
  }

  /** A load or a store, with no promise of alignment. */
  WasmCode access(Op op, int offset) {
    op.encode(instructions).add(0).unsigned(offset);
    return this;
  }

  /** A constant of the type that cells have. */
  WasmCode value(long value, CellSize size) {
    return size == CellSize.BITS_64 ? longConstant(value) : constant((int) value);
  }

  /** Gives the signed 32-bit number on the stack that type. */
  WasmCode toValue(CellSize size) {
    return size == CellSize.BITS_64 ? op(Op.I64_EXTEND_S) : this;
  }

  WasmCode constant(int value) {
    Op.CONST.encode(instructions).signed(value);
    return this;
  }

  WasmCode longConstant(long value) {
    Op.I64_CONST.encode(instructions).signedLong(value);
    return this;
  }

  WasmCode vectorConstant(IntUnaryOperator byteAt) {
    op(Op.V128_CONST);
    for (int index = 0; index < VECTOR_BYTES; index++) {
      instructions.add(byteAt.applyAsInt(index));
    }
    return this;
  }

  WasmCode get(int local) {
    return op(Op.LOCAL_GET, local);
  }

  WasmCode set(int local) {
    return op(Op.LOCAL_SET, local);
  }

  WasmCode tee(int local) {
    return op(Op.LOCAL_TEE, local);
  }

  WasmCode global(int index) {
    return op(Op.GLOBAL_GET, index);
  }

  WasmCode setGlobal(int index) {
    return op(Op.GLOBAL_SET, index);
  }

  WasmCode call(int function) {
    return op(Op.CALL, function);
  }

  /** Adds to the value on the stack. */
  WasmCode plus(int amount) {
    return amount == 0 ? this : constant(amount).op(Op.ADD);
  }

  WasmCode increase(int local, int amount) {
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
  WasmCode then() {
    open(Op.IF);
    return this;
  }

  WasmCode end() {
    depth--;
    return op(Op.END);
  }

  WasmCode jump(int label) {
    return op(Op.BR, depth - label);
  }

  WasmCode jumpIf(int label) {
    return op(Op.BR_IF, depth - label);
  }

  /** The function's entry in the code section. */
  Bytes finish() {
    Bytes body = new Bytes().unsigned(locals.size());
    for (WasmType type : locals) {
      body.add(1).add(type.code());
    }
    return Op.END.encode(body.add(instructions));
  }

  private int open(Op op) {
    op.encode(instructions).add(NO_RESULT);
    return ++depth;
  }
}
