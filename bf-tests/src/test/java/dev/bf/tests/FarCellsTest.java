package dev.bf.tests;

import static dev.bf.ir.Verifier.MAX_DISTANCE;
import static dev.bf.ir.Verifier.MAX_OFFSET;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.api.Brainfuck;
import dev.bf.api.Engine;
import dev.bf.api.LoadedProgram;
import dev.bf.api.RunResult;
import dev.bf.api.StopReason;
import dev.bf.ir.IrText;
import dev.bf.ir.Machine;
import dev.bf.ir.Program;
import dev.bf.ir.Source;
import dev.bf.ir.TapeKind;
import dev.bf.ir.Verifier;
import dev.bf.lower.TapeLayout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The verifier's bounds are wide enough for every source, and narrow enough for every target. */
class FarCellsTest {
  @ParameterizedTest
  @EnumSource
  void theFurthestSourcesVerifyAfterEveryPass(TapeKind tape) {
    Brainfuck bf =
        Brainfuck.builder()
            .machine(Machine.DEFAULT.withTape(tape, tape.maxSize()))
            .listener((pass, result, nanos) -> Verifier.verify(result))
            .build();
    // The optimiser turns just so long a way into an offset.
    String way = ">".repeat(1 << 24);
    lower(bf, "<,[" + (way + "[-").repeat(7) + "]".repeat(8));
    lower(bf, ",[-" + way.repeat(3) + "+" + "<".repeat(3 << 24) + "]<.");
    lower(bf, "<,[" + ">".repeat(Source.MAX_LENGTH - 6) + "]<.");
  }

  private static void lower(Brainfuck bf, String code) {
    Source source = bf.source(code);
    bf.lower(source, "elf");
    bf.lower(source, "c");
  }

  @Test
  void theLargestTapeWithTheWidestMarginsFitsAnArray() {
    TapeLayout layout = new TapeLayout(Machine.MAX_TAPE_SIZE, MAX_OFFSET);
    assertTrue(layout.origin() > 0 && layout.length() < Integer.MAX_VALUE - 8);
  }

  @ParameterizedTest
  @EnumSource(names = {"INTERPRETER", "JVM"})
  void theLongestStepsExhaustTheTape(Engine engine) {
    for (String step : new String[] {"move ", "move -", "scan [0] by ", "scan [0] by -"}) {
      Program program =
          IrText.parse(
              "machine 64 zero 9 procedure 0 { [0] = 65 write [0] %s%d [0] = 66 write [0] }"
                  .formatted(step, MAX_DISTANCE));
      RunResult run = LoadedProgram.of(program, engine).run("");
      assertEquals(StopReason.TAPE_EXHAUSTED, run.stop(), step);
      assertEquals("A", run.text(), step);
    }
  }
}
