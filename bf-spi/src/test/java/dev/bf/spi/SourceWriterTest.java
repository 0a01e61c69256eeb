package dev.bf.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.ir.IrText;
import dev.bf.ir.PassListener;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceWriterTest {
  @Test
  void indentsBlocksAndEscapesNothing() throws IOException {
    assertEquals(
        """
        # a.bf
        8 bits
        f0:
          while <0>:
            while <1>:
              put <-2>
              put 7
        end
        """,
        render("a.bf", "while [0] {\nwhile [1] {\nwrite [-2]\nwrite 7\n}\n}", Map.of()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ([0] + [1]) - [2] * 3 | <0> + <1> - <2> * 3
          [0] - ([1] - [2])     | <0> - (<1> - <2>)
          ([0] + 1) * [1]       | (<0> + 1) * <1>
          ([0] + 1) / 3         | (wrap(<0> + 1)) / 3
          [0] * ([1] / 3)       | <0> * (<1> / 3)
          """)
  void wrapsAndGroupsOnlyWhereItMatters(String expression, String expected) throws IOException {
    assertEquals("  put " + expected, line(3, render("a.bf", "write " + expression, Map.of())));
  }

  @Test
  void aFileNameCannotLeaveItsComment() throws IOException {
    assertEquals("# a____u000a__ b", line(0, render("a*/\n\\u000a\"? b", "", Map.of())));
  }

  @Test
  void overridesReplaceSingleTemplatesAndSections() throws IOException {
    Map<String, String> overrides =
        Map.of("banner", "mine\n", "statements", "{{#write}}emit {{value}}{{/write}}");
    assertEquals("# a.bf\nmine\nf0:\n  emit 7\nend\n", render("a.bf", "write 7", overrides));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          prologue   | a~b~{{bitz}}                    | prologue.mustache:3: unknown name 'bitz'
          epilogue   | {{#bits8}}~~{{#x}}~{{/x}}{{/bits8}} | epilogue.mustache:3: unknown name 'x'
          banner     | ~{{^nothing}}{{/nothing}}       | banner.mustache:2: unknown name 'nothing'
          prologue   | {{bits.class}}                  | prologue.mustache:1: unknown name
          prologue   | ~{{#bits8}}{{/bits16}}          | prologue.mustache:2:
          prologue   | ~~{{bits                        | prologue.mustache:3:
          prologue   | {{#bits8}}                      | prologue.mustache:1:
          prologue   | ~{{>missing}}                   | prologue.mustache:2:
          prologue   | ~{{>head.c}}                    | prologue.mustache:2: no template 'head.c'
          prologue   | ~{{>missing.mustache}}          | prologue.mustache:2: no template 'missing'
          prologue   | ~{{>a//b}}                      | prologue.mustache:2: no template 'a/b'
          prologue   | ~{{%STRICT}}                    | prologue.mustache:2: unknown pragma
          prologue   | {{>prologue}}                   | prologue.mustache:
          statements | ~{{#write}}{{valu}}{{/write}}   | statements.mustache:2: unknown name 'valu'
          statements | ~~{{#wirte}}x{{/wirte}}         | statements.mustache:3: this target has no section
          prolog     | text                            | prolog.mustache: this target has no such template
          """)
  void reportsABrokenTemplateByNameAndLine(String name, String text, String expected) {
    Map<String, String> overrides = Map.of(name, text.replace('~', '\n'));
    String message =
        assertThrows(BackendException.class, () -> render("a.bf", "write 7", overrides))
            .getMessage();
    assertTrue(message.startsWith(expected), message);
    assertEquals(1, message.lines().count());
  }

  @Test
  void includesATemplateWhoseNameHasADot() throws IOException {
    Map<String, String> overrides =
        Map.of("prologue", "{{>licence.txt}}", "licence.txt", "{{>year}} MIT", "year", "1993");
    assertTrue(render("a.bf", "write 7", overrides).startsWith("1993 MIT"));
  }

  @Test
  void reportsAMissingSection() {
    BackendException failure =
        assertThrows(BackendException.class, () -> render("a.bf", "read [0]", Map.of()));
    assertEquals("statements.mustache: no section 'read'", failure.getMessage());
  }

  private static String line(int index, String text) {
    return text.lines().toList().get(index);
  }

  private static String render(String sourceName, String statements, Map<String, String> overrides)
      throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new SourceWriter(
            SourceWriterTest.class,
            new BackendContext(sourceName, "a", Map.of(), overrides, PassListener.NONE))
        .write(IrText.parse("procedure 0 {\n" + statements + "\n}\n"), out);
    return out.toString(UTF_8);
  }
}
