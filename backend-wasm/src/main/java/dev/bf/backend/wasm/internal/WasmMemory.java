package dev.bf.backend.wasm.internal;

import dev.bf.ir.CellSize;
import dev.bf.ir.Verifier;
import dev.bf.lower.TapeLayout;
import dev.bf.spi.BackendException;

/**
 * The variables that functions pass, the marks and the tape, which follow the constant data in
 * linear memory.
 *
 * <p>The tape starts narrow. Each time that the pointer leaves it, it doubles: memory grows and the
 * cells move to the new middle, so the left limit keeps its address. Programs thus ask their host
 * for little more than they use, which suits phones, and Node, whose WASI can crash beside a large
 * memory.
 *
 * <p>The offset of a load cannot be negative, so the code's pointer stays one reach to the left of
 * the program's.
 */
final class WasmMemory {
  private static final long MAX_BYTES = 3L << 30;

  /** The most cells that the pointer can move at once, and not wrap around onto the tape. */
  static final int LONGEST_STEP = 1 << 26;

  /** The least that each side of the tape starts with, unless the whole is smaller. */
  private static final int NARROW_BYTES = 1 << 20;

  private static final int WORD = Integer.BYTES;
  private static final int CACHE_LINE = 64;

  private final CellSize size;
  private final TapeLayout tape;

  /** The address of the distance between the limits. A global would cost V8 another register. */
  private final int width;

  private final int marks;
  private final int tapeStart;
  private final int firstWidth;
  private final int fullWidth;

  /** {@code widen(pointer)}, which returns the pointer's new value or stops the program. */
  private final int widen;

  /** Lays out the memory after all the data that the module has. */
  WasmMemory(WasmModule module, TapeLayout tape, CellSize size, Wasi wasi) {
    this.size = size;
    this.tape = tape;
    width = (module.dataEnd() + CACHE_LINE - 1) & -CACHE_LINE;
    marks = variable(Shape.VARIABLES);
    tapeStart = marks + Verifier.MAX_MARKS * WORD;
    // checkCell widens for the cell rather than its pointer, which one doubling must make up for.
    int least = Math.max(NARROW_BYTES / size.bytes(), tape.margin());
    int doublings = 0;
    while (tape.limit() >> (doublings + 1) >= least) {
      doublings++;
    }
    long firstLimit = ((tape.limit() >> doublings) / WORD + 1L) * WORD;
    if (tapeStart + 2 * ((firstLimit << doublings) + tape.margin()) * size.bytes() >= MAX_BYTES) {
      throw new BackendException(
          "the tape needs over 3 GiB, more than a wasm module can have; lower --tape-size");
    }
    firstWidth = bytes(2 * (int) firstLimit);
    fullWidth = firstWidth << doublings;
    module.setInitialMemory(fixedBytes() + firstWidth);
    widen = module.add(1, 1, widening(wasi));
  }

  CellSize size() {
    return size;
  }

  /** What to add to the pointer for the address of the cell at an offset. */
  int displacement(int offset) {
    return bytes(tape.reach() + offset);
  }

  /** The address at which a loop's function leaves its unused rounds: none if it must go on. */
  int roundsLeft() {
    return width + WORD;
  }

  /** The address at which a variable passes to or from a loop's function. */
  int variable(int number) {
    return width + CACHE_LINE + bytes(number);
  }

  /** The address of a mark. */
  int mark(int index) {
    return marks + index * WORD;
  }

  /** Makes the tape ready, and pushes the pointer's first value. */
  WasmCode prepare(WasmCode code) {
    code.constant(0).constant(firstWidth).access(Op.STORE, width);
    return code.constant(leftLimit() + (firstWidth >>> 1));
  }

  /** Replaces the pointer on the stack by whether it is within the limits. */
  WasmCode isInside(WasmCode code) {
    return isInside(code, 0);
  }

  /** Replaces the pointer on the stack by whether it is at one of some positions. */
  WasmCode isBetween(WasmCode code, int first, int last) {
    if (firstWidth == fullWidth) {
      code.plus(-(firstWidth >>> 1) - leftLimit() - bytes(first));
    } else {
      width(code).constant(2).op(Op.DIV_U).op(Op.SUB).plus(-leftLimit() - bytes(first));
    }
    return code.constant(bytes(last - first)).op(Op.LE_U);
  }

