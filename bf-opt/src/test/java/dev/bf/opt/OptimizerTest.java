package dev.bf.opt;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.ir.BufferIo;
import dev.bf.ir.Execution;
import dev.bf.ir.Feature;
import dev.bf.ir.Interpreter;
import dev.bf.ir.IrText;
import dev.bf.ir.LoopKind;
import dev.bf.ir.LoopNote;
import dev.bf.ir.Machine;
import dev.bf.ir.PassListener;
import dev.bf.ir.Program;
import dev.bf.ir.Source;
import dev.bf.ir.Verifier;
import dev.bf.ir.parse.Parser;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OptimizerTest {
  private static Program optimize(String code, Set<Feature> accepted) {
    Program program = Parser.parse(new Source("a.bf", code), Machine.DEFAULT);
    return Optimizer.at(Level.O2)
        .optimize(program, accepted, (pass, result, nanos) -> Verifier.verify(result));
  }

  private static Program optimize(String code) {
    return optimize(code, EnumSet.allOf(Feature.class));
  }

  private static String output(Program program, String input) {
    BufferIo io = new BufferIo(input.getBytes(StandardCharsets.ISO_8859_1));
    assertEquals(Execution.Stop.FINISHED, Interpreter.of(program).start(io).resume(10_000_000));
    return new String(io.output(), StandardCharsets.ISO_8859_1);
  }

  @Test
  void lowLevelsDoNoMoreThanTheyPromise() {
    assertEquals(List.of(), Optimizer.at(Level.O0).passNames());
    assertEquals(List.of("compaction"), Optimizer.at(Level.O1).passNames());
  }

  @ParameterizedTest
  @CsvSource({
    "closed-forms, scans, a loop that looks like a scan may be half of an if",
    "scans, late-offsets, the stores around a sentinel scan merge with their neighbours",
    "loops, if-chains, a chain is made of the ifs that classification leaves",
    "if-chains, closed-forms, flattening would hide a chain",
    "fusion, closed-forms, fused bodies have yet to be merged",
    "evaluation, closed-forms, the evaluated tape feeds the known values",
    "late-offsets, shortcuts, marks stop moves from being deferred"
  })
  void passesComeInOrder(String earlier, String later, String reason) {
    List<String> names = Optimizer.at(Level.O2).passNames();
    assertTrue(names.contains(earlier) && names.indexOf(earlier) < names.indexOf(later), reason);
  }

  @Test
  void listsThePassesWhenOneIsUnknown() {
    Exception refusal =
        assertThrows(IllegalArgumentException.class, () -> Optimizer.of(List.of("x")));
    assertTrue(
        refusal.getMessage().contains("compaction, outlining, offsets"), refusal.getMessage());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {
        ",[-] CLEAR",
        ",[+++] CLEAR",
        "+++[->++<] COUNTED",
        "[.>] COUNTED",
        ",[->++<] MULTIPLY",
        ",[-->+<] MULTIPLY",
        ",[>] GENERAL",
        ",[.-] GENERAL",
        ",[] GENERAL"
      })
  void classifies(String code, LoopKind kind) {
    assertEquals(List.of(kind), optimize(code).loops().stream().map(LoopNote::kind).toList());
  }

  @Test
  void makesNoMarksForABackendThatLacksThem() {
    String outAndBack = ",[>,]<[<]>[>]<.";
    assertTrue(IrText.print(optimize(outAndBack)).contains("seek"));
    assertFalse(IrText.print(optimize(outAndBack, Set.of(Feature.SCAN))).contains("seek"));
  }

  /** A second trip would leave the counter odd, and the trips after it take two each. */
  @Test
  void aLoopThatEndsAfterOneTripIsNotTakenForEndless() {
    Program program = optimize(",>,>,<<[-->[-<->]>[-<+>]<<]>.");
    assertEquals("\1", output(program, "\2\0\1"));
    BufferIo io = new BufferIo(new byte[] {4, 0, 1});
    assertEquals(Execution.Stop.HANG, Interpreter.of(program).start(io).resume(1000));
  }

  @Test
  void needsFewTemporariesForManyCellsThatWaitForASwap() {
    int terms = 300;
    int sum = terms + 1;
    StringBuilder body = new StringBuilder();
    for (int cell = 1; cell <= terms; cell++) {
      body.append(transfer(cell, sum));
    }
    body.append(transfer(sum, sum + 2) + transfer(sum + 1, sum) + transfer(sum + 2, sum + 1));
    String fill = ">,".repeat(sum + 1) + move(-sum - 1);
    Program program = optimize(fill + "+[" + body + "-]" + move(terms) + ".>.>.");
    assertEquals("\0x" + (char) (sum % 256), output(program, "\1".repeat(sum) + "x"));
  }

  /** The tape's margins grow with the offsets, and sums of them must not overflow. */
  @Test
  void offsetsStayWithinTheDistancesThatTheProgramGoes() {
    assertEquals(1_000_000, farthest("move 1000000\nread [0]\nmove -1000000\n".repeat(100)));
    assertEquals(16_000_000, farthest("move 1000000\nread [0]\n".repeat(100)));
  }

  private static int farthest(String statements) {
    Program program = IrText.parse("machine 8 unchanged 100\nprocedure 0 {\n" + statements + "}\n");
    String text =
        IrText.print(Optimizer.at(Level.O2).optimize(program, Set.of(), PassListener.NONE));
    return Pattern.compile("\\[-?(\\d+)]")
        .matcher(text)
        .results()
        .mapToInt(offset -> Integer.parseInt(offset.group(1)))
        .max()
        .orElseThrow();
  }

  /** Spreading a program's cells apart changes its offsets, and leaves it no more loops. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        ",>,<[->[->+>+<<]>>[-<<+>>]<<<]>>.",
        ",>+<[.>-]>[,->]<<.",
        ",>,<[->-[>+>>]>[+[-<+>]>+>>]<<<<<]>>.>.",
        ",[->+<[->+<[->+<[->+<[.[-]]]]]]>.",
        ",[>>>>,]<<<<[<<<<]>>>>[>[->+<]>>>]<<<<[>>[->+<]<<<<<<]>>>>>>>.",
        ",[>,]<[<]>[>]<."
      })
  void noDistanceSwitchesAnOptimisationOff(String code) {
    Program near = optimize(code);
    for (int spread : new int[] {30, 40_000, 300_000}) {
      String wide = code.replace(">", move(spread)).replace("<", move(-spread));
      Program far =
          Optimizer.at(Level.O2)
              .optimize(
                  Parser.parse(
                      new Source("a.bf", wide), Machine.DEFAULT, new Parser.Options(true, false)),
                  EnumSet.allOf(Feature.class),
                  (pass, result, nanos) -> Verifier.verify(result));

      assertEquals(loopsAndScans(near), loopsAndScans(far), () -> IrText.print(far));
      assertEquals(output(near, "\7\3\0"), output(far, "\7\3\0"));
    }
  }

  private static List<String> loopsAndScans(Program program) {
    return IrText.print(program)
        .lines()
        .map(line -> line.strip().split(" ")[0])
        .filter(word -> word.equals("while") || word.equals("scan"))
        .toList();
  }

  private static String move(int distance) {
    return (distance > 0 ? ">" : "<").repeat(Math.abs(distance));
  }

  private static String transfer(int from, int to) {
    return move(from) + "[-" + move(to - from) + "+" + move(from - to) + "]" + move(-from);
  }

  @Test
  void takesTheDeepestNesting() {
    String code = ",[".repeat(Parser.MAX_NESTING) + "." + ",]".repeat(Parser.MAX_NESTING);
    assertEquals("x", output(optimize(code), "x".repeat(Parser.MAX_NESTING) + "\0"));
  }

  @Test
  void keepsTheMeaningOfASourceThatIsCutIntoProcedures() {
    String loop = ",[" + ">+.<".repeat(5000) + "-]";
    Program program = optimize("><".repeat(Parser.MAX_SPANNED / 2) + loop + ">.");
    assertTrue(program.procedures().size() > 4);
    assertEquals(output(optimize(loop + ">."), "\2"), output(program, "\2"));
  }
}
