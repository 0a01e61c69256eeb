package dev.bf.lab.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.api.Limits;
import dev.bf.api.StopReason;
import dev.bf.ir.CellSize;
import dev.bf.ir.Machine;
import dev.bf.ir.Source;
import dev.bf.ir.TapeKind;
import dev.bf.testkit.fuzz.Generator;
import dev.bf.testkit.fuzz.Outcome;
import dev.bf.testkit.fuzz.Trial;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NeedsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          +[->++<]>.   | ''
          <>+<         | ''
          [-<+>]       | ''
          ,.           | ''
          >+<<<+       | left-of-start 3
          +>+>+[<]     | left-of-start 6
          ++-- - -     | wraparound 5
          -+           | wraparound 0
          +[+]         | wraparound 2
          ,[->+++<]    | wraparound 4
          ,,,          | end-of-input 1
          ,,[-]<-      | end-of-input 1; left-of-start 5; wraparound 6
          """)
  void findsTheFirstPlaceOfEachNeed(String code, String expected) throws IOException {
    assertEquals(expected, findings(needs(code, Machine.DEFAULT, "a", Limits.NONE)));
  }

  @Test
  void thirtyThousandCellsAreClassic() throws IOException {
    String far = ">".repeat(29_999);
    assertEquals("", findings(needs(far + "+", Limits.NONE)));
    assertEquals("long-tape 29999", findings(needs(far + ">>>+", Limits.NONE)));
    assertEquals(
        "left-of-start 0; long-tape 30001", findings(needs("<+>" + far + "+", Limits.NONE)));
  }

  @Test
  void skipsToTheRoundThatWraps() throws IOException {
    Machine wide = Machine.DEFAULT.withCellSize(CellSize.BITS_32);
    Needs needs = needs("+[+]", wide, "", Limits.NONE.withSteps(10));
    assertEquals(StopReason.FINISHED, needs.stop());
    assertEquals("wraparound 2", findings(needs));
  }

  @Test
  void sixtyFourBitCellsWrapOnlyAtTheirEnds() throws IOException {
    Machine widest = Machine.DEFAULT.withCellSize(CellSize.BITS_64);
    Limits few = Limits.NONE.withSteps(1000);
    String half = "+" + "[->++<]>".repeat(63);
    assertEquals("", findings(needs(half + "-+[->+<]", widest, "", few)));
    Needs doubled = needs(half + "[->++<]>[<]", widest, "", few);
    assertEquals(StopReason.FINISHED, doubled.stop());
    assertEquals("wraparound " + (half.length() + 4), findings(doubled));
    assertTrue(doubled.findings().get(0).message().endsWith("18446744073709551615 to 0"));
  }

  @ParameterizedTest
  @CsvSource({"BITS_32", "BITS_64"})
  void leapsOverALongDivision(CellSize size) throws IOException {
    String billions = "+>" + ("<[->" + "+".repeat(1000) + "<]>[-<+>]").repeat(3);
    String byTen = billions + "+".repeat(10) + "<[->-[>+>>]>[+[-<+>]>+>>]<<<<<]>>>";
    String lessTheQuotient =
        ">+>" + ("<[->" + "+".repeat(100) + "<]>[-<+>]").repeat(4) + "<[-<->]<";
    Machine wide = Machine.DEFAULT.withCellSize(size);
    String code = byTen + lessTheQuotient + "-";

    Needs needs = needs(code, wide, "", Limits.NONE.withSteps(5000));

    assertEquals(StopReason.FINISHED, needs.stop());
    assertEquals("wraparound " + (code.length() - 1), findings(needs));
  }

  @Test
  void reportsWhatItSawBeforeALimit() throws IOException {
    Needs steps = needs("-[]", Limits.NONE.withSteps(5_000_000));
    assertEquals(StopReason.STEP_LIMIT, steps.stop());
    assertEquals("wraparound 0", findings(steps));
    assertEquals(StopReason.OUTPUT_LIMIT, needs("+[.]", Limits.NONE.withOutput(3)).stop());
    assertEquals(StopReason.FINISHED, needs("...", Limits.NONE.withOutput(3)).stop());
    Needs tape = needs("+[>+]", Machine.DEFAULT.withTapeSize(100), "", Limits.NONE);
    assertEquals(StopReason.TAPE_EXHAUSTED, tape.stop());
    assertEquals(100, tape.highestCell());
  }

  @Test
  void reportsLargeOutputAndGoingRoundARing() throws IOException {
    Machine wide = Machine.DEFAULT.withCellSize(CellSize.BITS_16);
    assertEquals("large-output 3", findings(needs(",.+..", wide, "\377", Limits.NONE)));
    assertEquals(
        "ring 2", findings(needs("+>>+<+", wide.withTape(TapeKind.RING, 2), "", Limits.NONE)));
  }

  @Test
  void stopsWhereTheMachineWould() throws IOException {
    for (long seed = 0; seed < 300; seed++) {
      Generator.Sample sample =
          new Generator().generate(seed, Generator.unusualMachine(seed), 1).get(0);
      Trial trial = sample.trial();
      Outcome.Ending ending = sample.expected().ending();
      if (ending == Outcome.Ending.ENDS || ending == Outcome.Ending.EXHAUSTED) {
        Limits exact =
            Limits.NONE
                .withOutput(sample.expected().output().length())
                .withSteps(trial.stepLimit());
        assertEquals(
            ending == Outcome.Ending.ENDS ? StopReason.FINISHED : StopReason.TAPE_EXHAUSTED,
            needs(trial.code(), trial.machine(), trial.input(), exact).stop(),
            trial.toString());
      }
    }
  }

  @Test
  void theTimeLimitEndsALoopAndARead() throws IOException {
    Limits brief = Limits.NONE.withTime(Duration.ofMillis(20));
    assertEquals(StopReason.TIME_LIMIT, needs("+[]", brief).stop());
    try (PipedInputStream silent = new PipedInputStream(new PipedOutputStream())) {
      Needs needs = Tracer.trace(new Source("a.bf", ","), Machine.DEFAULT, silent, brief);
      assertEquals(StopReason.TIME_LIMIT, needs.stop());
    }
  }

  @Test
  void shortCutsChangeNothing() throws IOException {
    int compared = 0;
    for (long seed = 0; seed < 400; seed++) {
      for (Generator.Sample sample : new Generator().generate(seed, Generator.machine(seed), 2)) {
        Trial trial = sample.trial();
        if (sample.expected().ending() == Outcome.Ending.ENDS) {
          compared++;
          Needs needs = needs(trial.code(), trial.machine(), trial.input(), Limits.NONE);
          String seen = findings(needs) + " in " + needs.lowestCell() + ".." + needs.highestCell();
          assertEquals(new PlainRun(trial).needs(), seen, trial.toString());
        }
      }
    }
    assertTrue(compared > 400, "only " + compared + " runs finished");
  }

  private static Needs needs(String code, Limits limits) throws IOException {
    return needs(code, Machine.DEFAULT, "", limits);
  }

  private static Needs needs(String code, Machine machine, String input, Limits limits)
      throws IOException {
    ByteArrayInputStream in = new ByteArrayInputStream(input.getBytes(ISO_8859_1));
    return Tracer.trace(new Source("a.bf", code), machine, in, limits);
  }

  private static String findings(Needs needs) {
    return needs.findings().stream()
        .map(finding -> finding.code() + " " + finding.span().start())
        .collect(joining("; "));
  }

  /** Watches a short program one command at a time. */
  private static final class PlainRun {
    private final Trial trial;
    private final Map<Integer, Long> cells = new HashMap<>(Map.of(0, 0L));
    private final Map<String, Integer> found = new LinkedHashMap<>();
    private int index;
    private int pointer;
    private int consumed;

    PlainRun(Trial trial) {
      this.trial = trial;
    }

    String needs() {
      int firstStepLeft = -1;
      for (; index < trial.code().length(); index++) {
        char command = trial.code().charAt(index);
        if (command == '<' || command == '>') {
          pointer += command == '<' ? -1 : 1;
          firstStepLeft = pointer < 0 && firstStepLeft < 0 ? index : firstStepLeft;
        } else if ("+-.,[]".indexOf(command) >= 0) {
          if (pointer < 0) {
            found.putIfAbsent("left-of-start", firstStepLeft);
          }
          firstStepLeft = -1;
          cells.put(pointer, apply(command, cells.getOrDefault(pointer, 0L)));
        }
      }
      var used = cells.keySet().stream().mapToInt(Integer::intValue).summaryStatistics();
      return found.entrySet().stream()
          .map(entry -> entry.getKey() + " " + entry.getValue())
          .collect(joining("; ", "", " in " + used.getMin() + ".." + used.getMax()));
    }

    private long apply(char command, long value) {
      long largest = trial.machine().cellSize().mask();
      if (command == '+' || command == '-') {
        long sum = value + (command == '+' ? 1 : -1);
        if (value == (command == '+' ? largest : 0)) {
          found.putIfAbsent("wraparound", index);
        }
        return sum & largest;
      }
      if (command == '.' && Long.compareUnsigned(value, 255) > 0) {
        found.putIfAbsent("large-output", index);
      }
      if (command == ',') {
        return read(value) & largest;
      }
      if (command == (value == 0 ? '[' : ']')) {
        jump(value == 0 ? 1 : -1);
      }
      return value;
    }

    private long read(long value) {
      if (consumed < trial.input().length()) {
        return trial.input().charAt(consumed++);
      }
      found.putIfAbsent("end-of-input", index);
      return switch (trial.machine().eof()) {
        case UNCHANGED -> value;
        case ZERO -> 0;
        case MINUS_ONE -> -1;
      };
    }

    private void jump(int direction) {
      for (int depth = direction; depth != 0; ) {
        index += direction;
        char command = trial.code().charAt(index);
        depth += command == '[' ? 1 : command == ']' ? -1 : 0;
      }
    }
  }
}
