package dev.bf.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.bf.ir.Source;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Puts C's {@code #line} into generated text. Statements pass through the templates with marks in
 * them, which are taken out here, so any template will do, however it lays out its lines.
 */
final class LineDirectives {
  private static final Pattern MARK = Pattern.compile("\0([0-9]+)\0");

  /** Marks what follows as the output's own. */
  static final String GENERATED = "\0" + 0 + "\0";

  private final Source source;
  private final String outputName;

  /** The line of the source that the latest mark gave, or zero. */
  private int marked;

  /** The line of the source that the C compiler takes the next for, or zero. */
  private int presumed;

  private int written;

  /** What is written of the current line, which an earlier part may have begun. */
  private String current = "";

  /** Whether the line before ended in a backslash. */
  private boolean continued;

  LineDirectives(Source source, String outputName) {
    this.source = source;
    this.outputName = outputName;
  }

  /** Marks what follows as coming from an index of the source. */
  String mark(int index) {
    return "\0" + source.line(index) + "\0";
  }

  /** The next part of the output, with directives in place of its marks. */
  String resolve(String part) {
    StringBuilder out = new StringBuilder();
    boolean first = true;
    for (String line : Splitter.on('\n').split(part)) {
      if (!first) {
        out.append('\n');
        endLine();
      }
      first = false;
      resolveLine(line, out);
    }
    return out.toString();
  }

  private void resolveLine(String line, StringBuilder out) {
    StringBuilder code = new StringBuilder();
    int wanted = marked;
    Matcher mark = MARK.matcher(line);
    while (mark.find()) {
      mark.appendReplacement(code, "");
      marked = Integer.parseInt(mark.group(1));
      wanted = code.chars().allMatch(Character::isWhitespace) ? marked : wanted;
    }
    String text = mark.appendTail(code).toString();
    if (wanted != presumed && !text.isBlank() && !continued && current.isEmpty()) {
      out.append("#line ").append(wanted == 0 ? written + 2 : wanted);
      if (wanted == 0 || presumed == 0) {
        out.append(' ').append(literal(wanted == 0 ? outputName : source.name()));
      }
      out.append('\n');
      written++;
      presumed = wanted;
    }
    out.append(text);
    current += text;
  }

  private void endLine() {
    written++;
    presumed += presumed == 0 ? 0 : 1;
    continued = current.stripTrailing().endsWith("\\");
    current = "";
  }

  /** A question mark could begin a trigraph. */
  private static String literal(String name) {
    StringBuilder text = new StringBuilder("\"");
    for (byte each : name.getBytes(UTF_8)) {
      if (each >= ' ' && each <= '~' && "\"\\?".indexOf(each) < 0) {
        text.append((char) each);
      } else {
        text.append('\\').append(Integer.toOctalString(01000 | (each & 0xFF)).substring(1));
      }
    }
    return text.append('"').toString();
  }
}
