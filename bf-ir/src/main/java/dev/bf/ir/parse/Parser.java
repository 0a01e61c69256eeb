package dev.bf.ir.parse;

import dev.bf.ir.Command;
import dev.bf.ir.Diagnostic;
import dev.bf.ir.Machine;
import dev.bf.ir.Pass;
import dev.bf.ir.Program;
import dev.bf.ir.Source;
import dev.bf.ir.SourceException;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;

/**
 * Turns a source into a program: its commands as written, and among them what its machine needs at
 * the ends of the tape and for its encoding.
 */
public final class Parser {
  /** How deep the loops of a source may nest. */
  public static final int MAX_NESTING = 100_000;

  /**
   * Only so many statements have a span, as more would not fit in memory. If repeats are counted a
   * quarter as many do, since the passes that follow make larger statements of them.
   */
  public static final int MAX_SPANNED = 1 << 22;

  /** A file that is no program at all can hold millions of stray brackets. */
  private static final int MAX_ERRORS = 20;

  /** How many statements pass between looks at whether the thread was interrupted. */
  private static final int SLICE = 1 << 14;

  private final Source source;
  private final Options options;
  private final ProgramBuilder builder;
  private final List<Diagnostic> errors = new ArrayList<>();
  private int strayBrackets;

  private Parser(Source source, Machine machine, Options options) {
    this.source = source;
    this.options = options;
    int maxSpanned = options.countRepeats() ? MAX_SPANNED / 4 : MAX_SPANNED;
    builder = new ProgramBuilder(machine, maxSpanned, options.placeLoops());
  }

  /**
   * Parses a source into one statement for each command.
   *
   * @throws SourceException if the source has errors or is past a limit
   */
  public static Program parse(Source source, Machine machine) {
    return parse(source, machine, new Options(false, false));
  }

  /**
   * Parses a source.
   *
   * @throws SourceException if the source has errors or is past a limit
   * @throws CancellationException if the thread is interrupted during a long parse
   */
  public static Program parse(Source source, Machine machine, Options options) {
    if (source.text().length() > Source.MAX_LENGTH) {
      throw new SourceException(
          source,
          Diagnostic.error("too-large", "the source is over the limit of 128 MiB", Span.NONE));
    }
    try {
      return new Parser(source, machine, options).parse();
    } catch (SourceException e) {
      Damage.requireText(source);
      throw e;
    }
  }

  private Program parse() {
    CommandReader reader = new CommandReader(source);
    Command command = reader.next();
    int end = CommandReader.afterShebang(source.text());
    for (int statements = 1; command != null; statements++) {
      if (statements % SLICE == 0) {
        Pass.stopIfInterrupted();
      }
      addProbes(end, reader.start());
      int start = reader.start();
      boolean repeats = repeats(command);
      int count = 0;
      Command next;
      do {
        count += repeats ? 1 + reader.skipCopies() : 1;
        end = reader.end();
        next = reader.next();
      } while (next == command && repeats);
      add(command, count, new Span(start, end));
      command = next;
    }
    addProbes(end, source.text().length());
    for (Span open : builder.openBrackets()) {
      boolean escaped = open.start() > 0 && source.text().charAt(open.start() - 1) == '\033';
      unmatched(
          "'[' has no matching ']'" + (escaped ? ": it is in a terminal's colour code" : ""), open);
    }
    if (strayBrackets > errors.size()) {
      errors.remove(MAX_ERRORS - 1);
      String rest = (strayBrackets - errors.size()) + " more brackets are unmatched";
      errors.add(Diagnostic.error("unmatched-bracket", rest, Span.NONE));
    }
    if (!errors.isEmpty()) {
      throw new SourceException(source, errors);
    }
    return Utf8.spell(Edges.spell(builder.build(), !options.countRepeats()));
  }

  private boolean repeats(Command command) {
    return options.countRepeats() && !options.probes() && command.isCounted();
  }

  private void addProbes(int from, int to) {
    for (int index = from; options.probes() && index < to; index++) {
      if (source.text().charAt(index) == '#') {
        builder.probe(new Span(index, index + 1));
      }
    }
  }

  private void add(Command command, int count, Span span) {
    switch (command) {
      case RIGHT -> builder.move(count, span);
      case LEFT -> builder.move(-count, span);
      case INCREMENT -> builder.change(count, span);
      case DECREMENT -> builder.change(-count, span);
      case WRITE -> builder.write(span);
      case READ -> builder.read(span);
      case OPEN -> {
        if (builder.depth() == MAX_NESTING) {
          throw new SourceException(
              source,
              Diagnostic.error("too-deep", "loops nest deeper than the limit of 100,000", span));
        }
        builder.open(span);
      }
      case CLOSE -> {
        if (builder.depth() == 0) {
          unmatched("']' has no matching '['", span);
        } else {
          builder.close(span);
        }
      }
    }
  }

  private void unmatched(String message, Span span) {
    if (strayBrackets++ < MAX_ERRORS) {
      errors.add(Diagnostic.error("unmatched-bracket", message, span));
    }
  }

  /**
   * How to parse.
   *
   * @param countRepeats whether a repeated {@code + - > <} is one statement. This spares a large
   *     source a node for each command when compaction is to follow anyway.
   * @param probes whether each {@code #} is a {@link Statement.Probe}
   * @param placeLoops whether loops have spans even past {@link #MAX_SPANNED}, whatever the memory
   */
  public record Options(boolean countRepeats, boolean probes, boolean placeLoops) {
    /** The options for a program that is not to be profiled. */
    public Options(boolean countRepeats, boolean probes) {
      this(countRepeats, probes, false);
    }
  }
}
