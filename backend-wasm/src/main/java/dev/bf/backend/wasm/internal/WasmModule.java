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
  // The limits that V8 and the other engines have agreed on.
  private static final int MAX_FUNCTIONS = 1_000_000;
  private static final int MAX_FUNCTION_BYTES = 7_654_321;
  private static final int MAX_BYTES = 1 << 30;

  /** Room for all but the code, the data and one byte for each function's type. */
  private static final int OTHER_BYTES = 1 << 12;

  static final int PAGE_BYTES = 1 << 16;

  private static final String HEADER = "\0asm\1\0\0\0";
  private static final int CODE_SECTION = 10;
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
  private final int maxBytes;
  private long codeBytes;
  private int entryPoint;
  private int initialPages;

  /** A module whose constant data begins at an address. */
  WasmModule(int dataStart) {
    this(dataStart, MAX_BYTES);
  }

  WasmModule(int dataStart, int maxBytes) {
    this.dataStart = dataStart;
    this.maxBytes = maxBytes;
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
    Bytes body = code.finish();
    if (body.size() > MAX_FUNCTION_BYTES) {
      throw new BackendException(
          "the program needs a function of more than wasm's 7,654,321 bytes");
    }
    codeBytes += bodies.get(function - imports.count).sized(body).size();
    if (codeBytes + data.size() + functions.count + OTHER_BYTES > maxBytes) {
      throw new BackendException("the program is too large for a wasm module of 1 GiB");
    }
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
    Section segments = new Section(11);
    constant(segments.next().add(ACTIVE_SEGMENT), dataStart).sized(data);

    new Bytes().text(HEADER).writeTo(out);
    for (Section section : List.of(types, imports, functions, memories, globals, exports)) {
      section.writeTo(out);
    }
    // The code may be most of the heap, so it is not gathered first.
    heading(CODE_SECTION, bodies.size(), (int) codeBytes).writeTo(out);
    for (Bytes body : bodies) {
      body.writeTo(out);
    }
    segments.writeTo(out);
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

  /** The start of a section whose entries take so many bytes. */
  private static Bytes heading(int id, int entries, int bytes) {
    Bytes counted = new Bytes().unsigned(entries);
    return new Bytes().add(id).unsigned(counted.size() + bytes).add(counted);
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
      heading(id, count, entries.size()).writeTo(out);
      entries.writeTo(out);
    }
  }
}
