package dev.bf.cli.internal;

import dev.bf.api.ProbeListener;
import dev.bf.ir.Source;
import dev.bf.ir.Span;
import dev.bf.ir.Tape;
import java.io.PrintStream;

/**
 * What {@code --debug} shows at each {@code #} and at a stop: the place, and the cells around the
 * pointer.
 */
record TapeDump(Source source, PrintStream err) implements ProbeListener {
  private static final int RADIUS = 8;

  /** Where a span begins, as {@code file:line:column}. */
  static String place(Source source, Span span) {
    return source.name() + ":" + source.position(span.start());
  }

  @Override
  public void stopped(Span loop, int pointer, Tape tape) {
    probe(loop, pointer, tape);
  }

  @Override
  public void probe(Span span, int pointer, Tape tape) {
    StringBuilder line = new StringBuilder(span.isEmpty() ? source.name() : place(source, span));
    line.append(": pointer " + pointer);
    line.append(", cells " + (pointer - RADIUS) + " to " + (pointer + RADIUS) + ":");
    for (int cell = pointer - RADIUS; cell <= pointer + RADIUS; cell++) {
      String value = Long.toUnsignedString(tape.get(cell));
      line.append(cell == pointer ? " [" + value + "]" : " " + value);
    }
    err.println(line);
  }
}
