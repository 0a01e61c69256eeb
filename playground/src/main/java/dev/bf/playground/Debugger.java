package dev.bf.playground;

import dev.bf.ir.CommandReader;
import dev.bf.ir.Execution;
import dev.bf.ir.Interpreter;
import dev.bf.ir.Program;
import dev.bf.ir.Source;
import dev.bf.ir.Span;
import java.util.BitSet;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSObject;

/** Runs a program one command at a time. Places in the source are indices of its characters. */
public final class Debugger {
  private final Execution execution;
  private final BitSet commandStarts = new BitSet();
  private final BitSet commandEnds = new BitSet();
  private final BitSet breakpoints = new BitSet();
  private int current;
  private boolean atBreakpoint;

  Debugger(Source source, Program program, Console console) {
    CommandReader reader = new CommandReader(source);
    while (reader.next() != null) {
      commandStarts.set(reader.start());
      commandEnds.set(reader.end());
    }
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
    execution = Interpreter.of(program, Interpreter.Pauses.EVERYWHERE).start(io);
  }

  /** Stops from now on at the command that lies at each place, or else at the next one. */
  @JSExport
  public void setBreakpoints(int[] places) {
    breakpoints.clear();
    for (int place : places) {
      int end = commandEnds.nextSetBit(place + 1);
      if (end >= 0) {
        breakpoints.set(commandStarts.previousSetBit(end - 1));
      }
    }
  }

  /**
   * Goes on by at most this many commands. The first call only arrives at the first command.
   *
   * @return the name of an {@link Execution.Stop}; {@code PAUSED} at a breakpoint or the count
   */
  @JSExport
  public String advance(int commands) {
    atBreakpoint = false;
    for (int done = 0; done < commands && !atBreakpoint; done++) {
      // There is a pause in each round of a loop, so one step always reaches the next.
      Execution.Stop stop = execution.resume(1);
      if (stop != Execution.Stop.PAUSED) {
        return stop.name();
      }
      Span span = execution.statement().span();
      current = execution.atLoopEnd() ? commandStarts.previousSetBit(span.end() - 1) : span.start();
      atBreakpoint = breakpoints.get(current);
    }
    return Execution.Stop.PAUSED.name();
  }

  /** Whether the latest advance ended at a breakpoint. */
  @JSExport
  public boolean atBreakpoint() {
    return atBreakpoint;
  }

  /** Where the next command starts. */
  @JSExport
  public int from() {
    return current;
  }

  /** Where the next command ends. */
  @JSExport
  public int to() {
    return Math.max(current, commandEnds.nextSetBit(current + 1));
  }

  /** The pointer's position. */
  @JSExport
  public int pointer() {
    return execution.pointer();
  }

  /** The lowest position that the pointer has had. */
  @JSExport
  public int leftmost() {
    return execution.lowestPointer();
  }

  /** The cell at a position, in unsigned decimal: a JavaScript number cannot hold 64 bits. */
  @JSExport
  public String cell(int position) {
    return Long.toUnsignedString(execution.tape().get(position));
  }

  /** The JavaScript side of {@link Interpreter.Io}. */
  public interface Console extends JSObject {
    /** As {@link Interpreter.Io#read}. */
    int read();

    /** As {@link Interpreter.Io#write}. */
    void write(int value);
  }
}
