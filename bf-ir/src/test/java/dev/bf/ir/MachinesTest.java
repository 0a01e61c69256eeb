package dev.bf.ir;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.ir.parse.Parser;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the parser adds for the ends of a tape, and for UTF-8. */
class MachinesTest {
  private static final HexFormat HEX = HexFormat.of();
  private static final Machine TEXT = Machine.DEFAULT.withEof(Eof.ZERO).withIo(Encoding.UTF_8);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bounded | 1 | <>+.><.       | 0101   | FINISHED
          bounded | 3 | +.<+-         | 01     | TAPE_EXHAUSTED
          bounded | 3 | +.>>.>[]      | 0100   | TAPE_EXHAUSTED
          bounded | 3 | [<+>-]+.<<    | 01     | FINISHED
          bounded | 3 | +[.>+]        | 010101 | TAPE_EXHAUSTED
          bounded | 3 | +[>[]<]<+     | ''     | OUT_OF_STEPS
          bounded | 3 | +>>+.<<[[>]>] | 01     | TAPE_EXHAUSTED
          bounded | 3 | +[[>]>]+.     | 01     | FINISHED
          ring    | 1 | +>+<<+.       | 03     | FINISHED
          ring    | 3 | <+++[->+<]>.  | 03     | FINISHED
          ring    | 2 | ++[>>->+<]>.  | 02     | FINISHED
          ring    | 3 | +>>+[>]<<.<.  | 0100   | FINISHED
          ring    | 2 | +>+[>]        | ''     | OUT_OF_STEPS
          """)
  void mindsTheEdges(String tape, int size, String code, String output, String stop) {
    Machine machine = Machine.DEFAULT.withTape(TapeKind.ofLabel(tape), size);
    assertEquals(output + " " + stop, run(parse(code, machine, false), ""));
    assertEquals(output + " " + stop, run(parse(code, machine, true), ""));
  }

  @Test
  void codeThatStaysClearOfTheEdgesIsLeftAsItIs() {
    String code = ",[>+>+<<-]>[>[-<<+>>]<-.]";
    for (TapeKind kind : TapeKind.values()) {
      assertEquals(
          parse(code, Machine.DEFAULT, true).procedures(),
          parse(code, Machine.DEFAULT.withTape(kind, 3), true).procedures());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"bounded", "ring"})
  void aDeepNestKeepsToTheTape(String tape) {
    Machine machine = Machine.DEFAULT.withTape(TapeKind.ofLabel(tape), 4);
    String code = "+" + "[>+<<>".repeat(2000) + "-" + "]".repeat(2000) + ">.>>>.";
    String end = machine.tape() == TapeKind.RING ? "00 FINISHED" : " TAPE_EXHAUSTED";
    assertEquals("d0" + end, run(parse(code, machine, true), ""));
  }

  @Test
  void aHugeSourceMayPassFarOverAnEdgeAndBack() {
    // Past the statements that have spans, the parser cuts these moves into procedures.
    String code =
        "+-".repeat(Parser.MAX_SPANNED / 8) + "<<>".repeat(9000) + ">><".repeat(9000) + "+.";
    Program program = parse(code, Machine.DEFAULT.withTape(TapeKind.BOUNDED, 1), true);
    assertTrue(program.procedures().size() > 2);
    assertEquals("01 FINISHED", run(program, ""));
  }

  @ParameterizedTest
  @CsvSource({
    "32, 41c3a9e282acf09f9880f48fbfbf, Aé€😀\uDBFF\uDFFF",
    "32, c0afe080bf41,                 \uFFFD\uFFFD\uFFFD\uFFFD\uFFFDA",
    "32, eda080f490ff,                 \uFFFD\uFFFD\uFFFD\uFFFD\uFFFD\uFFFD",
    "64, 61f18080e180c262806380bf64,   a\uFFFD\uFFFD\uFFFDb\uFFFDc\uFFFD\uFFFDd",
    "32, 41e282,                       A\uFFFD",
    "16, e282acf09f988041,             €\uFFFDA",
    "8,  c3bfc48041,                   ÿýA"
  })
  void readsAndWritesCodePoints(int bits, String input, String text) {
    String expected = HEX.formatHex(text.getBytes(UTF_8)) + " FINISHED";
    Machine machine = TEXT.withCellSize(CellSize.ofBits(bits));
    assertEquals(expected, run(parse(",[.,]", machine, true), input));
    // With so many commands the same work is done by calls.
    assertEquals(expected, run(parse(",[.,][" + ".".repeat(3000) + "]", machine, true), input));
  }

  @Test
  void theTextFormHoldsAllOfIt() {
    String text = IrText.print(parse(",[>.,]", TEXT.withTape(TapeKind.BOUNDED, 9), true));
    assertEquals(text, IrText.print(IrText.parse(text)));
    assertEquals(TEXT.withTape(TapeKind.BOUNDED, 9), IrText.parse(text).machine());
  }

  private static Program parse(String code, Machine machine, boolean countRepeats) {
    Program program =
        Parser.parse(new Source("test", code), machine, new Parser.Options(countRepeats, false));
    Verifier.verify(program);
    return program;
  }

  private static String run(Program program, String input) {
    BufferIo io = new BufferIo(HEX.parseHex(input));
    Execution.Stop stop = Interpreter.of(program).start(io).resume(10_000);
    return HEX.formatHex(io.output()) + " " + stop;
  }
}
