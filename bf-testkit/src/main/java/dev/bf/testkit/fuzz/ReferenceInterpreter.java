package dev.bf.testkit.fuzz;

import dev.bf.ir.Machine;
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
        ending, run.output.toString(), run.pointer - run.origin, cells, run.sawEof, run.iterations);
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

  private Ending execute(int stepsLeft) {
    long mask = machine.cellSize().mask();
    for (int index = 0; index < code.length; index++) {
      if (stepsLeft-- == 0) {
        return Ending.UNDECIDED;
      }
      switch (code[index]) {
        case '+' -> tape[pointer] = (tape[pointer] + 1) & mask;
        case '-' -> tape[pointer] = (tape[pointer] - 1) & mask;
        case '>', '<' -> {
          pointer += code[index] == '>' ? 1 : -1;
          if ((pointer < 0 || pointer == tape.length) && !grow()) {
            return Ending.UNDECIDED;
          }
        }
        case '.' -> output.append((char) (tape[pointer] & 0xff));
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

  private void read(int index) {
    int value = sawEof ? -1 : input.applyAsInt(index);
    sawEof = value < 0;
    if (sawEof) {
      tape[pointer] =
          switch (machine.eof()) {
            case UNCHANGED -> tape[pointer];
            case ZERO -> 0;
            case MINUS_ONE -> machine.cellSize().mask();
          };
    } else {
      tape[pointer] = value;
      bytesRead++;
    }
  }

  /** Doubles the tape on both sides, unless that would pass the cells that are guaranteed. */
  private boolean grow() {
    if (tape.length > machine.tapeSize()) {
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
