package dev.bf.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bf.ir.parse.Damage;
import dev.bf.ir.parse.Parser;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParserTest {
  private static Program parse(String name, String text) {
    return Parser.parse(new Source(name, text), Machine.DEFAULT);
  }

  private static SourceException refusal(String name, String text) {
    return assertThrows(SourceException.class, () -> parse(name, text));
  }

  private static List<Span> spans(Program program) {
    return program.procedures().get(0).stream().map(Statement::span).toList();
  }

  @Test
  void makesOneStatementOfEachCommand() {
    assertEquals(
        List.of(new Span(0, 1), new Span(1, 2), new Span(4, 7)), spans(parse("a.bf", "++ x[-]")));
  }

  @Test
  void countsRepeatsOnRequest() {
    Program program =
        Parser.parse(
            new Source("a.bf", "+ +>>."), Machine.DEFAULT, new Parser.Options(true, false));
    assertEquals(
        IrText.print(IrText.parse("procedure 0 { [0] = [0] + 2 move 2 write [0] }")),
        IrText.print(program));
  }

  @ParameterizedTest
  @EnumSource
  void aCountedRepeatSpansAllOfItsCommandsInEveryDialect(Dialect dialect) {
    String plus = dialect.spelling(Command.INCREMENT);
    String run = plus.repeat(3) + "x" + plus.repeat(2);
    String text = run + dialect.spelling(Command.DECREMENT);
    Program program =
        Parser.parse(
            new Source("a", text, dialect), Machine.DEFAULT, new Parser.Options(true, false));
    assertEquals(
        IrText.print(IrText.parse("procedure 0 { [0] = [0] + 5 [0] = [0] - 1 }")),
        IrText.print(program));
    assertEquals(
        List.of(new Span(0, run.length()), new Span(run.length(), text.length())), spans(program));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void skipsAShebangLineAndCountsLinesWithAnyLineEnd(String lineEnd) {
    SourceException refusal = refusal("a.bf", "#!/bin/bf -[" + lineEnd + lineEnd + "+]");
    assertEquals("a.bf:3:2: error: ']' has no matching '['\n  +]\n   ^", refusal.getMessage());
  }

  @Test
  void reportsEveryUnmatchedBracket() {
    assertEquals(
        List.of(new Span(0, 1), new Span(1, 2), new Span(4, 5)),
        refusal("a.bf", "][[][").diagnostics().stream().map(Diagnostic::span).toList());
  }

  @Test
  void showsAWindowOfALongLineWithoutControlCharacters() {
    String line = "x".repeat(200) + "\u001b]" + "y".repeat(200);
    assertEquals(
        List.of(
            "a.bf:1:202: error: ']' has no matching '['",
            "  ..." + "x".repeat(49) + "?]" + "y".repeat(49) + "...",
            " ".repeat(55) + "^"),
        refusal("a.bf", line).getMessage().lines().toList());
  }

  @Test
  void nestsToTheLimitAndNoFurther() {
    String deepest = "[".repeat(Parser.MAX_NESTING) + "]".repeat(Parser.MAX_NESTING);
    Program program = parse("a.bf", deepest);
    Verifier.verify(program);
    assertEquals(program, parse("a.bf", deepest));
    assertEquals("too-deep", refusal("a.bf", "[" + deepest + "]").diagnostics().get(0).code());
  }

  @Test
  void readsTheOtherDialects() {
    String expected = IrText.print(parse("a.bf", "+."));
    assertEquals(expected, IrText.print(parse("a.wf", " \t note\n \t\t\n")));
    assertEquals(expected, IrText.print(parse("a.wwf", "\t \r\n\t\r\n")));
  }

  @Test
  void warnsOfYawfThatHasLostItsLineFeeds() {
    assertEquals("line-ends", Damage.warnings(new Source("a.wwf", "\t \r\t\t\r")).get(0).code());
    assertEquals(List.of(), Damage.warnings(new Source("a.wwf", "\t \r\n\t\r\n")));
    assertEquals(List.of(), Damage.warnings(new Source("a.wf", " \t \r")));
  }

  @Test
  void placesABadGroup() {
    assertEquals(
        new Diagnostic(
            Diagnostic.Severity.ERROR,
            "unknown-command",
            "these characters spell no command of yawf",
            new Span(2, 4)),
        refusal("a.wwf", "  \n\n").diagnostics().get(0));
    assertEquals("incomplete-command", refusal("a.wf", "    ").diagnostics().get(0).code());
  }
}
