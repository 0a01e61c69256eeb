package dev.bf.ir;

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
    return IrPrinter.print(program, note -> note.span().start() + ".." + note.span().end());
  }

  /** The text of a program, whose comments place each loop by line and column of its source. */
  public static String print(Program program, Source source) {
    return IrPrinter.print(program, note -> source.position(note.span().start()).toString());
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
