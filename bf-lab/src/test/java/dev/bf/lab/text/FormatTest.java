package dev.bf.lab.text;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bf.ir.Source;
import dev.bf.ir.SourceException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FormatTest {
  private static final List<String> PIECES =
      List.of(
          "+",
          "-",
          ">",
          "<",
          ".",
          ",",
          "[-]",
          " ",
          "  ",
          "\t",
          "\n",
          "\n",
          "\n  ",
          "\r\n",
          "\r",
          "#!",
          "word",
          "é",
          "+".repeat(59),
          " ".repeat(45));

  @Test
  void commandsAndCommentsStayAndFormattingTwiceChangesNothing() {
    for (int seed = 0; seed < 20_000; seed++) {
      String text = randomText(new Random(seed));
      String formatted = format(text);
      assertEquals(minify(text), minify(formatted), text);
      assertEquals(text.replaceAll("\\s", ""), formatted.replaceAll("\\s", ""), text);
      assertEquals(formatted, format(formatted), text);
    }
  }

  @Test
  void refusesToIndentASourcePastTheLimit() {
    String text = "+[\n".repeat(40) + ".\n".repeat(Source.MAX_LENGTH / 80) + "]\n".repeat(40);
    SourceException refusal = assertThrows(SourceException.class, () -> format(text));
    assertEquals("too-large", refusal.diagnostics().get(0).code());
  }

  private static String randomText(Random random) {
    int kinds = 7 + random.nextInt(PIECES.size() - 6);
    StringBuilder text = new StringBuilder(random.nextInt(9) == 0 ? "#!/bin/bf -O1 [\n" : "");
    text.append(random.nextBoolean() ? "" : "\t");
    int depth = 0;
    for (int count = random.nextInt(200); count > 0; count--) {
      String piece = PIECES.get(random.nextInt(kinds));
      if (random.nextInt(4) == 0) {
        piece = depth > 0 && random.nextBoolean() ? "]" : "[";
        depth += piece.equals("[") ? 1 : -1;
      }
      text.append(text.isEmpty() && piece.equals("#!") ? "" : piece);
    }
    return text + "]".repeat(depth);
  }

  @Test
  void loopsAreIndentedAndCommentsKeepTheirColumn() {
    assertEquals(
        """
        #!/usr/bin/env bf
        [ A header,
              as it was. ]
        ,[-
          >+[>-]    one
                    and more
          +
          A table
            of two lines
          +[
            +>.
          ]<>
        ]<<
        """,
        format(
            """
            #!/usr/bin/env bf
            [ A header,
                  as it was. ]
               ,[-
            >+[>-]      one\t
                        and more
            +
            A table
              of two lines
            +[+>.
            ]<>]<<

            """));
  }

  @Test
  void aLongLineIsOpenedDownToItsInnermostLoops() {
    String run = "+".repeat(100);
    assertEquals(run + "\n+[\n  >[-]<-\n].\n", format(run + "+[>[-]<-]."));
  }

  @Test
  void wrappedLinesAreJoinedFirst() {
    String run = ">".repeat(57);
    assertEquals(run + "\n" + run + "\n", format(run + "\n" + run));
    assertEquals(run + "[-<+>]\n", format(run + "[-<\n+>]"));
  }

  @Test
  void deepLoopsDoNotMakeItQuadratic() {
    String formatted = format("+" + "[".repeat(50_000) + "]".repeat(50_000));
    assertEquals(82, formatted.lines().mapToInt(String::length).max().orElseThrow());
  }

  @Test
  void whiteSpaceThatIsCodeStays() {
    assertEquals(" \t x \t\t", SourceTools.format(new Source("a.wf", " \t x \t\t")));
    assertEquals(" \t  \t\t", SourceTools.minify(new Source("a.wf", " \t x \t\t")));
  }

  private static String format(String text) {
    return SourceTools.format(new Source("a.bf", text));
  }

  private static String minify(String text) {
    return SourceTools.minify(new Source("a.bf", text));
  }
}
