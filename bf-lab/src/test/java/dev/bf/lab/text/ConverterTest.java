package dev.bf.lab.text;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bf.ir.Dialect;
import dev.bf.ir.Source;
import dev.bf.ir.SourceException;
import dev.bf.ir.Span;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConverterTest {
  @ParameterizedTest
  @CsvSource({"WHITEFUCK, SSS SST STS TSS TTS TST STT TTT", "YAWF, SS TT TS ST SN NS NT TN"})
  void spellsEachCommand(Dialect dialect, String groups) throws IOException {
    String expected =
        groups.replace(" ", "").replace('S', ' ').replace('T', '\t').replace('N', '\n');
    assertEquals(expected, convert("a comment > < + - [ ] . ,\n", Dialect.BRAINFUCK, dialect));
  }

  /** A copy of the loop for each excerpt would be 10^12 characters. */
  @Test
  void anExcerptReadsOnlyTheStartOfItsLoop() {
    Source source = new Source("a.bf", "+[" + "->".repeat(5_000_000) + "]");
    Span loop = new Span(1, source.text().length());
    for (int row = 0; row < 100_000; row++) {
      assertEquals("[->-…", Converter.excerpt(source, loop, 4));
    }
  }

  @Test
  void anyTourOfTheDialectsKeepsTheCommands() throws IOException {
    for (int seed = 0; seed < 500; seed++) {
      Random random = new Random(seed);
      String program = program(random);
      String text = program;
      Dialect dialect = Dialect.BRAINFUCK;
      for (int stop = 0; stop < 4; stop++) {
        Dialect next = Dialect.values()[random.nextInt(Dialect.values().length)];
        text =
            convert(
                dialect == Dialect.OOK ? text.replace(" ", " so, yes! ") : edited(text, random),
                dialect,
                next);
        dialect = next;
      }
      String back = convert(text, dialect, Dialect.BRAINFUCK);
      assertEquals(program, back.replace("\n", ""), "seed " + seed);
    }
  }

  @Test
  void spellsOok() throws IOException {
    assertEquals(
        "Ook. Ook? Ook? Ook. Ook. Ook. Ook! Ook! Ook! Ook? Ook? Ook! Ook! Ook. Ook. Ook!\nOok. Ook.\n",
        convert("><+-[].,+", Dialect.BRAINFUCK, Dialect.OOK));
  }

  @Test
  void breaksBrainfuckIntoLines() throws IOException {
    String line = "+".repeat(80);
    assertEquals(line + "\n", convert(line, Dialect.BRAINFUCK, Dialect.BRAINFUCK));
    assertEquals(line + "\n.\n", convert(line + ".", Dialect.BRAINFUCK, Dialect.BRAINFUCK));
  }

  @Test
  void writesNothingOfABadSource() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Source source = new Source("a.bf", "+".repeat(100_000) + "]");
    assertThrows(SourceException.class, () -> Converter.convert(source, Dialect.YAWF, out));
    assertEquals(0, out.size());
  }

  @Test
  void anExcerptIsBrainfuck() {
    Source source = new Source("a.wf", " \t \t\t note\t  \t \t");
    Span loop = new Span(3, source.text().length());
    assertEquals("[-]", Converter.excerpt(source, loop, 3));
    assertEquals("[-…", Converter.excerpt(source, loop, 2));
    Source far = new Source("a.bf", "[-" + ">".repeat(45) + "]");
    assertEquals("[->×45]", Converter.excerpt(far, new Span(0, 48), 40));
  }

  private static String program(Random random) {
    StringBuilder program = new StringBuilder();
    int depth = 0;
    for (int length = random.nextInt(200); length > 0; length--) {
      char command = "><+-.,[]".charAt(random.nextInt(depth == 0 ? 7 : 8));
      depth += command == '[' ? 1 : command == ']' ? -1 : 0;
      program.append(command);
    }
    return program + "]".repeat(depth);
  }

  /** Adds comments, even in the middle of a command, and perhaps an editor's last line feed. */
  private static String edited(String text, Random random) {
    StringBuilder edited = new StringBuilder(text);
    for (int count = random.nextInt(20); count > 0; count--) {
      edited.insert(random.nextInt(edited.length() + 1), "x\r羊!".charAt(random.nextInt(4)));
    }
    return edited + (random.nextBoolean() ? "\n" : "");
  }

  private static String convert(String text, Dialect from, Dialect to) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Converter.convert(new Source("program", text, from), to, out);
    return out.toString(US_ASCII);
  }
}
