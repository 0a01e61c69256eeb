package dev.bf.lab.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bf.api.Deadline;
import dev.bf.api.Limits;
import dev.bf.api.StopReason;
import dev.bf.ir.CellSize;
import dev.bf.ir.Diagnostic;
import dev.bf.ir.Encoding;
import dev.bf.ir.Machine;
import dev.bf.ir.Source;
import dev.bf.ir.Tape;
import dev.bf.ir.TapeKind;
import dev.bf.lab.text.SourceTools;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;

/**
 * Runs a program as it is written, and notes the first place of each thing that it relies on.
 * Scans, linear loops and {@link Leaps} take short cuts, but only over rounds with nothing new to
 * note.
 */
public final class Tracer {
  private static final int CLASSIC_CELLS = 30_000;

  /** How many steps pass between looks at whether the run was called off. */
  private static final int SLICE = 1 << 20;

  /** How many rounds make a loop hot enough to try a leap. */
  private static final int HOT_ROUNDS = 500;

  private final TraceCode code;
  private final Machine machine;
  private final Reader input;
  private final Limits limits;
  private final long largest;
  private final Tape tape;
  private final Leaps leaps;

  /** For each closing bracket, the rounds to go before a leap is tried. */
  private final int[] waits;

  private final List<Diagnostic> findings = new CopyOnWriteArrayList<>();

  // The next instruction, the pointer, and the cells used so far, which all have storage.
  private int next;
  private int pointer;
  private int lowest;
  private int highest;

  private long written;
  private boolean wrapped;
  private boolean inputEnded;
  private boolean wroteLarge;
  private boolean wentRound;

  private Tracer(Source source, Machine machine, InputStream input, Limits limits) {
    this.machine = machine;
    this.input =
        new BufferedReader(
            new InputStreamReader(input, machine.io() == Encoding.UTF_8 ? UTF_8 : ISO_8859_1));
    this.limits = limits;
    code = new TraceCode(source);
    largest = machine.cellSize().mask();
    tape = Tape.of(CellSize.BITS_64, machine.tapeSize());
    tape.reserve(0, 0);
    leaps = new Leaps(code, largest);
    waits = new int[code.opcodes.length];
    Arrays.fill(waits, HOT_ROUNDS);
  }

  /**
   * Runs a program without keeping its output. The run has a thread of its own, so that the time
   * limit holds even while a read blocks.
   *
   * @throws dev.bf.ir.SourceException if the source has errors
   */
  public static Needs trace(Source source, Machine machine, InputStream input, Limits limits)
      throws IOException {
    SourceTools.checkSyntax(source);
    Tracer tracer = new Tracer(source, machine, input, limits);
    StopReason stop;
    try {
      stop = Deadline.within(limits.time(), tracer::run);
    } catch (TimeoutException e) {
      stop = StopReason.TIME_LIMIT;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      stop = StopReason.INTERRUPTED;
    }
    return new Needs(stop, tracer.lowest, tracer.highest, tracer.findings);
  }

  private StopReason run() throws IOException {
    long stepsLeft = limits.steps();
    while (!Thread.interrupted()) {
      stepsLeft -= runQuietly((int) Math.min(SLICE, stepsLeft));
      switch (code.opcodes[next]) {
        case TraceCode.END -> {
          return StopReason.FINISHED;
        }
        case TraceCode.MOVE -> {
          if (!moveToNewCell()) {
            return StopReason.TAPE_EXHAUSTED;
          }
        }
        case TraceCode.WRITE -> {
          if (!write()) {
            return StopReason.OUTPUT_LIMIT;
          }
        }
        case TraceCode.ADD -> wrap();
        case TraceCode.READ -> read();
        default -> {
          // A bracket, before a round that may be leapt or for which the slice had no step left.
          if (waits[next] < 0) {
            leap();
          }
          if (tape.get(pointer) != 0) {
            if (stepsLeft-- == 0) {
              return StopReason.STEP_LIMIT;
            }
            next = Math.min(next, code.operands[next]);
          }
        }
      }
      next++;
    }
    return StopReason.INTERRUPTED;
  }

