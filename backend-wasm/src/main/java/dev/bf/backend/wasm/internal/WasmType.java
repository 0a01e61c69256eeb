package dev.bf.backend.wasm.internal;

import dev.bf.ir.CellSize;

/** The encodings of value types. */
enum WasmType {
  I32(0x7F),
  I64(0x7E),
  V128(0x7B);

  private final int code;

  WasmType(int code) {
    this.code = code;
  }

  /** The type of the values of cells. */
  static WasmType of(CellSize size) {
    return size == CellSize.BITS_64 ? I64 : I32;
  }

  int code() {
    return code;
  }
}
