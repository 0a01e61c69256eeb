package dev.bf.lab.text;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.bf.ir.Command;
import dev.bf.ir.Dialect;
import dev.bf.ir.Source;
import dev.bf.ir.Span;
import dev.bf.ir.parse.CommandReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;

/** Spells a program in another dialect. */
public final class Converter {
  private static final int LINE_WIDTH = 80;
  private static final int LONGEST_SPELT_RUN = 12;

  private Converter() {}

  /**
   * Writes a source's commands, in ASCII. Comments are left out, since those of one dialect are
   * commands in another. The result is broken into lines, unless white space is its code.
   *
   * @throws dev.bf.ir.SourceException if the source has errors; nothing is written then
   */
  public static void convert(Source source, Dialect dialect, OutputStream out) throws IOException {
    SourceTools.checkSyntax(source);
    Writer text = new BufferedWriter(new OutputStreamWriter(out, US_ASCII));
    String lineEnd = dialect == Dialect.BRAINFUCK || dialect == Dialect.OOK ? "\n" : "";
    int perLine = LINE_WIDTH / (dialect.spelling(Command.RIGHT) + dialect.separator()).length();
    CommandReader reader = new CommandReader(source);
    int count = 0;
    for (Command command = reader.next(); command != null; command = reader.next()) {
      if (count > 0) {
        text.write(count % perLine == 0 ? lineEnd : dialect.separator());
      }
      text.write(dialect.spelling(command));
      count++;
    }
    text.write(count > 0 ? lineEnd : "");
    text.flush();
  }

  /**
   * The start of a stretch of source as Brainfuck, for people to read. A long run of one command is
   * counted, as in {@code >×45}. An ellipsis stands for all that follows the width.
   */
  public static String excerpt(Source source, Span span, int width) {
    CommandReader reader = new CommandReader(source, span);
    StringBuilder excerpt = new StringBuilder();
    Command next = reader.next();
    while (next != null && excerpt.length() < width) {
      Command command = next;
      int count = 0;
      for (; next == command; next = reader.next()) {
        count++;
      }
      String spelling = Dialect.BRAINFUCK.spelling(command);
      excerpt.append(count > LONGEST_SPELT_RUN ? spelling + "×" + count : spelling.repeat(count));
    }
    // Three full stops would pass for commands.
    return next == null ? excerpt.toString() : excerpt + "…";
  }
}
