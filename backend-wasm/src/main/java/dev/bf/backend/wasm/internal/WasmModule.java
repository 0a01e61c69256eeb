package dev.bf.backend.wasm.internal;

import dev.bf.spi.BackendException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The sections of a WASI command. All parameters, results and globals are 32-bit integers. */
public final class WasmModule {
  /** The most functions that engines accept. */
  private static final int MAX_FUNCTIONS = 1_000_000;

  static final int PAGE_BYTES = 1 << 16;

  private static final String HEADER = "\0asm\1\0\0\0";
  private static final int FUNCTION_TYPE = 0x60;
  private static final int FUNCTION_KIND = 0;
  private static final int MEMORY_KIND = 2;
  private static final int MUTABLE = 1;
  private static final int NO_MAXIMUM = 0;
  private static final int ACTIVE_SEGMENT = 0;

  private final Section types = new Section(1);
  private final Section imports = new Section(2);
  private final Section functions = new Section(3);
  private final Section globals = new Section(6);
  private final Map<Integer, Integer> typeIndices = new HashMap<>();
  private final List<Bytes> bodies = new ArrayList<>();
  private final Map<String, Integer> addresses = new HashMap<>();
  private final Bytes data = new Bytes();
  private final int dataStart;
  private long codeBytes;
  private int entryPoint;
  private int initialPages;

  /** A module whose constant data begins at an address. */
  WasmModule(int dataStart) {
    this.dataStart = dataStart;
  }

  /** Imports a WASI function. Imports come before all declarations. */
  int importWasi(String name, int parameters, int results) {
    Bytes entry = imports.next().name("wasi_snapshot_preview1").name(name);
    entry.add(FUNCTION_KIND).unsigned(type(parameters, results));
    return imports.count - 1;
  }

  /** The index of a new function, which is still to be {@linkplain #define defined}. */
  int declare(int parameters, int results) {
    if (functionCount() == MAX_FUNCTIONS) {
      throw new BackendException("the program needs more than wasm's 1,000,000 functions");
    }
    functions.next().unsigned(type(parameters, results));
    bodies.add(new Bytes());
    return functionCount() - 1;
  }

  void define(int function, WasmCode code) {
    codeBytes += bodies.get(function - imports.count).sized(code.finish()).size();
  }

  /** Declares and defines a function. */
  int add(int parameters, int results, WasmCode code) {
    int function = declare(parameters, results);
    define(function, code);
    return function;
  }

  long codeBytes() {
    return codeBytes;
  }

  int functionCount() {
    return imports.count + functions.count;
  }

  void setEntryPoint(int function) {
    entryPoint = function;
  }

  void setInitialMemory(int bytes) {
    initialPages = (int) (Integer.toUnsignedLong(bytes) / PAGE_BYTES) + 1;
  }

  int dataEnd() {
    return dataStart + data.size();
  }

  /** The index of a new global. */
  int global(int initialValue) {
    constant(globals.next().add(WasmType.I32.code()).add(MUTABLE), initialValue);
    return globals.count - 1;
  }

  /** The address of constant bytes, one for each character. */
  int address(String bytes) {
    return addresses.computeIfAbsent(
        bytes, text -> dataStart + data.text(text).size() - text.length());
  }

  /** Writes the module in the binary format. */
  public void writeTo(OutputStream out) throws IOException {
    Section memories = new Section(5);
    memories.next().add(NO_MAXIMUM).unsigned(initialPages);
    Section exports = new Section(7);
    exports.next().name("memory").add(MEMORY_KIND).unsigned(0);
    exports.next().name("_start").add(FUNCTION_KIND).unsigned(entryPoint);
    Section code = new Section(10);
    for (Bytes body : bodies) {
      code.next().add(body);
    }
    Section segments = new Section(11);
    constant(segments.next().add(ACTIVE_SEGMENT), dataStart).sized(data);

    new Bytes().text(HEADER).writeTo(out);
    for (Section section :
        List.of(types, imports, functions, memories, globals, exports, code, segments)) {
      section.writeTo(out);
    }
  }

  private int type(int parameters, int results) {
    return typeIndices.computeIfAbsent(
        2 * parameters + results,
        key -> {
          integers(integers(types.next().add(FUNCTION_TYPE), parameters), results);
          return types.count - 1;
        });
  }

  private static Bytes integers(Bytes out, int count) {
    out.unsigned(count);
    for (int index = 0; index < count; index++) {
      out.add(WasmType.I32.code());
    }
    return out;
  }

  private static Bytes constant(Bytes out, int value) {
    return Op.END.encode(Op.CONST.encode(out).signed(value));
  }

  private static final class Section {
    private final int id;
    private final Bytes entries = new Bytes();
    private int count;

    Section(int id) {
      this.id = id;
    }

    /** Where to write one more entry. */
    Bytes next() {
      count++;
      return entries;
    }

    void writeTo(OutputStream out) throws IOException {
      Bytes counted = new Bytes().unsigned(count);
      new Bytes().add(id).unsigned(counted.size() + entries.size()).add(counted).writeTo(out);
      entries.writeTo(out);
    }
  }
}
