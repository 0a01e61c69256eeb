package dev.bf.backend.wasm.internal;

import dev.bf.ir.CellSize;
import dev.bf.ir.Operator;

/** The encodings of instructions. Those on numbers take 32 bits unless their name says I64. */
enum Op {
  UNREACHABLE(0x00),
  BLOCK(0x02),
  LOOP(0x03),
  IF(0x04),
  ELSE(0x05),
  END(0x0B),
  BR(0x0C),
  BR_IF(0x0D),
  RETURN(0x0F),
  CALL(0x10),
  DROP(0x1A),
  SELECT(0x1B),
  LOCAL_GET(0x20),
  LOCAL_SET(0x21),
  LOCAL_TEE(0x22),
  GLOBAL_GET(0x23),
  GLOBAL_SET(0x24),
  LOAD(0x28),
  I64_LOAD(0x29),
  LOAD8_U(0x2D),
  LOAD16_U(0x2F),
  STORE(0x36),
  I64_STORE(0x37),
  STORE8(0x3A),
  STORE16(0x3B),
  MEMORY_SIZE(0x3F),
  MEMORY_GROW(0x40),
  CONST(0x41),
  I64_CONST(0x42),
  EQZ(0x45),
  EQ(0x46),
  NE(0x47),
  LT_U(0x49),
  LE_U(0x4D),
  I64_EQZ(0x50),
  I64_EQ(0x51),
  I64_NE(0x52),
  I64_LT_U(0x54),
  ADD(0x6A),
  SUB(0x6B),
  MUL(0x6C),
  DIV_U(0x6E),
  REM_U(0x70),
  AND(0x71),
  OR(0x72),
  XOR(0x73),
  SHL(0x74),
  I64_CLZ(0x79),
  I64_CTZ(0x7A),
  I64_ADD(0x7C),
  I64_SUB(0x7D),
  I64_MUL(0x7E),
  I64_DIV_U(0x80),
  I64_REM_U(0x82),
  I64_AND(0x83),
  I64_OR(0x84),
  I64_SHL(0x86),
  I64_SHR_U(0x88),
  WRAP_I64(0xA7),
  I64_EXTEND_S(0xAC),
  I64_EXTEND_U(0xAD),
  V128_LOAD(0x00, true),
  V128_STORE(0x0B, true),
  V128_CONST(0x0C, true),
  I8X16_SPLAT(0x0F, true),
  I16X8_SPLAT(0x10, true),
  I32X4_SPLAT(0x11, true),
  I64X2_SPLAT(0x12, true),
  I8X16_EQ(0x23, true),
  I16X8_EQ(0x2D, true),
  I32X4_EQ(0x37, true),
  V128_AND(0x4E, true),
  V128_OR(0x50, true),
  I8X16_BITMASK(0x64, true),
  I8X16_ADD(0x6E, true),
  I8X16_MIN_U(0x77, true),
  I16X8_ADD(0x8E, true),
  I16X8_MIN_U(0x97, true),
  I32X4_ADD(0xAE, true),
  I32X4_MIN_U(0xB7, true),
  I64X2_ADD(0xCE, true),
  I64X2_EQ(0xD6, true);

  private static final int VECTOR_PREFIX = 0xFD;

  private final int code;
  private final boolean vector;

  Op(int code) {
    this(code, false);
  }

  Op(int code, boolean vector) {
    this.code = code;
    this.vector = vector;
  }

  static Op of(Operator operator, CellSize size) {
    boolean wide = size == CellSize.BITS_64;
    return switch (operator) {
      case ADD -> wide ? I64_ADD : ADD;
      case SUBTRACT -> wide ? I64_SUB : SUB;
      case MULTIPLY -> wide ? I64_MUL : MUL;
      case DIVIDE -> wide ? I64_DIV_U : DIV_U;
      case REMAINDER -> wide ? I64_REM_U : REM_U;
      case EQUAL -> wide ? I64_EQ : EQ;
      case NOT_EQUAL -> wide ? I64_NE : NE;
      case LESS -> wide ? I64_LT_U : LT_U;
    };
  }

  static Op load(CellSize size) {
    return choose(size, LOAD8_U, LOAD16_U, LOAD, I64_LOAD);
  }

  static Op store(CellSize size) {
    return choose(size, STORE8, STORE16, STORE, I64_STORE);
  }

  static Op lanesEqual(CellSize size) {
    return choose(size, I8X16_EQ, I16X8_EQ, I32X4_EQ, I64X2_EQ);
  }

  static Op splat(CellSize size) {
    return choose(size, I8X16_SPLAT, I16X8_SPLAT, I32X4_SPLAT, I64X2_SPLAT);
  }

  /** There is none for 64 bits. */
  static Op lanesMinimum(CellSize size) {
    return choose(size, I8X16_MIN_U, I16X8_MIN_U, I32X4_MIN_U, UNREACHABLE);
  }

  static Op lanesAdd(CellSize size) {
    return choose(size, I8X16_ADD, I16X8_ADD, I32X4_ADD, I64X2_ADD);
  }

  private static Op choose(CellSize size, Op for8, Op for16, Op for32, Op for64) {
    return switch (size) {
      case BITS_8 -> for8;
      case BITS_16 -> for16;
      case BITS_32 -> for32;
      case BITS_64 -> for64;
    };
  }

  Bytes encode(Bytes out) {
    return vector ? out.add(VECTOR_PREFIX).unsigned(code) : out.add(code);
  }
}
