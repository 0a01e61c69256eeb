package dev.bf.testkit.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.ir.CellSize;
import dev.bf.ir.Eof;
import dev.bf.ir.Machine;
import dev.bf.testkit.fuzz.Outcome.Ending;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReferenceInterpreterTest {
  private static Outcome run(String code, Machine machine, String input) {
    return ReferenceInterpreter.run(new Trial(code, machine, input, 100_000));
  }

  @Test
  void reportsOutputPointerAndCellsOnBothSides() {
    Outcome outcome = run(",[-<++>]<." + ">".repeat(1001) + "-", Machine.DEFAULT, "!");

    assertEquals("B", outcome.output());
    assertEquals(1000, outcome.pointer());
    assertEquals(Map.of(-1, 66L, 1000, 255L), outcome.cells());
  }

  @ParameterizedTest
  @CsvSource({"UNCHANGED,BITS_8,3", "ZERO,BITS_8,1", "MINUS_ONE,BITS_16,0"})
  void followsTheEofMode(Eof eof, CellSize size, int expected) {
    Outcome outcome = run("++,+", Machine.DEFAULT.withEof(eof).withCellSize(size), "");

    assertEquals(expected, outcome.cells().getOrDefault(0, 0L));
    assertTrue(outcome.sawEof());
  }

  @ParameterizedTest
  @CsvSource({
    "+[],ENDLESS",
    "+[--],ENDLESS",
    "+[>+<],ENDLESS",
    "'+[,.]',ENDLESS",
    "++[--],ENDS",
    "+[+],ENDS",
    "+[>+],UNDECIDED",
    "-[>-[>-[-]<-]<-],UNDECIDED"
  })
  void tellsWhetherAProgramEnds(String code, Ending expected) {
    assertEquals(expected, run(code, Machine.DEFAULT, "a".repeat(100)).ending());
  }

  @Test
  void aLoopThatConsumesEqualInputIsNotEndless() {
    assertEquals(Ending.ENDS, run("+[,]", Machine.DEFAULT, "a".repeat(999) + "\0").ending());
  }
}
