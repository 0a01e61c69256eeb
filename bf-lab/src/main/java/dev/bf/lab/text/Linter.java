package dev.bf.lab.text;

import dev.bf.ir.CellSize;
import dev.bf.ir.Command;
import dev.bf.ir.Diagnostic;
import dev.bf.ir.Dialect;
import dev.bf.ir.Source;
import dev.bf.ir.Span;
import dev.bf.ir.parse.CommandReader;
import dev.bf.ir.parse.Damage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Finds likely mistakes in one walk over a well-formed source, without running it. */
final class Linter {
  /** Generated programs can earn millions. */
  private static final int MAX_WARNINGS = 1000;

  private static final Map<Command, Command> OPPOSITES =
      Map.of(
          Command.RIGHT, Command.LEFT,
          Command.LEFT, Command.RIGHT,
          Command.INCREMENT, Command.DECREMENT,
          Command.DECREMENT, Command.INCREMENT);

  private final Source source;
  private final CellSize cellSize;
  private final CommandReader reader;
  private final Iterator<LoopEffect> loops;
  private final KnownCells cells;
  private final Deque<OpenLoop> open = new ArrayDeque<>();
  private final List<Diagnostic> warnings = new ArrayList<>();
  private int warningCount;

  private @Nullable Command previous;
  private int previousStart;
  private int previousEnd;
  private int cancelledUpTo;
  private int clearedUpTo = -1;

  private Linter(Source source, CellSize cellSize) {
    this.source = source;
    this.cellSize = cellSize;
    reader = new CommandReader(source);
    loops = LoopEffect.ofLoops(source).iterator();
    cells = new KnownCells(cellSize);
  }

  /** The warnings, in the order of their places. */
  static List<Diagnostic> lint(Source source, CellSize cellSize) {
    return new Linter(source, cellSize).lint();
  }

  private List<Diagnostic> lint() {
    for (Command command = reader.next(); command != null; command = reader.next()) {
      checkCancelling(command);
      int start = reader.start();
      switch (command) {
        case RIGHT -> cells.move(1);
        case LEFT -> cells.move(-1);
        case INCREMENT -> cells.add(1);
        case DECREMENT -> cells.add(-1);
        case WRITE -> checkProse("this full stop looks like prose, but it writes a byte");
        case READ -> {
          checkProse("this comma looks like prose, but it reads a byte");
          cells.forget(0, 0);
        }
        case OPEN -> enter(loops.next());
        case CLOSE -> leave(open.pop());
      }
      boolean skipped = reader.start() != start;
      previous = skipped ? Command.CLOSE : command;
      previousStart = reader.start();
      previousEnd = reader.end();
    }
    warnings.addAll(Damage.warnings(source));
    warnings.sort(Comparator.comparingInt(warning -> warning.span().start()));
    if (warningCount > MAX_WARNINGS) {
      String rest = (warningCount - MAX_WARNINGS) + " more warnings are left out";
      warnings.add(Diagnostic.warning("too-many-warnings", rest, Span.NONE));
    }
    return warnings;
  }

  /** Commands that a space or a comment keeps apart are taken to be two deliberate steps. */
  private void checkCancelling(Command command) {
    if (previous != null && OPPOSITES.get(command) == previous && previousEnd == reader.start()) {
      if (previousStart >= cancelledUpTo) {
        String pair = Dialect.BRAINFUCK.spelling(previous) + Dialect.BRAINFUCK.spelling(command);
        Span span = new Span(previousStart, reader.end());
        warn("cancelling-commands", "the commands '" + pair + "' cancel out", span);
      }
      cancelledUpTo = reader.end();
    }
  }

  private void checkProse(String message) {
    if (source.dialect() == Dialect.BRAINFUCK
        && Prose.isPunctuation(source.text(), previousEnd, reader.start())) {
      warn("command-in-comment", message, new Span(reader.start(), reader.end()));
    }
  }

  private void enter(LoopEffect loop) {
    OptionalLong entry = cells.current();
    if (entry.equals(OptionalLong.of(0))) {
      if (!isMeantToBeSkipped(loop)) {
        warn("dead-loop", "this loop never runs: its cell is always zero here", loop.span());
      }
      skip(loop);
    } else {
      open.push(new OpenLoop(loop, entry));
      cells.forget(loop);
    }
    if (loop.isClear()) {
      clearedUpTo = loop.span().end();
    }
  }

  /** Comments are, and so is clearing a cell to be safe, unless it is the second time in a row. */
  private boolean isMeantToBeSkipped(LoopEffect loop) {
    if (loop.isClear()) {
      return reader.start() != clearedUpTo;
    }
    int letters = Prose.countLetters(source.text(), loop.span());
    return letters > (previous == null ? 0 : loop.commands());
  }

  private void skip(LoopEffect loop) {
    while (reader.end() < loop.span().end()) {
      if (reader.next() == Command.OPEN) {
        loops.next();
      }
    }
  }

  private void leave(OpenLoop loop) {
    String reason = whyEndless(loop.effect, loop.entry);
    if (reason != null) {
      String when = loop.entry.isPresent() ? "" : " once it is entered";
      warn("endless-loop", "this loop never ends" + when + ": " + reason, loop.effect.span());
    }
    cells.forget(loop.effect);
    cells.set(0);
  }

  private @Nullable String whyEndless(LoopEffect loop, OptionalLong entry) {
    if (loop.hasFixedStep()) {
      long step = cellSize.signed(loop.step());
      if (step == 0) {
        return "its cell does not change";
      }
      if (entry.isPresent() && entry.getAsLong() % Long.lowestOneBit(step) != 0) {
        String start = Long.toUnsignedString(entry.getAsLong());
        return "steps of " + step + " from " + start + " never reach zero";
      }
    }
    return cells.current().orElse(0) != 0 ? "its cell is never zero at the ']'" : null;
  }

  private void warn(String code, String message, Span span) {
    if (warningCount++ < MAX_WARNINGS) {
      warnings.add(Diagnostic.warning(code, message, span));
    }
  }

  /** A loop that the walk is inside, with its cell's value before the first round. */
  private record OpenLoop(LoopEffect effect, OptionalLong entry) {}
}
