package dev.bf.lab.trace;

import dev.bf.ir.Command;
import dev.bf.ir.Source;
import dev.bf.ir.Span;
import dev.bf.ir.parse.CommandReader;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * A well-formed source as instructions for the {@link Tracer}. The IR will not do: even compaction
 * hides that {@code -+} wraps, and later passes touch cells that the source does not.
 */
final class TraceCode {
  /** A run of {@code +}, or a run of {@code -}. The operand is the signed count. */
  static final byte ADD = 0;

  /** All the moves between two other commands. The operand is their sum. */
  static final byte MOVE = 1;

  /** The operand of every kind of bracket is its partner's index. */
  static final byte BRACKET = 2;

  /** The opening bracket of {@code [-]}. */
  static final byte OPEN_CLEAR = 3;

  /** The opening bracket of a loop that only moves. */
  static final byte OPEN_SCAN = 4;

  /** Either bracket of one of the {@link #linearLoops}. */
  static final byte LINEAR = 5;

  // The tracer's inner loop stops at all from here on.
  static final byte WRITE = 6;
  static final byte READ = 7;
  static final byte END = 8;

  byte[] opcodes = new byte[1024];
  int[] operands = new int[opcodes.length];
  Transfer[] linearLoops = new Transfer[opcodes.length];

  private final Source source;
  private final Map<Map<Integer, Integer>, Transfer> knownLoops = new HashMap<>();
  private int[] starts = new int[opcodes.length];
  private int size;

  TraceCode(Source source) {
    this.source = source;
    Deque<Integer> open = new ArrayDeque<>();
    CommandReader reader = new CommandReader(source);
    for (Command command = reader.next(); command != null; command = reader.next()) {
      switch (command) {
        case INCREMENT, DECREMENT -> join(ADD, amount(command), reader.start());
        case RIGHT, LEFT -> join(MOVE, amount(command), reader.start());
        case WRITE -> append(WRITE, 0, reader.start());
        case READ -> append(READ, 0, reader.start());
        case OPEN -> {
          open.push(size);
          append(BRACKET, 0, reader.start());
        }
        case CLOSE -> close(open.pop(), reader.start());
      }
    }
    // No cell is used after the last moves.
    size -= size > 0 && opcodes[size - 1] == MOVE ? 1 : 0;
    append(END, 0, source.text().length());
  }

  private static int amount(Command command) {
    return command == Command.INCREMENT || command == Command.RIGHT ? 1 : -1;
  }

  private void join(byte opcode, int amount, int start) {
    boolean continues = size > 0 && opcodes[size - 1] == opcode;
    if (continues && (opcode == MOVE || Integer.signum(operands[size - 1]) == amount)) {
      operands[size - 1] += amount;
    } else {
      append(opcode, amount, start);
    }
  }

  private void close(int open, int start) {
    operands[open] = size;
    append(BRACKET, open, start);
    if (size == open + 3 && opcodes[open + 1] == MOVE && operands[open + 1] != 0) {
      opcodes[open] = OPEN_SCAN;
    } else if (size == open + 3 && opcodes[open + 1] == ADD && operands[open + 1] == -1) {
      opcodes[open] = OPEN_CLEAR;
    } else {
      findLinear(open, size - 1);
    }
  }

  /** A cell that is changed twice in a round could wrap between the changes. */
  private void findLinear(int open, int close) {
    Map<Integer, Integer> changes = new HashMap<>();
    int offset = 0;
    for (int index = open + 1; index < close; index++) {
      if (opcodes[index] == MOVE) {
        offset += operands[index];
      } else if (opcodes[index] != ADD || changes.put(offset, operands[index]) != null) {
        return;
      }
    }
    if (offset == 0 && Math.abs(changes.getOrDefault(0, 0)) == 1) {
      opcodes[open] = LINEAR;
      opcodes[close] = LINEAR;
      linearLoops[open] = knownLoops.computeIfAbsent(changes, Transfer::new);
      linearLoops[close] = linearLoops[open];
    }
  }

  private void append(byte opcode, int operand, int start) {
    if (size == opcodes.length) {
      int capacity = size + size / 2;
      opcodes = Arrays.copyOf(opcodes, capacity);
      operands = Arrays.copyOf(operands, capacity);
      linearLoops = Arrays.copyOf(linearLoops, capacity);
      starts = Arrays.copyOf(starts, capacity);
    }
    opcodes[size] = opcode;
    operands[size] = operand;
    starts[size++] = start;
  }

  /**
   * The command of an instruction with which its moves or additions first come to a sum; at its
   * first command if the sum is zero.
   */
  Span locate(int instruction, long sum) {
    CommandReader reader = new CommandReader(source);
    long done = 0;
    while (true) {
      Command command = Objects.requireNonNull(reader.next());
      if (reader.start() >= starts[instruction]) {
        done += amount(command);
        if (sum == 0 || done == sum) {
          return new Span(reader.start(), reader.end());
        }
      }
    }
  }
}
