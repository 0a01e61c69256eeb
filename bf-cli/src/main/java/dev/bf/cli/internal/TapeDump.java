package dev.bf.cli.internal;

import dev.bf.api.ProbeListener;
import dev.bf.ir.Source;
import dev.bf.ir.Span;
import dev.bf.ir.Tape;
import java.io.PrintStream;

/** What {@code --debug} shows at each {@code #}: its place, and the cells around the pointer. */
record TapeDump(Source source, PrintStream err) implements ProbeListener {
  private static final int RADIUS = 8;

  @Override
  public void probe(Span span, int pointer, Tape tape) {
    StringBuilder line = new StringBuilder(source.name() + ":" + source.position(span.start()));
    line.append(": pointer " + pointer);
    line.append(", cells " + (pointer - RADIUS) + " to " + (pointer + RADIUS) + ":");
    for (int cell = pointer - RADIUS; cell <= pointer + RADIUS; cell++) {
      String value = Long.toUnsignedString(tape.get(cell));
      line.append(cell == pointer ? " [" + value + "]" : " " + value);
    }
    err.println(line);
  }
}
