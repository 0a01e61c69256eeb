package dev.bf.lab.text;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.api.Brainfuck;
import dev.bf.ir.CellSize;
import dev.bf.ir.Diagnostic;
import dev.bf.ir.Machine;
import dev.bf.ir.Source;
import dev.bf.testkit.Requirements;
import dev.bf.testkit.fuzz.Generator;
import dev.bf.testkit.fuzz.Outcome;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WarningsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          +[]                           | endless-loop 1:2
          ,[>+<]                        | endless-loop 1:2
          +++[>.<]                      | endless-loop 1:4
          +++[--]                       | endless-loop 1:4
          ++[++++]                      | endless-loop 1:3
          ,[[-]+]                       | endless-loop 1:2
          ,[>,[-]<]                     | endless-loop 1:2
          ,[-][>+<-]                    | dead-loop 1:5
          ,[-][-]                       | dead-loop 1:5
          +>[<+>-]                      | dead-loop 1:3
          +[->+<]>>[.[]]                | dead-loop 1:10
          [.]+                          | dead-loop 1:1
          +++---.                       | cancelling-commands 1:3
          ,><><><.                      | cancelling-commands 1:2
          + add one, then print it.     | command-in-comment 1:10; command-in-comment 1:25
          + add one (just one). >       | command-in-comment 1:21
          + привет, мир                 | command-in-comment 1:9
          """)
  void warns(String code, String expected) {
    assertEquals(expected, warnings(new Source("a.bf", code)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "[ A header, with +- <> [ nested ] punctuation. ][ And more of it. ] +.",
        ",[-] [ A later comment, where the cell is zero. ] +.",
        "[-]>[-]+[-] [-]",
        "++[--]",
        ",[--]",
        "+[>+]",
        "+[,]",
        "+[>,[<->-]<]",
        ",[>[.-]+<-]",
        ",[>]<[.-]",
        ",>+< back home\n>.",
        "read , print . x, y. sum.>",
        "#!/usr/bin/env bf --eof=zero, or so.\n+."
      })
  void isQuiet(String code) {
    assertEquals("", warnings(new Source("a.bf", code)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Mandelbrot", "Factor", "SelfInt", "Collatz", "cgbfi2", "Hello"})
  void isQuietOnWellKeptPrograms(String name) throws IOException {
    Source source = Brainfuck.create().read(Requirements.shared("corpus").resolve(name + ".b"));
    assertEquals("", warnings(source));
  }

  @Test
  void knowsTheCellSize() {
    Source source = new Source("a.bf", "+".repeat(256) + "[.-]");
    assertEquals("dead-loop 1:257", warnings(source));
    assertEquals(
        List.of(), SourceTools.warnings(source, Machine.DEFAULT.withCellSize(CellSize.BITS_16)));
  }

  @Test
  void readsOtherDialects() {
    assertEquals("endless-loop 2:1", warnings(new Source("a.wf", " \t \n\t\t \t \t")));
  }

  @Test
  void countsWarningsPastAThousand() {
    List<Diagnostic> warnings =
        SourceTools.warnings(new Source("a.bf", "+-.".repeat(1005)), Machine.DEFAULT);
    assertEquals(1001, warnings.size());
    assertEquals("5 more warnings are left out", warnings.get(1000).message());
  }

  @Test
  void takesTheDeepestNesting() {
    String code = "," + "[>,".repeat(100_000) + "<-]".repeat(100_000);
    assertEquals("", warnings(new Source("a.bf", code)));
  }

  /** A run that finishes has entered no dead or endless loop, so it passes a [] before each. */
  @Test
  void isNeverWrongAboutALoop() {
    int accused = 0;
    for (long seed = 0; seed < 300; seed++) {
      Machine machine = Generator.machine(seed);
      for (Generator.Sample sample : new Generator().generate(seed, machine, 2)) {
        String code = sample.trial().code();
        if (sample.expected().ending() != Outcome.Ending.ENDS) {
          continue;
        }
        for (Diagnostic warning : SourceTools.warnings(new Source("a.bf", code), machine)) {
          if (warning.code().endsWith("-loop")) {
            accused++;
            String trapped =
                new StringBuilder(code).insert(warning.span().start(), "[]").toString();
            Outcome outcome = Generator.Sample.of(sample.trial().withCode(trapped)).expected();
            assertNotEquals(Outcome.Ending.ENDLESS, outcome.ending(), warning + " in " + code);
          }
        }
      }
    }
    assertTrue(accused > 100, "only " + accused + " loops were accused");
  }

  private static String warnings(Source source) {
    return SourceTools.warnings(source, Machine.DEFAULT).stream()
        .map(warning -> warning.code() + " " + source.position(warning.span().start()))
        .collect(joining("; "));
  }
}