  /** Replaces the pointer on the stack by its place on a tape that is wide enough for it. */
  WasmCode widen(WasmCode code) {
    return code.call(widen);
  }

  /** Ends a function by returning the pointer in a local, within the limits. */
  WasmCode returnInside(WasmCode code, int pointer) {
    isInside(code.get(pointer)).then().get(pointer).op(Op.RETURN).end();
    return widen(code.get(pointer));
  }

  /** Makes sure that the pointer in a local is within the limits. */
  void checkPointer(WasmCode code, int pointer) {
    check(code, pointer, 0, 0);
  }

  /** Makes sure that some pointer within the limits reaches the cell at a local plus a bias. */
  void checkCell(WasmCode code, int address, int bias) {
    check(code, address, bias - displacement(0), tape.reach());
  }

  private void check(WasmCode code, int local, int toPointer, int tolerance) {
    // V8 lays the rare path out better as the else arm.
    isInside(code.get(local).plus(toPointer), tolerance).then().op(Op.ELSE);
    widen(code.get(local).plus(toPointer)).plus(-toPointer).set(local).end();
  }

  private WasmCode isInside(WasmCode code, int tolerance) {
    code.plus(bytes(tolerance) - leftLimit());
    return width(code).plus(bytes(2 * tolerance)).op(Op.LE_U);
  }

  private WasmCode width(WasmCode code) {
    return code.constant(0).access(Op.LOAD, width);
  }

  /** Doubles the tape until the pointer is within its limits. */
  private WasmCode widening(Wasi wasi) {
    WasmCode code = new WasmCode(1);
    int shift = code.local(WasmType.I32);
    int end = code.local(WasmType.I32);
    int again = code.loop();
    isInside(code.get(Pointer.LOCAL)).then().get(Pointer.LOCAL).op(Op.RETURN).end();
    width(code).constant(fullWidth).op(Op.EQ).then().call(wasi.exhausted).end();
    width(code).constant(2).op(Op.DIV_U).set(shift);
    width(code).plus(fixedBytes()).set(end);
    width(code.get(end)).op(Op.ADD).constant(WasmModule.PAGE_BYTES).op(Op.DIV_U).plus(1);
    code.op(Op.MEMORY_SIZE, 0).op(Op.SUB).op(Op.MEMORY_GROW, 0);
    code.constant(-1).op(Op.EQ).then().call(wasi.noMemory).end();
    width(code.constant(0)).constant(2).op(Op.MUL).access(Op.STORE, width);
    shiftCellsAndMarks(code, end, shift);
    // Growing makes V8 begin a collection, which is ripe by now. Growing by nothing ends it here,
    // and not in the next call to Node's WASI, which would crash.
    code.constant(0).op(Op.MEMORY_GROW, 0).op(Op.DROP);
    code.get(Pointer.LOCAL).get(shift).op(Op.ADD).set(Pointer.LOCAL);
    return code.jump(again).end().op(Op.UNREACHABLE);
  }

  /** Works down from the address in a local, which is the end of the tape. */
  private void shiftCellsAndMarks(WasmCode code, int address, int shift) {
    int word = code.local(WasmType.I32);
    int nextCells = code.loop();
    // Zeros are left alone, so that pages which the program never touched stay untouched.
    code.get(address).plus(-WORD).tee(address).access(Op.LOAD, 0).tee(word).then();
    code.get(address).constant(0).access(Op.STORE, 0);
    code.get(address).get(shift).op(Op.ADD).get(word).access(Op.STORE, 0).end();
    code.get(address).constant(tapeStart).op(Op.NE).jumpIf(nextCells).end();

    int nextMark = code.loop();
    code.get(address).plus(-WORD).tee(address);
    code.get(address).access(Op.LOAD, 0).get(shift).op(Op.ADD).access(Op.STORE, 0);
    code.get(address).constant(marks).op(Op.NE).jumpIf(nextMark).end();
  }

  /** The least value of the code's pointer that is within the limits. */
  private int leftLimit() {
    return tapeStart + bytes(tape.margin() - tape.reach());
  }

  /** All of the memory but the width, rounded up to a whole word. */
  private int fixedBytes() {
    return (tapeStart + bytes(2 * tape.margin() + 1) + WORD - 1) & -WORD;
  }

  private int bytes(int cells) {
    return cells * size.bytes();
  }
}