  /**
   * Runs up to an instruction that needs attention, and returns how many steps that took. A call in
   * this loop that the JIT did not inline would halve its speed.
   */
  private int runQuietly(int steps) {
    byte[] opcodes = code.opcodes;
    int[] operands = code.operands;
    int[] waits = this.waits;
    long[] cells = (long[]) tape.array();
    int origin = -tape.first();
    int low = lowest + origin;
    int high = highest + origin;
    int at = pointer + origin;
    int left = steps;
    int index = next;
    for (; ; index++) {
      // A move is never followed by another.
      if (opcodes[index] == TraceCode.MOVE) {
        int target = at + operands[index];
        if (target < low || target > high) {
          break;
        }
        at = target;
        index++;
      }
      int opcode = opcodes[index];
      int operand = operands[index];
      if (opcode == TraceCode.ADD) {
        long room = Transfer.room(cells[at], operand, largest);
        if (!wrapped && room >= 0 && room < Math.abs(operand)) {
          break;
        }
        cells[at] = (cells[at] + operand) & largest;
      } else if (opcode == TraceCode.OPEN_CLEAR) {
        cells[at] = 0;
        index = operand;
      } else if (opcode >= TraceCode.WRITE) {
        break;
      } else {
        if (opcode == TraceCode.OPEN_SCAN) {
          at = scan(cells, at, operands[index + 1], low, high);
        } else if (opcode == TraceCode.LINEAR && cells[at] != 0) {
          fold(code.linearLoops[index], cells, at, low, high);
        } else if (operand < index && cells[at] != 0 && --waits[index] < 0) {
          break;
        }
        if (cells[at] == 0) {
          index = Math.max(index, operand);
        } else if (left == 0) {
          break;
        } else {
          left--;
          index = Math.min(index, operand);
        }
      }
    }
    next = index;
    pointer = at - origin;
    return steps - left;
  }

  /** Follows a scan for as long as it stays on cells that were used before. */
  private static int scan(long[] cells, int start, int stride, int low, int high) {
    int at = start;
    while (cells[at] != 0 && at + stride >= low && at + stride <= high) {
      at += stride;
    }
    return at;
  }

  /** Does at once as many rounds of a linear loop as have nothing new to note. */
  private void fold(Transfer loop, long[] cells, int at, int low, int high) {
    if (loop.staysWithin(low - at, high - at)) {
      long rounds =
          wrapped
              ? loop.rounds(cells, at, largest)
              : loop.roundsWithoutWrapping(cells, at, largest);
      loop.run(cells, at, rounds, largest);
    }
  }

  private void leap() {
    int origin = -tape.first();
    long[] cells = (long[]) tape.array();
    waits[next] =
        leaps.attempt(
            code.operands[next], cells, pointer + origin, lowest + origin, highest + origin);
  }

  /** Returns false if the cell is off the tape. */
  private boolean moveToNewCell() {
    int target = pointer + code.operands[next];
    boolean off =
        machine.tape() != TapeKind.ENDLESS && (target < 0 || target >= machine.tapeSize());
    if (off && machine.tape() == TapeKind.RING) {
      if (!wentRound) {
        note(
            "ring",
            "the run goes from one end of the tape to the other",
            (target < 0 ? -1 : machine.tapeSize()) - pointer);
      }
      wentRound = true;
      return moveTo(Math.floorMod(target, machine.tapeSize()));
    }
    if (target < 0 && lowest == 0) {
      note("left-of-start", "the run uses cells left of the start", -1 - pointer);
    }
    int pastClassic = target < 0 ? highest - CLASSIC_CELLS : lowest + CLASSIC_CELLS;
    if (highest - lowest < CLASSIC_CELLS && Math.abs(target) >= Math.abs(pastClassic)) {
      note("long-tape", "the run uses more than 30,000 cells", pastClassic - pointer);
    }
    return !off && moveTo(target);
  }

  private boolean moveTo(int target) {
    if (Math.abs(target) > machine.tapeSize()) {
      return false;
    }
    tape.reserve(target, target);
    lowest = Math.min(lowest, target);
    highest = Math.max(highest, target);
    pointer = target;
    return true;
  }

  private void wrap() {
    long value = tape.get(pointer);
    int amount = code.operands[next];
    String top = Long.toUnsignedString(largest);
    String ends = amount > 0 ? top + " to 0" : "0 to " + top;
    String message = "the run relies on wraparound: a cell goes from " + ends;
    note("wraparound", message, amount > 0 ? largest - value + 1 : -value - 1);
    wrapped = true;
    leaps.allowWrapping();
    store(value + amount);
  }

  /** Returns false at the limit on output. */
  private boolean write() {
    long value = tape.get(pointer);
    if (value >>> Byte.SIZE != 0 && !wroteLarge) {
      wroteLarge = true;
      note("large-output", "the run writes a value over 255: " + Long.toUnsignedString(value), 0);
    }
    written += machine.io().encode(value).length;
    return written <= limits.output();
  }

  private void read() throws IOException {
    int value = inputEnded ? -1 : input.read();
    if (value >= 0 && Character.isHighSurrogate((char) value)) {
      value = Character.toCodePoint((char) value, (char) input.read());
    }
    value = value >= 0 && (value & largest) != value ? Encoding.REPLACEMENT : value;
    if (value < 0 && !inputEnded) {
      inputEnded = true;
      note("end-of-input", "the run reads past the end of input", 0);
    }
    store(machine.eof().afterRead(tape.get(pointer), value));
  }

  private void store(long value) {
    ((long[]) tape.array())[pointer - tape.first()] = value & largest;
  }

  private void note(String name, String message, long sum) {
    findings.add(Diagnostic.warning(name, message, code.locate(next, sum)));
  }
}
