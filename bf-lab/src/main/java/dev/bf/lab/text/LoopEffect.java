package dev.bf.lab.text;

import dev.bf.ir.Command;
import dev.bf.ir.Source;
import dev.bf.ir.Span;
import dev.bf.ir.parse.CommandReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** What one round of a loop may do to the tape. Offsets count from the cell that it tests. */
final class LoopEffect {
  private final int start;
  private int end;
  private int commands;
  private int offset;
  private boolean balanced = true;
  private int lowest;
  private int highest;
  private int step;
  private boolean stepIsWholeChange = true;

  private LoopEffect(int start) {
    this.start = start;
  }

  /** The effects of a well-formed source's loops, in the order of their opening brackets. */
  static List<LoopEffect> ofLoops(Source source) {
    List<LoopEffect> loops = new ArrayList<>();
    Deque<LoopEffect> outer = new ArrayDeque<>();
    LoopEffect loop = new LoopEffect(0);
    CommandReader reader = new CommandReader(source);
    for (Command command = reader.next(); command != null; command = reader.next()) {
      if (command == Command.OPEN) {
        outer.push(loop);
        loop = new LoopEffect(reader.start());
        loops.add(loop);
      } else if (command == Command.CLOSE) {
        loop.end = reader.end();
        loop.balanced &= loop.offset == 0;
        outer.element().add(loop);
        loop = outer.pop();
      } else {
        loop.add(command);
      }
    }
    return loops;
  }

  private void add(Command command) {
    commands++;
    switch (command) {
      case RIGHT -> offset++;
      case LEFT -> offset--;
      case INCREMENT -> change(1);
      case DECREMENT -> change(-1);
      case READ -> overwrite(offset, offset);
      default -> {}
    }
  }

  private void add(LoopEffect inner) {
    commands += inner.commands + 2;
    balanced &= inner.balanced;
    overwrite(offset + inner.lowest, offset + inner.highest);
  }

  private void change(int amount) {
    step += offset == 0 ? amount : 0;
    include(offset, offset);
  }

  private void overwrite(int from, int to) {
    stepIsWholeChange &= from > 0 || to < 0;
    include(from, to);
  }

  private void include(int from, int to) {
    lowest = Math.min(lowest, from);
    highest = Math.max(highest, to);
  }

  Span span() {
    return new Span(start, end);
  }

  /** How many commands lie between the brackets. */
  int commands() {
    return commands;
  }

  /** Whether each round surely ends on the cell that it began on. If not, offsets mean nothing. */
  boolean isBalanced() {
    return balanced;
  }

  /** No cell below this offset changes. */
  int lowest() {
    return lowest;
  }

  /** No cell above this offset changes. */
  int highest() {
    return highest;
  }

  /** Whether each round adds just {@link #step} to the cell that the loop tests. */
  boolean hasFixedStep() {
    return balanced && stepIsWholeChange;
  }

  int step() {
    return step;
  }

  /** Whether the loop is {@code [-]} or {@code [+]}. */
  boolean isClear() {
    return commands == 1 && step != 0;
  }
}
