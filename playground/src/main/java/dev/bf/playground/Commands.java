package dev.bf.playground;

import dev.bf.ir.Command;
import dev.bf.ir.Source;
import dev.bf.ir.parse.CommandReader;
import java.util.BitSet;

/** Where a source's commands lie, by the indices of its characters. */
final class Commands {
  private final BitSet starts = new BitSet();
  private final BitSet ends = new BitSet();
  private final BitSet brackets = new BitSet();
  private final BitSet opens = new BitSet();
  private final BitSet writes = new BitSet();

  Commands(Source source) {
    CommandReader reader = new CommandReader(source);
    for (Command command = reader.next(); command != null; command = reader.next()) {
      starts.set(reader.start());
      ends.set(reader.end());
      if (command == Command.OPEN || command == Command.CLOSE) {
        brackets.set(reader.start());
        opens.set(reader.start(), command == Command.OPEN);
      } else if (command == Command.WRITE) {
        writes.set(reader.start());
      }
    }
  }

  /** The start of the command at a place, or else of the next one, or else -1. */
  int startAt(int place) {
    int end = ends.nextSetBit(place + 1);
    return end < 0 ? -1 : starts.previousSetBit(end - 1);
  }

  /** The end of the command that starts at a place, or the place if none follows. */
  int end(int start) {
    return Math.max(start, ends.nextSetBit(start + 1));
  }

  boolean writes(int start) {
    return writes.get(start);
  }

  /** The closing bracket of the innermost loop that a command is part of, or -1. */
  int loopEnd(int start) {
    int depth = opens.get(start) ? -1 : 0;
    for (int at = brackets.nextSetBit(start); at >= 0; at = brackets.nextSetBit(at + 1)) {
      depth += opens.get(at) ? 1 : -1;
      if (depth < 0) {
        return at;
      }
    }
    return -1;
  }
}
