package dev.bf.playground;

import dev.bf.ir.Encoding;
import dev.bf.ir.Execution;
import dev.bf.ir.Interpreter;
import dev.bf.ir.Machine;
import dev.bf.ir.Source;
import dev.bf.ir.Span;
import dev.bf.ir.parse.Parser;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSObject;

/**
 * Runs a program one command at a time, forwards and back. Places in the source are indices of its
 * characters, and the reasons for a stop are named as in {@code messages.d.ts}.
 */
public final class Debugger {
  private static final int MOMENTS = 1 << 20;
  private static final int NO_GOAL = Integer.MAX_VALUE;

  private final Execution execution;
  private final Console console;
  private final Encoding encoding;
  private final Commands commands;
  private final int endOfSource;
  private final History history = new History(MOMENTS);
  private final BitSet breakpoints = new BitSet();
  private final Set<Integer> watched = new HashSet<>();

  /** The run pauses at any command past this place. */
  private int goal = NO_GOAL;

  /** Why the run can go no further than its latest moment. */
  private @Nullable String ending;

  /** A run that stands before its first command. */
  Debugger(Source source, Machine machine, Console console) {
    this.console = console;
    encoding = machine.io();
    Interpreter.Io io =
        new Interpreter.Io() {
          @Override
          public int read() {
            return console.read();
          }

          @Override
          public void write(int value) {
            console.write(value);
          }
        };
    execution =
        Interpreter.of(Parser.parse(source, machine), Interpreter.Pauses.EVERYWHERE).start(io);
    commands = new Commands(source);
    endOfSource = source.text().length();
    execute();
  }

  /** Stops from now on at the command that lies at each place, or else at the next one. */
  @JSExport
  public void setBreakpoints(int[] places) {
    breakpoints.clear();
    for (int place : places) {
      int start = commands.startAt(place);
      if (start >= 0) {
        breakpoints.set(start);
      }
    }
  }

  /** Stops from now on after a command that changes the cell at one of these positions. */
  @JSExport
  public void setWatches(int[] positions) {
    watched.clear();
    for (int position : positions) {
      watched.add(position);
    }
  }

  /** Sets whether to pause on leaving the loop that the run is in now. */
  @JSExport
  public void pauseAfterLoop(boolean wanted) {
    goal = wanted && inLoop() ? commands.loopEnd(from()) : NO_GOAL;
  }

  /**
   * Goes on by at most this many commands. Returns why it stopped: {@code running} at the count.
   */
  @JSExport
  public String advance(int count) {
    for (int done = 0; done < count && !hasEnded(); done++) {
      int pointer = history.pointer();
      long value = history.value();
      if (!history.atLatest()) {
        repeat();
      } else if (!execute()) {
        return "waiting";
      }
      if (hasEnded()) {
        break;
      }
      if (history.pointer() == pointer && history.value() != value && watched.contains(pointer)) {
        return "watch";
      }
      if (breakpoints.get(from()) || from() > goal) {
        return from() > goal ? "paused" : "breakpoint";
      }
    }
    return ending != null && hasEnded() ? ending : "running";
  }

  /** Takes back the latest command, if it is still remembered. */
  @JSExport
  public void back() {
    if (canGoBack()) {
      history.move(-1);
      if (commands.writes(from())) {
        for (int bytes = encoding.encode(history.value()).length; bytes > 0; bytes--) {
          console.unwrite();
        }
      }
    }
  }

  private boolean hasEnded() {
    return ending != null && history.atLatest();
  }

  /** Runs a command again that was taken back. A read gives what it gave before. */
  private void repeat() {
    if (commands.writes(from())) {
      for (byte value : encoding.encode(history.value())) {
        console.write(value & 0xFF);
      }
    }
    history.move(1);
  }

  /** Runs a command for the first time. Returns false if it lacks input. */
  private boolean execute() {
    int place = endOfSource;
    switch (resumeToCommand()) {
      case NEEDS_INPUT -> {
        return false;
      }
      case PAUSED -> {
        Span span = execution.statement().span();
        place = execution.atLoopEnd() ? commands.startAt(span.end() - 1) : span.start();
      }
      case HANG -> ending = "endless";
      case TAPE_EXHAUSTED -> ending = "exhausted";
      default -> ending = "finished";
    }
    history.add(place, execution.pointer(), execution.tape().get(execution.pointer()));
    return true;
  }

  /** Passes over what the machine adds among the commands, which has no place in the source. */
  private Execution.Stop resumeToCommand() {
    Execution.Stop stop;
    do {
      // There is a pause in each round of a loop, so one step always reaches the next.
      stop = execution.resume(1);
    } while (stop == Execution.Stop.PAUSED && execution.statement().span().isEmpty());
    return stop;
  }

  /** Whether there is a command to take back. */
  @JSExport
  public boolean canGoBack() {
    return history.canGoBack();
  }

  /** Whether the next command is part of a loop. */
  @JSExport
  public boolean inLoop() {
    return commands.loopEnd(from()) >= 0;
  }

  /** Where the next command starts. */
  @JSExport
  public int from() {
    return history.place();
  }

  /** Where the next command ends. */
  @JSExport
  public int to() {
    return commands.end(from());
  }

  /** The pointer's position. */
  @JSExport
  public int pointer() {
    return history.pointer();
  }

  /** The lowest position that the pointer has had. */
  @JSExport
  public int leftmost() {
    return execution.lowestPointer();
  }

  /** The cell at a position, in unsigned decimal: a JavaScript number cannot hold 64 bits. */
  @JSExport
  public String cell(int position) {
    return Long.toUnsignedString(history.cell(position, execution.tape()::get));
  }

  /** The JavaScript side of {@link Interpreter.Io}. */
  public interface Console extends JSObject {
    /** As {@link Interpreter.Io#read}. */
    int read();

    /** As {@link Interpreter.Io#write}. */
    void write(int value);

    /** Takes back the last byte. */
    void unwrite();
  }
}
