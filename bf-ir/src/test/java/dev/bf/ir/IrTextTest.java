package dev.bf.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IrTextTest {
  private static final String EVERY_NODE =
      """
      machine 32 minus-one 100
      procedure 0 {
        read [-1]
        t0 = ([0] + 4294967295) * [1] - ([2] - 3) / 7 % 2
        [1] = t0 < 3 ? (([0] == 1) != 0 ? 1 : 2) : t0
        move -4
        while [2] {
          write [0]
          if t0 {
            call 1
          } else {
            hang
          }
        }
        print "a;\\22\\5c\\0a\\ff"
        mark 3
        scan [1] by -9 until 1 add 2
        seek 3
      }
      procedure 1 {
        probe
      }
      """;

  @Test
  void printsWhatItParsed() {
    assertEquals(EVERY_NODE, IrText.print(IrText.parse(EVERY_NODE)));
  }

  @Test
  void skipsCommentsAndAssumesTheDefaultMachine() {
    assertEquals(Machine.DEFAULT, IrText.parse("; note\nprocedure 0 { ; more\n }").machine());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          write t0                                     | t0 is used where it has no value
          if [0] { t0 = 1 } write t0                   | t0 is used where it has no value
          t0 = 1 while [0] { write t0 t0 = 2 }         | t0 is used where it has no value
          [0] = 256                                    | 256 does not fit a cell
          [0] = [0] / 0                                | a divisor is zero
          call 0                                       | called procedure 0 is out of range
          scan [0] by 0                                | a scan has no stride
          write [100663297]                            | offset 100663297 is out of range
          [-100663297] = 1                             | offset -100663297 is out of range
          while [-2147483647] { }                      | offset -2147483647 is out of range
          move -201326593                              | move -201326593 is out of range
          scan [0] by 201326593                        | stride 201326593 is out of range
          scan [0] by 1025 run 2                       | stride 1025 is out of range
          scan [0] by 1 run 7                          | run 7 is out of range
          mark 64                                      | mark 64 is out of range
          move 99999999999                             | 1:20: error: expected a number
          print "\\x"                                  | two hex digits
          jump 3                                       | expected a statement
          """)
  void refuses(String body, String message) {
    SourceException refusal =
        assertThrows(SourceException.class, () -> IrText.parse("procedure 0 { " + body + " }"));
    assertTrue(refusal.getMessage().contains(message), refusal.getMessage());
  }

  @Test
  void refusesMovesWhoseSumCouldWrapAround() {
    String move = "move " + Verifier.MAX_DISTANCE + " ";
    IrText.parse("procedure 0 { " + (move + "scan [0] by -1 ").repeat(6) + "}");
    refuses(move.repeat(6), "sum of moves 1207959552 is out of range");
  }

  @ParameterizedTest
  @CsvSource({"-201326593 to -201326593", "-1 to 2147483647"})
  void refusesPositionsFarFromAnyTape(String positions) {
    String text = "machine 8 zero 9 ring procedure 0 { if outside " + positions + " { } }";
    SourceException refusal = assertThrows(SourceException.class, () -> IrText.parse(text));
    assertTrue(refusal.getMessage().contains("is out of range"), refusal.getMessage());
  }

  @ParameterizedTest
  @CsvSource({"'while [0] {'", "(", "'1 + '"})
  void refusesDeepNestingWithoutOverflowingTheStack(String level) {
    String start = level.startsWith("while") ? "" : "write ";
    String text = "procedure 0 { " + start + level.repeat(100_000) + "1 }";
    assertThrows(SourceException.class, () -> IrText.parse(text));
  }
}
