package dev.bf.lab.text;

import dev.bf.ir.Command;
import dev.bf.ir.Diagnostic;
import dev.bf.ir.Dialect;
import dev.bf.ir.Machine;
import dev.bf.ir.Source;
import dev.bf.ir.TapeKind;
import dev.bf.ir.parse.CommandReader;
import dev.bf.ir.parse.Parser;
import java.util.List;

/**
 * What an editor asks about a source. Each method reports a source with errors by a {@link
 * dev.bf.ir.SourceException}. They need only {@code bf-ir}, and no threads, files or reflection.
 */
public final class SourceTools {
  private SourceTools() {}

  /** Only reports errors, so that other tools can count on a source's being well formed. */
  public static void checkSyntax(Source source) {
    Parser.parse(source, Machine.DEFAULT, new Parser.Options(true, false));
  }

  /**
   * The text, indented by loop depth. Only white space changes, so a dialect other than Brainfuck
   * is returned as it is. A result that would be past the limit of a source is an error.
   */
  public static String format(Source source) {
    checkSyntax(source);
    return source.dialect() == Dialect.BRAINFUCK ? Indenter.indent(source) : source.text();
  }

  /** The commands alone, in the source's own dialect. */
  public static String minify(Source source) {
    checkSyntax(source);
    StringBuilder commands = new StringBuilder();
    CommandReader reader = new CommandReader(source);
    for (Command command = reader.next(); command != null; command = reader.next()) {
      commands.append(commands.length() == 0 ? "" : source.dialect().separator());
      commands.append(source.dialect().spelling(command));
    }
    return commands.toString();
  }

  /**
   * The warnings that need no run, in the order of their places. Their codes are {@code
   * endless-loop}, {@code dead-loop}, {@code cancelling-commands}, {@code command-in-comment} and
   * those of {@link dev.bf.ir.parse.Damage}. After a thousand, one {@code too-many-warnings} counts
   * the rest.
   */
  public static List<Diagnostic> warnings(Source source, Machine machine) {
    checkSyntax(source);
    List<Diagnostic> warnings = Linter.lint(source, machine.cellSize());
    // What is known of two cells is wrong if they are the same one.
    boolean cellsMayMeet =
        machine.tape() == TapeKind.RING && source.text().length() >= machine.tapeSize();
    return warnings.stream().filter(it -> !(cellsMayMeet && it.code().endsWith("-loop"))).toList();
  }
}
