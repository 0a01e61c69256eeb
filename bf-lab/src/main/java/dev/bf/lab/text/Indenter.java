package dev.bf.lab.text;

import dev.bf.ir.Command;
import dev.bf.ir.Diagnostic;
import dev.bf.ir.Source;
import dev.bf.ir.SourceException;
import dev.bf.ir.Span;
import dev.bf.ir.parse.CommandReader;
import java.util.ArrayList;
import java.util.List;

/**
 * Indents a well-formed Brainfuck source line by line. A line with a comment is never broken or
 * joined. Only commands and blanks are measured, so the result does not depend on how comments are
 * encoded.
 */
final class Indenter {
  private static final int STEP = 2;

  /** Deeper loops are not indented further, or the result could be of quadratic size. */
  private static final int MAX_DEPTH = 40;

  private static final int TAB_STOP = 8;

  /** A comment that stands this far from its code is taken to be in a column of comments. */
  private static final int COLUMN_GAP = 2;

  /** Lines of bare commands that are equally long, and this long, were wrapped by a program. */
  private static final int WRAPPED_WIDTH = 60;

  private static final int NO_COLUMN = Integer.MAX_VALUE;

  private final Source source;
  private final String text;
  private final String lineEnd;
  private final StringBuilder out = new StringBuilder();

  /** Lines without commands, which wait to be moved as one block. */
  private final List<String> paragraph = new ArrayList<>();

  /** Lines of bare commands, of which all but the last look wrapped. */
  private final List<String> block = new ArrayList<>();

  private int depth;
  private int blankLines;
  private int latestCommentColumn = NO_COLUMN;

  private Indenter(Source source) {
    this.source = source;
    text = source.text();
    int end = endOfLine(0);
    lineEnd = text.startsWith("\r\n", end) ? "\r\n" : text.startsWith("\r", end) ? "\r" : "\n";
  }

  static String indent(Source source) {
    return new Indenter(source).indent(header(source));
  }

  /** The loops before all other commands never run. With a comment in them, they are prose. */
  private static Span header(Source source) {
    CommandReader reader = new CommandReader(source);
    Command command = reader.next();
    int start = reader.start();
    int end = start;
    for (int open = 0; command == Command.OPEN || open > 0; command = reader.next()) {
      open += command == Command.OPEN ? 1 : command == Command.CLOSE ? -1 : 0;
      end = reader.end();
    }
    String loops = source.text().substring(start, end).replace('\n', ' ').replace('\r', ' ');
    return commentStart(loops) < loops.length() ? new Span(start, end) : new Span(0, 0);
  }

  private String indent(Span header) {
    for (int start = 0; start < text.length(); ) {
      int end = endOfLine(start);
      String line = text.substring(start, blanksBefore(text, start, end));
      if (start == 0 && line.startsWith("#!")) {
        write(line);
      } else if ((start < header.end() && end > header.start())
          // At the margin, this would become a line to skip.
          || (start == 0 && line.startsWith("#!", LineBreaker.skipBlanks(line, 0)))) {
        endParagraph();
        endBlock();
        write(line);
        follow(line);
      } else {
        add(line);
      }
      start = end + (text.startsWith("\r\n", end) ? 2 : 1);
    }
    endParagraph();
    endBlock();
    return out.toString();
  }

  private int endOfLine(int from) {
    int index = from;
    while (index < text.length() && text.charAt(index) != '\n' && text.charAt(index) != '\r') {
      index++;
    }
    return index;
  }

  private void add(String line) {
    int comment = commentStart(line);
    boolean bare = !line.isEmpty() && comment == line.length();
    if (!bare || !blockGoesOn()) {
      endBlock();
    }
    if (!line.isEmpty() && !hasCommand(line)) {
      paragraph.add(line);
      return;
    }
    endParagraph();
    if (bare) {
      block.add(line);
    } else if (line.isEmpty()) {
      write(line);
    } else {
      addCommented(line, LineBreaker.skipBlanks(line, 0), comment);
    }
  }

