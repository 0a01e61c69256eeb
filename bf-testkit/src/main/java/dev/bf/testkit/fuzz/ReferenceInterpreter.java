package dev.bf.testkit.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bf.ir.Encoding;
import dev.bf.ir.Machine;
import dev.bf.ir.TapeKind;
import dev.bf.testkit.fuzz.Outcome.Ending;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;

/**
 * Runs Brainfuck text one command at a time. It shares no code with the compiler, not even the
 * parser, so that the two cannot share a fault.
 */
public final class ReferenceInterpreter {
  private final char[] code;
  private final int[] partners;
  private final Machine machine;
  private final IntUnaryOperator input;
  private final StringBuilder output = new StringBuilder();

  private long[] tape = new long[256];
  private int origin = tape.length / 2;
  private int pointer = origin;
  private int bytesRead;
  private boolean sawEof;
  private int iterations;
  private int steps;
  private int lowest;
  private int highest;

  /** A byte that ended a bad sequence, and begins the next. */
  private int unread = -1;

  // Brent's cycle detection: the state at a jump back, saved at ever longer intervals.
  private long[] savedTape = {};
  private int savedIndex = -1;
  private int savedPointer;
  private int savedBytesRead;
  private long nextSave = 16;

  private ReferenceInterpreter(String code, Machine machine, IntUnaryOperator input) {
    this.code = code.toCharArray();
    this.machine = machine;
    this.input = input;
    partners = partners(code);
  }

  /** Runs a trial. */
  public static Outcome run(Trial trial) {
    var bytes = trial.input().chars().iterator();
    return run(
        trial.code(),
        trial.machine(),
        index -> bytes.hasNext() ? bytes.nextInt() : -1,
        trial.stepLimit());
  }

  /** Runs code whose input is asked for by the index of each comma; -1 is the end of input. */
  static Outcome run(String code, Machine machine, IntUnaryOperator input, int stepLimit) {
    ReferenceInterpreter run = new ReferenceInterpreter(code, machine, input);
    Ending ending = run.execute(stepLimit);
    SortedMap<Integer, Long> cells = new TreeMap<>();
    for (int index = 0; ending == Ending.ENDS && index < run.tape.length; index++) {
      if (run.tape[index] != 0) {
        cells.put(index - run.origin, run.tape[index]);
      }
    }
    return new Outcome(
        ending,
        run.output.toString(),
        run.pointer - run.origin,
        cells,
        run.sawEof,
        run.iterations,
        run.steps,
        run.lowest,
        run.highest);
  }

  /** For each bracket of balanced code, the index of its partner. */
  static int[] partners(String code) {
    int[] partners = new int[code.length()];
    Deque<Integer> open = new ArrayDeque<>();
    for (int index = 0; index < code.length(); index++) {
      if (code.charAt(index) == '[') {
        open.push(index);
      } else if (code.charAt(index) == ']') {
        partners[index] = open.pop();
        partners[partners[index]] = index;
      }
    }
    return partners;
  }

  private Ending execute(int stepLimit) {
    long mask = machine.cellSize().mask();
    for (int index = 0; index < code.length; index++) {
      if (!Character.isLetter(code[index]) && steps++ == stepLimit) {
        return Ending.UNDECIDED;
      }
      if ("+-.,[]".indexOf(code[index]) >= 0 && !useCell()) {
        return Ending.EXHAUSTED;
      }
      switch (code[index]) {
        case '+' -> tape[pointer] = (tape[pointer] + 1) & mask;
        case '-' -> tape[pointer] = (tape[pointer] - 1) & mask;
        case '>', '<' -> {
          if (!move(code[index] == '>' ? 1 : -1)) {
            return Ending.UNDECIDED;
          }
        }
        case '.' -> write(tape[pointer]);
        case ',' -> read(index);
        case '[' -> {
          if (tape[pointer] == 0) {
            index = partners[index];
          } else {
            iterations++;
          }
        }
        case ']' -> {
          if (tape[pointer] != 0) {
            if (repeats(index)) {
              return Ending.ENDLESS;
            }
            index = partners[index];
            iterations++;
          }
        }
        default -> {}
      }
    }
    return Ending.ENDS;
  }

