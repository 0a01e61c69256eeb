package dev.bf.jvm;

import dev.bf.ir.Eof;
import dev.bf.ir.Execution.Stop;
import dev.bf.ir.Lookahead;
import dev.bf.ir.Machine;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.ir.Tape;
import dev.bf.ir.Verifier;
import dev.bf.lower.TapeLayout;
import java.util.function.ObjIntConsumer;

/**
 * One run of a {@link BytecodeProgram}. The fields, and the methods from {@link #halt} on, are
 * public only for the generated classes, which hold the pointer as an index of the tape's array.
 */
public final class BytecodeRun {
  /** Most programs never leave these cells, and so never make HotSpot recompile for growth. */
  private static final int FIRST_CELLS = 1 << 15;

  /** The tape's array, for 8-bit cells. */
  public byte[] bytes = {};

  /** The same for 16 bits. */
  public short[] shorts = {};

  /** The same for 32 bits. */
  public int[] ints = {};

  /** The same for 64 bits. */
  public long[] longs = {};

  /** The index of the starting cell. */
  public int origin;

  /** The index that each mark remembers. */
  public final int[] marks = new int[Verifier.MAX_MARKS];

  /** The counters of a profile. */
  public final long[] counts;

  /** Methods count in a local, and store it here before each call. */
  public long steps;

  /**
   * The step limit, or -1 once the run is cancelled. So one comparison in a loop serves both, and
   * since it holds until the end, HotSpot compiles no code for its failure.
   */
  public volatile long allowed;

  /** The pointer at the latest call, which only a profiled program stores. */
  public int pointer;

  private final JvmHost host;
  private final Lookahead input;
  private final long stepLimit;
  private final Machine machine;
  private final TapeLayout layout;
  private final JvmProfile profile;
  private final ObjIntConsumer<BytecodeRun> entry;
  private final Tape tape;

  /** Not a local, for the reason given at {@link JvmAssembler#endCall}. */
  private int scanStart;

  // The furthest positions at which the tape has had to grow.
  private int lowest;
  private int highest;

  BytecodeRun(
      JvmHost host,
      long stepLimit,
      Machine machine,
      TapeLayout layout,
      JvmProfile profile,
      ObjIntConsumer<BytecodeRun> entry) {
    this.host = host;
    input = new Lookahead(host);
    this.stepLimit = stepLimit;
    this.machine = machine;
    this.layout = layout;
    this.profile = profile;
    this.entry = entry;
    tape = Tape.of(machine.cellSize(), layout.origin());
    counts = new long[profile.counters()];
    allowed = stepLimit;
  }

  /** Runs to the program's end, or throws what the host gives it. */
  public void execute() {
    int cells = Math.min(FIRST_CELLS, layout.limit());
    reserve(-cells, cells);
    ProgramLoader.runFor(host, entry, this, -tape.first());
    checkSteps();
  }

  /** Has the run stop soon, as if it were out of steps. Another thread calls this. */
  public void alert() {
    allowed = -1;
  }

  /** The steps taken, counted as the interpreter does. */
  public long steps() {
    return Math.min(steps, stepLimit);
  }

  /** The length of the stretch of tape that is known to have been used. */
  public long tapeCells() {
    return tape.stretch(lowest, highest);
  }

  /** The cells. Those that a running loop keeps in locals are stale, unless it is profiled. */
  public Tape tape() {
    return tape;
  }

  /** How often one of the {@linkplain BytecodeProgram#profiledLoops profiled loops} was reached. */
  public long entries(Statement loop) {
    return counts[profile.entries(loop)];
  }

  /** How many steps it took itself. */
  public long iterations(Statement loop) {
    return counts[profile.iterations(loop)];
  }

  /** What to throw when the steps exceed those allowed. */
  public RuntimeException halt() {
    return host.halt(Stop.OUT_OF_STEPS);
  }

  /** The last strides of a scan are not checked at once, but before anything shows. */
  private void checkSteps() {
    if (steps > allowed) {
      throw halt();
    }
  }

  /** Grows the tape until the pointer is clear of the margins, and returns its new index. */
  public int grow(int index) {
    pointer = index;
    checkSteps();
    int position = index + tape.first();
    if (Math.abs(position) > layout.limit()) {
      throw host.halt(Stop.TAPE_EXHAUSTED);
    }
    lowest = Math.min(lowest, position);
    highest = Math.max(highest, position);
    reserve(position, position);
    return position - tape.first();
  }

  private void reserve(int from, int to) {
    int first = tape.first();
    tape.reserve(from - layout.margin(), to + layout.margin());
    for (int mark = 0; mark < marks.length; mark++) {
      marks[mark] += first - tape.first();
    }
    origin = -tape.first();
    bytes = tape.array() instanceof byte[] array ? array : bytes;
    shorts = tape.array() instanceof short[] array ? array : shorts;
    ints = tape.array() instanceof int[] array ? array : ints;
    longs = tape.array() instanceof long[] array ? array : longs;
  }

  /** Scans bytes from an index, and returns that of the cell found. */
  public int scan(int index, int stride, int until, int add) {
    int end = scanWithinTape(index, stride, until, add);
    while (until != 0 && (bytes[end] & 0xFF) != until) {
      end = scanWithinTape(grow(end), stride, until, add);
    }
    return end;
  }

  /** A scan for a value other than zero may stop early, in a margin. */
  private int scanWithinTape(int index, int stride, int until, int add) {
    int bound = stride > 0 ? Integer.MAX_VALUE : Integer.MIN_VALUE;
    if (until != 0) {
      bound = stride > 0 ? bytes.length - layout.margin() : layout.margin();
    }
    scanStart = index;
    int end = WordScans.find(bytes, scanStart, bound, stride, until);
    int strides = (end - scanStart) / stride;
    steps += strides;
    if (add != 0) {
      WordScans.add(bytes, scanStart, strides, stride, add);
    }
    return end;
  }

  /** Returns the index of the last of the next run of zero bytes. */
  public int passRun(int index, int stride, int run) {
    int end = WordScans.findPair(bytes, index, stride) + stride;
    for (int zeros = 2; zeros < run; zeros++) {
      end += stride;
      if (bytes[end] != 0) {
        end = WordScans.findPair(bytes, end, stride) + stride;
        zeros = 1;
      }
    }
    steps += (end - index) / stride;
    return end;
  }

  /** Returns the cell's new value, not wrapped. */
  public long read(long cell) {
    checkSteps();
    return machine.eof().afterRead(cell, input.next(false));
  }

  /** The same for a read that peeks. */
  public long peek(long cell) {
    checkSteps();
    return Eof.ZERO.afterRead(cell, input.next(true));
  }

  /** Ends the run for want of tape. */
  public void exhaust() {
    checkSteps();
    throw host.halt(Stop.TAPE_EXHAUSTED);
  }

  /** Writes the low byte. */
  public void write(int value) {
    checkSteps();
    host.write(value & 0xFF);
  }

  /** Writes a byte for each character. */
  public void print(String text) {
    for (int i = 0; i < text.length(); i++) {
      write(text.charAt(i));
    }
  }

  /** Shows the host the tape. */
  public void probe(int index, int start, int end) {
    checkSteps();
    host.probe(new Span(start, end), index + tape.first(), tape);
  }

  /** Stands for an endless loop, which uses up the steps if they are limited. */
  public void hang() {
    steps = stepLimit == Long.MAX_VALUE ? steps : stepLimit;
    throw host.halt(Stop.HANG);
  }
}
