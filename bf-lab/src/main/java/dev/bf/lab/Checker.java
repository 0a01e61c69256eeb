package dev.bf.lab;

import dev.bf.api.Limits;
import dev.bf.ir.Diagnostic;
import dev.bf.ir.Machine;
import dev.bf.ir.Source;
import dev.bf.lab.internal.Linter;
import dev.bf.lab.internal.Syntax;
import dev.bf.lab.internal.Tracer;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/**
 * Finds likely mistakes in a program, and what it needs from a machine. A source with errors is
 * reported by a {@link dev.bf.ir.SourceException}.
 */
public final class Checker {
  private Checker() {}

  /**
   * The warnings that need no run, in the order of their places. Their codes are {@code
   * endless-loop}, {@code dead-loop}, {@code cancelling-commands}, {@code command-in-comment} and
   * those of {@link dev.bf.ir.Damage}. After a thousand, one {@code too-many-warnings} counts the
   * rest.
   */
  public static List<Diagnostic> warnings(Source source, Machine machine) {
    Syntax.check(source);
    return Linter.lint(source, machine.cellSize());
  }

  /** Runs a program as it is written, without keeping its output, to see what it relies on. */
  public static Needs needs(Source source, Machine machine, InputStream input, Limits limits)
      throws IOException {
    Syntax.check(source);
    return Tracer.trace(source, machine, input, limits);
  }
}
