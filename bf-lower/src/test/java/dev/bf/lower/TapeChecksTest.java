package dev.bf.lower;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.ir.IrText;
import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TapeChecksTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          short moves        | move 9; write [0]; move -20                  | move write move
          a long move        | move -5000; write [0]                        | move < write
          moves that add up  | move 600; move 600; move 600                 | move move > move
          a balanced loop    | while [0] {; move 1; [0] = 1; move -1; }     | loop(move assign move)
          a scan             | scan [0] by -3                               | scan <
          a walk over data   | while [0] {; [3] = 1; [-2] = 1; move 2; }    | loop(assign assign move) >
          a walk that paves  | while [0] {; [4] = 1; move 2; }              | loop(assign move >)
          a walk that reads  | while [1] {; move -1; read [1]; }            | loop(move read <)
          a wide walk        | while [0] {; move 2000; }                    | loop(move >)
          out and back       | while [0] {; scan [0] by 1; scan [0] by -1; } | loop(scan > scan <)
          an uneven walk     | while [0] {; if [1] {; move 1; }; move 1; }  | loop(if(move)() move >)
          a creeping mark    | while [0] {; seek 0; move 1; mark 0; }       | loop(seek move > mark)
          """)
  void placesChecks(String name, String statements, String expected) {
    Program program =
        IrText.parse("procedure 0 {\nmark 0\n" + statements.replace(';', '\n') + "\n}\n");
    assertEquals("mark " + expected, shape(TapeChecks.place(program).procedures().get(0)));
  }

  @Test
  void followsThePointerThroughCalls() {
    Program program =
        IrText.parse(
            """
            procedure 0 {
              while [0] {
                call 1
              }
            }
            procedure 1 {
              move -1
              [0] = 1
            }
            """);
    assertEquals("loop(call <)", shape(TapeChecks.place(program).procedures().get(0)));
  }

  @Test
  void onlyNarrowScansForZeroStopInTheMargin() {
    assertTrue(TapeLayout.stopsInMargin(new Statement.Scan(0, -1024, 0, 7, Span.NONE)));
    assertFalse(TapeLayout.stopsInMargin(new Statement.Scan(0, 1025, 0, 0, Span.NONE)));
    assertFalse(TapeLayout.stopsInMargin(new Statement.Scan(0, 1, 255, 0, Span.NONE)));
  }

  @Test
  void reachCountsCellsInsideExpressionsAndBlocks() {
    Program program = IrText.parse("procedure 0 {\nwhile [3] {\n[5] = [1] + [-40]\n}\n}\n");
    TapeLayout layout = TapeLayout.of(program);
    assertEquals(40, layout.reach());
    assertEquals((1 << 26) + 40, layout.limit());
  }

  private static String shape(List<Statement> block) {
    return block.stream().map(TapeChecksTest::shape).collect(Collectors.joining(" "));
  }

  private static String shape(Statement statement) {
    if (statement instanceof Statement.Check check) {
      return check.right() ? ">" : "<";
    }
    return statement.getClass().getSimpleName().toLowerCase(Locale.ROOT)
        + statement.blocks().stream()
            .map(block -> "(" + shape(block) + ")")
            .collect(Collectors.joining());
  }
}
