package dev.bf.backend.wasm.internal;

import dev.bf.ir.CellSize;
import dev.bf.ir.Verifier;
import dev.bf.spi.BackendException;
import dev.bf.spi.TapeLayout;

/**
 * The marks and the tape, which follow the constant data in linear memory.
 *
 * <p>The tape starts narrow. The first time that the pointer leaves it, memory grows and the cells
 * move to the middle of the full tape, whose left limit has the same address. So most programs ask
 * their host for little, which suits phones, and Node, whose WASI can crash beside a large memory.
 *
 * <p>The offset of a load cannot be negative, so the code's pointer stays one reach to the left of
 * the program's.
 */
final class Memory {
  /** Leaves room for the longest move not to wrap around. */
  private static final long MAX_BYTES = 3L << 30;

  private static final int NARROW_BYTES = 2 << 20;
  private static final int WORD = Integer.BYTES;
  private static final int CACHE_LINE = 64;

  private final CellSize size;
  private final TapeLayout full;
  private final TapeLayout narrow;
  private final int marks;
  private final int tapeStart;

  /** The address of the distance between the limits. A global would cost V8 another register. */
  private final int width;

  /** {@code widen(pointer)}, which returns the pointer's new value or stops the program. */
  private final int widen;

  /** Lays out the memory after all the data that the module has. */
  Memory(WasmModule module, TapeLayout tape, CellSize size, Wasi wasi) {
    this.size = size;
    full = tape;
    width = (module.dataEnd() + CACHE_LINE - 1) & -CACHE_LINE;
    marks = width + CACHE_LINE;
    tapeStart = marks + Verifier.MAX_MARKS * WORD;
    if (tapeStart + tape.length() * size.bytes() > MAX_BYTES) {
      throw new BackendException(
          "the tape needs over 3 GiB, more than a wasm module can have; lower --tape-size");
    }
    TapeLayout small = new TapeLayout(NARROW_BYTES / size.bytes(), tape.reach());
    // Widening must be sure to take in a scan that has run through the narrow tape's margin.
    narrow = small.origin() < tape.limit() ? small : tape;
    module.startWithMemory(end(narrow));
    widen = module.add(1, 1, widening(wasi));
  }

  CellSize size() {
    return size;
  }

  /** What to add to the pointer for the address of the cell at an offset. */
  int displacement(int offset) {
    return bytes(full.reach() + offset);
  }

  /** The address of a mark. */
  int mark(int index) {
    return marks + index * WORD;
  }

  /** Makes the tape ready, and pushes the pointer's first value. */
  Code prepare(Code code) {
    code.constant(0).constant(bytes(2 * narrow.limit())).access(Op.STORE, width);
    return code.constant(leftLimit() + bytes(narrow.limit()));
  }

  /** Replaces the pointer on the stack by whether it is within the limits. */
  Code isInside(Code code) {
    return isInside(code, 0);
  }

  /** Replaces a pointer on the stack that is past a limit by its place on the full tape. */
  Code widen(Code code) {
    return code.call(widen);
  }

  /** Ends a function by returning the pointer in a local, within the limits. */
  Code returnInside(Code code, int pointer) {
    isInside(code.get(pointer)).then().get(pointer).op(Op.RETURN).end();
    return widen(code.get(pointer));
  }

  /** Makes sure that some pointer within the limits reaches the cell at a local plus a bias. */
  void checkCell(Code code, int address, int bias) {
    int toPointer = bias - displacement(0);
    isInside(code.get(address).plus(toPointer), full.reach()).then().op(Op.ELSE);
    widen(code.get(address).plus(toPointer)).plus(-toPointer).set(address).end();
  }

  private Code isInside(Code code, int tolerance) {
    code.plus(bytes(tolerance) - leftLimit());
    return code.constant(0).access(Op.LOAD, width).plus(bytes(2 * tolerance)).op(Op.LE_U);
  }

  private Code widening(Wasi wasi) {
    int pointer = 0;
    int shift = bytes(full.limit() - narrow.limit());
    int fullWidth = bytes(2 * full.limit());
    Code code = new Code(1);
    int failed = code.block();
    code.constant(0).access(Op.LOAD, width).constant(fullWidth).op(Op.EQ).jumpIf(failed);
    code.constant(0).constant(fullWidth).access(Op.STORE, width);
    isInside(code.get(pointer).plus(shift)).op(Op.EQZ).jumpIf(failed);
    code.constant(WasmModule.pages(end(full)) - WasmModule.pages(end(narrow)));
    code.op(Op.MEMORY_GROW, 0).constant(-1).op(Op.EQ).then().call(wasi.noMemory).end();

    int address = code.local(Type.I32);
    int word = code.local(Type.I32);
    code.constant(end(narrow)).set(address);
    int nextCells = code.loop();
    // Zeros are left alone, so that pages which the program never touched stay untouched.
    code.get(address).plus(-WORD).tee(address).access(Op.LOAD, 0).tee(word).then();
    code.get(address).constant(0).access(Op.STORE, 0);
    code.get(address).get(word).access(Op.STORE, shift).end();
    code.get(address).constant(tapeStart).op(Op.NE).jumpIf(nextCells).end();

    int nextMark = code.loop();
    code.get(address).plus(-WORD).tee(address);
    code.get(address).access(Op.LOAD, 0).plus(shift).access(Op.STORE, 0);
    code.get(address).constant(marks).op(Op.NE).jumpIf(nextMark).end();
    // Growing makes V8 begin a collection. Growing by nothing lets it end that here, and not in the
    // next call to Node's WASI, which would crash.
    code.constant(0).op(Op.MEMORY_GROW, 0).op(Op.DROP);
    return code.get(pointer)
        .plus(shift)
        .op(Op.RETURN)
        .end()
        .call(wasi.exhausted)
        .op(Op.UNREACHABLE);
  }

  private int leftLimit() {
    return tapeStart + bytes(full.margin() - full.reach());
  }

  /** The address past a tape, rounded up to a whole word. */
  private int end(TapeLayout tape) {
    return (tapeStart + bytes((int) tape.length()) + WORD - 1) & -WORD;
  }

  private int bytes(int cells) {
    return cells * size.bytes();
  }
}
