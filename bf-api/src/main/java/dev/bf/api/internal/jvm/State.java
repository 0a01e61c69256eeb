package dev.bf.api.internal.jvm;

import dev.bf.api.LoopCount;
import dev.bf.api.StopReason;
import dev.bf.api.internal.run.Executable;
import dev.bf.api.internal.run.Halt;
import dev.bf.api.internal.run.Run;
import dev.bf.ir.Machine;
import dev.bf.ir.Span;
import dev.bf.ir.Tape;
import dev.bf.ir.Verifier;
import dev.bf.lower.TapeLayout;
import java.util.List;

/**
 * One run on the JVM engine. Generated code uses the public fields and methods, and holds the
 * pointer as an index of the tape's array.
 */
public final class State implements Executable.Task {
  /** Most programs never leave these cells, and so never make HotSpot recompile for growth. */
  private static final int FIRST_CELLS = 1 << 15;

  /** The tape's array, in whichever field has its type. */
  public byte[] bytes = {};

  public short[] shorts = {};
  public int[] ints = {};

  public final int[] marks = new int[Verifier.MAX_MARKS];
  public final long[] counts;

  /** Methods count in a local, and store it here before each call. */
  public long steps;

  /**
   * The step limit, or -1 once the run is cancelled. So one comparison in a loop serves both, and
   * since it holds until the end, HotSpot compiles no code for its failure.
   */
  public volatile long allowed;

  private final Run run;
  private final Machine machine;
  private final TapeLayout layout;
  private final Profile profile;
  private final BytecodeProgram.Entry entry;
  private final Tape tape;

  /** Not a local, for the reason given at {@link Assembler#endCall}. */
  private int scanStart;

  State(Run run, Machine machine, TapeLayout layout, Profile profile, BytecodeProgram.Entry entry) {
    this.run = run;
    this.machine = machine;
    this.layout = layout;
    this.profile = profile;
    this.entry = entry;
    tape = Tape.of(machine.cellSize(), layout.origin());
    counts = new long[profile.counters()];
    allowed = run.limits().steps();
  }

  @Override
  public void execute() {
    int cells = Math.min(FIRST_CELLS, layout.limit());
    reserve(-cells, cells);
    entry.run(this, -tape.first());
    checkSteps();
  }

  @Override
  public void alert() {
    allowed = -1;
  }

  @Override
  public long steps() {
    return Math.min(steps, run.limits().steps());
  }

  @Override
  public List<LoopCount> loops() {
    return profile.read(counts);
  }

  /** What to throw when the steps exceed those allowed. */
  public Halt halt() {
    run.poll();
    return new Halt(StopReason.STEP_LIMIT);
  }

  /** The last strides of a scan are not checked at once, but before anything shows. */
  private void checkSteps() {
    if (steps > allowed) {
      throw halt();
    }
  }

  /** Grows the tape until the pointer is clear of the margins, and returns its new index. */
  public int grow(int index) {
    checkSteps();
    int position = index + tape.first();
    if (Math.abs(position) > layout.limit()) {
      throw new Halt(StopReason.TAPE_EXHAUSTED);
    }
    reserve(position, position);
    return position - tape.first();
  }

  private void reserve(int from, int to) {
    int first = tape.first();
    tape.reserve(from - layout.margin(), to + layout.margin());
    for (int mark = 0; mark < marks.length; mark++) {
      marks[mark] += first - tape.first();
    }
    bytes = tape.array() instanceof byte[] array ? array : bytes;
    shorts = tape.array() instanceof short[] array ? array : shorts;
    ints = tape.array() instanceof int[] array ? array : ints;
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

  /**
   * Returns the index of the last of the next run of zero bytes. The loops and scans that this
   * stands for take one step for each stride.
   */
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
  public int read(int cell) {
    checkSteps();
    return (int) machine.eof().afterRead(cell, run.read());
  }

  public void write(int value) {
    checkSteps();
    run.write(value & 0xFF);
  }

  public void print(String text) {
    for (int i = 0; i < text.length(); i++) {
      write(text.charAt(i));
    }
  }

  public void probe(int index, int start, int end) {
    checkSteps();
    run.probe(new Span(start, end), index + tape.first(), tape);
  }

  public void hang() {
    if (run.limits().limitsSteps()) {
      steps = run.limits().steps();
    }
    throw run.hang();
  }
}
