package dev.bf.ir;

/** A run's input, at whose next byte an engine can peek. */
public final class Lookahead {
  private final Interpreter.Io io;
  private int held = Interpreter.Io.NOT_YET;

  /** Stands before the first byte. */
  public Lookahead(Interpreter.Io io) {
    this.io = io;
  }

  /** As {@link Interpreter.Io#read}, but after a peek the next call gives the same again. */
  public int next(boolean peeks) {
    int value = held == Interpreter.Io.NOT_YET ? io.read() : held;
    held = peeks ? value : Interpreter.Io.NOT_YET;
    return value;
  }
}
