package dev.bf.ir.parse;

import dev.bf.ir.Diagnostic;
import dev.bf.ir.Dialect;
import dev.bf.ir.Machine;
import dev.bf.ir.Source;
import dev.bf.ir.SourceException;
import dev.bf.ir.Span;
import java.util.ArrayList;
import java.util.List;

/** Finds signs that a source is not the text that its author typed. */
public final class Damage {
  private static final String NOT_TEXT =
      "this file is not text: it has NUL bytes (UTF-16 needs a byte-order mark)";

  private static final int MAX_WARNINGS = 20;
  private static final String COMMANDS = "<>+-[].,";

  /** The last stands for any byte that is not UTF-8, as the dashes of Windows-1252 are not. */
  private static final String DASHES = "‐‑‒–—―−﹘﹣－\uFFFD";

  /** What word processors make of three full stops, and of the pairs in {@code <<->>}. */
  private static final String LIGATURES = "…«←→»";

  private Damage() {}

  /**
   * Warns of each {@code lookalike} of a command that stands among commands, or that the source is
   * {@code not-text}, in the {@code wrong-dialect} or has lost commands with its {@code line-ends}.
   *
   * @throws SourceException if it is not text, and no program either
   */
  public static List<Diagnostic> warnings(Source source) {
    if (isBinary(source)) {
      Parser.parse(source, Machine.DEFAULT, new Parser.Options(true, false));
      return List.of(Diagnostic.warning("not-text", NOT_TEXT, Span.NONE));
    }
    if (source.dialect() == Dialect.BRAINFUCK && looksLikeOok(source.text())) {
      String message =
          "this looks like Ook!, but is read as Brainfuck: name it .ook, or give --dialect=ook";
      return List.of(Diagnostic.warning("wrong-dialect", message, Span.NONE));
    }
    if (source.dialect() == Dialect.OOK
        && !source.text().isBlank()
        && new CommandReader(source).next() == null) {
      String message = "this is read as Ook!, but has no 'Ook.', 'Ook?' or 'Ook!'";
      return List.of(Diagnostic.warning("wrong-dialect", message, Span.NONE));
    }
    if (source.dialect() == Dialect.YAWF
        && source.text().indexOf('\n') < 0
        && source.text().indexOf('\r') >= 0) {
      String message =
          "these lines end in carriage returns, which YaWf ignores: save it with line feeds";
      return List.of(Diagnostic.warning("line-ends", message, Span.NONE));
    }
    return source.dialect() == Dialect.BRAINFUCK ? lookalikes(source.text()) : List.of();
  }

  /**
   * Refuses a source that is not text, which no edit would leave whole.
   *
   * @throws SourceException if it has NUL bytes
   */
  public static void requireText(Source source) {
    if (isBinary(source)) {
      throw new SourceException(source, Diagnostic.error("not-text", NOT_TEXT, Span.NONE));
    }
  }

  private static boolean isBinary(Source source) {
    return source.text().indexOf(0) >= 0;
  }

  /** Whether the first thing that Brainfuck would take for a command is the end of an "Ook.". */
  private static boolean looksLikeOok(String text) {
    int index = CommandReader.afterShebang(text);
    while (index < text.length() && COMMANDS.indexOf(text.charAt(index)) < 0) {
      index++;
    }
    String word = Dialect.OOK.word();
    return index >= word.length()
        && text.startsWith(word + ".", index - word.length())
        && text.indexOf(word, index) >= 0;
  }

  private static List<Diagnostic> lookalikes(String text) {
    List<Diagnostic> warnings = new ArrayList<>();
    int count = 0;
    for (int end = CommandReader.afterShebang(text); end < text.length(); end++) {
      int start = end;
      while (end < text.length() && isLookalike(text.charAt(end))) {
        end++;
      }
      if (end > start
          && codeBeside(text, start - 1, -1) + codeBeside(text, end, 1) > 0
          && count++ < MAX_WARNINGS) {
        String what = DASHES.indexOf(text.charAt(start)) >= 0 ? "dash" : "sign";
        String message = " is no command, and is ignored: did a word processor put it here?";
        warnings.add(
            Diagnostic.warning("lookalike", "this " + what + message, new Span(start, end)));
      }
    }
    if (count > MAX_WARNINGS) {
      String rest = (count - MAX_WARNINGS) + " more such characters are ignored";
      warnings.add(Diagnostic.warning("lookalike", rest, Span.NONE));
    }
    return warnings;
  }

  private static boolean isLookalike(char character) {
    return character > '~' && (DASHES.indexOf(character) >= 0 || LIGATURES.indexOf(character) >= 0);
  }

  /**
   * Positive if the next thing in a direction is a command, and negative if it is prose. It counts
   * most if it touches, and least from another line.
   */
  private static int codeBeside(String text, int from, int direction) {
    int weight = 4;
    for (int index = from; index >= 0 && index < text.length(); index += direction) {
      char character = text.charAt(index);
      if (character == '\n' || character == '\r') {
        weight = 1;
      } else if (character == '\t' || Character.isSpaceChar(character)) {
        weight = Math.min(weight, 2);
      } else if (COMMANDS.indexOf(character) >= 0) {
        boolean endsWord = (character == '.' || character == ',') && isInWord(text, index - 1);
        return endsWord ? -weight : weight;
      } else {
        // A lone letter may name a cell, as in x[y+x-].
        return isInWord(text, index + direction) ? -weight : -Math.min(weight, 2);
      }
    }
    return 0;
  }

  private static boolean isInWord(String text, int index) {
    return index >= 0 && index < text.length() && Character.isLetterOrDigit(text.charAt(index));
  }
}
