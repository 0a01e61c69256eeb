package dev.bf.ir;

import java.util.function.Consumer;

/**
 * The IR's text form. It holds the machine and the statements; spans are left out, and the kinds of
 * the source's loops are comments.
 *
 * <pre>
 * machine 8 unchanged 67108864
 * procedure 0 {
 *   read [0]
 *   [1] = [0] * 3  ; a comment
 *   write [1]
 * }
 * </pre>
 */
public final class IrText {
  private IrText() {}

  /** The text of a program. */
  public static String print(Program program) {
    StringBuilder text = new StringBuilder();
    IrPrinter.print(program, note -> note.span().start() + ".." + note.span().end(), text::append);
    return text.toString();
  }

  /** The text of a program, whose comments place each loop by line and column of its source. */
  public static String print(Program program, Source source) {
    StringBuilder text = new StringBuilder();
    print(program, source, text::append);
    return text.toString();
  }

  /** The same, a line at a time, each with its line feed: a huge program's text fits no string. */
  public static void print(Program program, Source source, Consumer<String> lines) {
    IrPrinter.print(program, note -> source.position(note.span().start()).toString(), lines);
  }

  /**
   * Reads a program back, and verifies it. Without a {@code machine} line the default one is meant.
   *
   * @throws SourceException if the text is no valid program
   */
  public static Program parse(String text) {
    Source source = new Source("<ir>", text);
    Program program = new IrParser(source).program();
    try {
      Verifier.verify(program);
    } catch (IllegalStateException e) {
      throw new SourceException(
          source, Diagnostic.error("invalid-ir", String.valueOf(e.getMessage()), Span.NONE));
    }
    return program;
  }
}