  /** Whether the cell at the pointer is on the tape. */
  private boolean useCell() {
    int position = pointer - origin;
    lowest = Math.min(lowest, position);
    highest = Math.max(highest, position);
    return machine.tape() != TapeKind.BOUNDED || (position >= 0 && position < machine.tapeSize());
  }

  private boolean move(int distance) {
    pointer += distance;
    if (machine.tape() == TapeKind.RING) {
      pointer = origin + Math.floorMod(pointer - origin, machine.tapeSize());
    }
    while (pointer < 0 || pointer >= tape.length) {
      if (!grow()) {
        return false;
      }
    }
    return true;
  }

  private void write(long value) {
    if (machine.io() == Encoding.BYTES) {
      output.append((char) (value & 0xff));
    } else {
      boolean valid = value >= 0 && value <= 0x10FFFF && (value < 0xD800 || value > 0xDFFF);
      String character = Character.toString(valid ? (int) value : 0xFFFD);
      output.append(new String(character.getBytes(UTF_8), ISO_8859_1));
    }
  }

  private int nextByte(int index) {
    int value = unread >= 0 || sawEof ? unread : input.applyAsInt(index);
    unread = -1;
    sawEof = value < 0;
    bytesRead += sawEof ? 0 : 1;
    return value;
  }

  /** Takes bytes for as long as some code point's encoding begins with them. */
  private int decode(int first, int index) {
    int length = Integer.numberOfLeadingZeros(~first << 24);
    int value = first & 0x7f >> length;
    if (length < 2 || length > 4 || !beginsCodePoint(value, length - 1, length)) {
      return 0xFFFD;
    }
    for (int missing = length - 2; missing >= 0; missing--) {
      int next = nextByte(index);
      value = value << 6 | (next & 0x3f);
      if (next >> 6 != 2 || !beginsCodePoint(value, missing, length)) {
        unread = next;
        return 0xFFFD;
      }
    }
    return value == (value & machine.cellSize().mask()) ? value : 0xFFFD;
  }

  private static boolean beginsCodePoint(int bits, int missing, int length) {
    int least = bits << (6 * missing);
    int most = least + (1 << (6 * missing)) - 1;
    return most >= new int[] {0x80, 0x800, 0x10000}[length - 2]
        && least <= 0x10FFFF
        && (least < 0xD800 || most > 0xDFFF);
  }

  private void read(int index) {
    int value = nextByte(index);
    if (value < 0) {
      tape[pointer] =
          switch (machine.eof()) {
            case UNCHANGED -> tape[pointer];
            case ZERO -> 0;
            case MINUS_ONE -> machine.cellSize().mask();
          };
    } else {
      boolean plain = value < 0x80 || machine.io() == Encoding.BYTES;
      tape[pointer] = plain ? value : decode(value, index) & machine.cellSize().mask();
    }
  }

  /** Doubles the tape on both sides, unless that would pass the cells that are guaranteed. */
  private boolean grow() {
    if (machine.tape() == TapeKind.ENDLESS && tape.length > machine.tapeSize()) {
      return false;
    }
    long[] wider = new long[2 * tape.length];
    System.arraycopy(tape, 0, wider, origin, tape.length);
    pointer += origin;
    origin += origin;
    tape = wider;
    return true;
  }

  private boolean repeats(int index) {
    if (index == savedIndex
        && pointer == savedPointer
        && bytesRead == savedBytesRead
        && tape[pointer] == savedTape[pointer]
        && Arrays.equals(tape, savedTape)) {
      return true;
    }
    if (iterations >= nextSave) {
      nextSave = 2L * iterations;
      savedTape = tape.clone();
      savedIndex = index;
      savedPointer = pointer;
      savedBytesRead = bytesRead;
    }
    return false;
  }
}