  private boolean blockGoesOn() {
    int width = block.isEmpty() ? 0 : block.get(0).length();
    return width >= WRAPPED_WIDTH && block.get(block.size() - 1).length() == width;
  }

  /** If wrapped lines must be broken, their old breaks go, as they mean nothing. */
  private void endBlock() {
    block.replaceAll(String::strip);
    boolean inShape = block.stream().allMatch(line -> LineBreaker.pieces(line).size() == 1);
    for (String piece : inShape ? block : LineBreaker.pieces(String.join("", block))) {
      write(margin(follow(piece)) + piece);
    }
    block.clear();
  }

  private void addCommented(String line, int start, int comment) {
    int codeEnd = blanksBefore(line, start, comment);
    String code = margin(follow(line)) + line.substring(start, codeEnd);
    String gap = line.substring(codeEnd, comment);
    if (gap.length() >= COLUMN_GAP) {
      gap = " ".repeat(Math.max(COLUMN_GAP, column(line, comment) - column(code, code.length())));
    }
    write(code + gap + line.substring(comment));
    if (codeEnd > start) {
      latestCommentColumn = column(code + gap, code.length() + gap.length());
    }
  }

  /** A paragraph keeps its shape. One that continues a comment beside code also keeps its place. */
  private void endParagraph() {
    int left = Integer.MAX_VALUE;
    for (String line : paragraph) {
      left = Math.min(left, column(line, LineBreaker.skipBlanks(line, 0)));
    }
    int shift = left >= latestCommentColumn ? 0 : margin(depth).length() - left;
    for (String line : paragraph) {
      int start = LineBreaker.skipBlanks(line, 0);
      write(" ".repeat(column(line, start) + shift) + line.substring(start));
    }
    paragraph.clear();
  }

  /**
   * Follows a line's brackets, and returns its depth: outside the loops that it starts by ending.
   */
  private int follow(String line) {
    int lineDepth = depth;
    int others = 0;
    for (int index = 0; index < line.length(); index++) {
      char character = line.charAt(index);
      depth += character == '[' ? 1 : character == ']' ? -1 : 0;
      if (character == ']' && others <= 1) {
        lineDepth = Math.min(lineDepth, depth);
      } else if (isCommand(character)) {
        others++;
      }
    }
    return lineDepth;
  }

  /** Blank lines wait for the next line, so that none are left at the end. */
  private void write(String line) {
    latestCommentColumn = NO_COLUMN;
    if (line.isEmpty()) {
      blankLines++;
    } else {
      out.append(lineEnd.repeat(blankLines)).append(line).append(lineEnd);
      blankLines = 0;
    }
    // Margins can make a source forty times as long, and nothing would read it again.
    if (out.length() > Source.MAX_LENGTH) {
      String message = "indented, the source would be over the limit of 128 MiB";
      throw new SourceException(source, Diagnostic.error("too-large", message, Span.NONE));
    }
  }

  private static String margin(int depth) {
    return " ".repeat(STEP * Math.min(depth, MAX_DEPTH));
  }

  private static int column(String line, int end) {
    int column = 0;
    for (int index = 0; index < end; index++) {
      column += line.charAt(index) == '\t' ? TAB_STOP - column % TAB_STOP : 1;
    }
    return column;
  }

  private static int blanksBefore(String text, int start, int end) {
    int index = end;
    while (index > start && LineBreaker.isBlank(text.charAt(index - 1))) {
      index--;
    }
    return index;
  }

  private static int commentStart(String line) {
    int index = 0;
    while (index < line.length()
        && (isCommand(line.charAt(index)) || LineBreaker.isBlank(line.charAt(index)))) {
      index++;
    }
    return index;
  }

  private static boolean hasCommand(String line) {
    return line.chars().anyMatch(Indenter::isCommand);
  }

  private static boolean isCommand(int character) {
    return switch (character) {
      case '<', '>', '+', '-', '[', ']', '.', ',' -> true;
      default -> false;
    };
  }
}
