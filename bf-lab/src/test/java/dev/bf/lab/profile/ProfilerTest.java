package dev.bf.lab.profile;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.api.Brainfuck;
import dev.bf.api.Limits;
import dev.bf.api.StopReason;
import dev.bf.ir.CellSize;
import dev.bf.ir.Machine;
import dev.bf.ir.Source;
import dev.bf.ir.SourceException;
import dev.bf.ir.parse.Parser;
import dev.bf.opt.Level;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ProfilerTest {
  private static final Machine WIDE = Machine.DEFAULT.withCellSize(CellSize.BITS_32);

  @Test
  void refusesOverEightMillionStatementsOfWhichARunIsOne() throws IOException {
    SourceException refusal =
        assertThrows(
            SourceException.class, () -> profile("[>]".repeat(4_000_000) + ".", Limits.NONE));
    assertEquals(
        "a.bf: error: the program is over the limit of 8,000,000 statements for a profile",
        refusal.getMessage());

    Profiler run = new Profiler(Brainfuck.create(), new Source("a.bf", "+".repeat(8_000_001)));
    InputStream nothing = InputStream.nullInputStream();
    assertEquals(8_000_001, run.profile(Level.O1, nothing, Limits.NONE).commands());
    assertThrows(SourceException.class, () -> run.profile(Level.O0, nothing, Limits.NONE));
  }

  @Test
  void loopsPastAMillionStatementsKeepTheirPlaces() throws IOException {
    String filler = "><".repeat(Parser.MAX_SPANNED / 8);
    RunProfile profile = profile(filler + ",[.-],[.-]", Limits.NONE, 7, 3);
    int at = filler.length();
    assertEquals(
        List.of("at " + (at + 1) + ": 7 in 1", "at " + (at + 6) + ": 3 in 1"), counts(profile));
    assertEquals(RunProfile.Outcome.LOOP, profile.loops().get(0).outcome());
  }

  @Test
  void countsTheCommandsThatAPlainInterpreterExecutes() throws IOException {
    List<String> pieces =
        List.of(
            "+", "+++", "-", ">", ">+>+<<", "<", ".", "[", "[-", "]", "-]", "[>]", "[[>]>]", "[]");
    int finished = 0;
    for (int seed = 0; seed < 400; seed++) {
      Random random = new Random(seed);
      StringBuilder code = new StringBuilder("++");
      int depth = 0;
      while (code.length() < 40 || depth > 0) {
        String piece = code.length() < 40 ? pieces.get(random.nextInt(pieces.size())) : "-]";
        int change = (piece.startsWith("[") ? 1 : 0) - (piece.endsWith("]") ? 1 : 0);
        code.append(depth + change < 0 ? "" : piece);
        depth = Math.max(0, depth + change);
      }
      long expected = commandsExecuted(code.toString());
      if (expected > 0) {
        finished++;
        Profiler profiler = new Profiler(Brainfuck.create(), new Source("a.b", code.toString()));
        RunProfile profile = profiler.profile(Level.O1, InputStream.nullInputStream(), Limits.NONE);
        assertEquals(expected, profile.commands(), code.toString());
      }
    }
    assertTrue(finished > 50, finished + " programs finished");
  }

  /** Zero if the program runs long. */
  private static long commandsExecuted(String code) {
    byte[] tape = new byte[40_000];
    int pointer = tape.length / 2;
    long count = 0;
    for (int at = 0; at < code.length(); at++) {
      if (++count == tape.length / 2) {
        return 0;
      }
      char command = code.charAt(at);
      pointer += sign(command, '>', '<');
      tape[pointer] += (byte) sign(command, '+', '-');
      int depth = (tape[pointer] == 0) == (command == '[') ? sign(command, '[', ']') : 0;
      while (depth != 0) {
        at += Integer.signum(depth);
        depth += sign(code.charAt(at), '[', ']');
      }
    }
    return count;
  }

  private static int sign(char command, char up, char down) {
    return command == up ? 1 : command == down ? -1 : 0;
  }

  @Test
  void aShortRunShowsEveryLoopAsWritten() throws IOException {
    RunProfile profile = profile(",[>,[->+<]>.<<-]>>>>[.]", Limits.NONE, 2, 10, 20);
    assertEquals(Level.O1, profile.level());
    assertEquals(List.of("at 4: 30 in 2", "at 1: 2 in 1"), counts(profile));
    // The inner loop has four statements and its test, the outer one seven and its test.
    assertEquals(150.0 / 166, profile.loops().get(0).share(), 1e-9);
  }

  @Test
  void aLongRunStartsAgainOptimisedOnTheSameInput() throws IOException {
    RunProfile profile = profile(",>-[-]<[.-],[.-]", Limits.NONE, 7, 3);
    assertEquals(Level.O2, profile.level());
    assertEquals(List.of("at 7: 7 in 1", "at 12: 3 in 1"), counts(profile));
  }

  @Test
  void tellsWhatTheOptimiserMakesOfEachLoop() throws IOException {
    RunProfile profile = profile(",[-],[->+<],[>],[.[-]],[.-]", Limits.NONE, 1, 1, 1, 1, 1);
    assertEquals(
        List.of(
            "CLEAR STRAIGHT_LINE",
            "MULTIPLY STRAIGHT_LINE",
            "GENERAL SCAN",
            "GENERAL IF",
            "CLEAR STRAIGHT_LINE",
            "GENERAL LOOP"),
        profile.loops().stream()
            .sorted(Comparator.comparingInt(loop -> loop.span().start()))
            .map(loop -> loop.kind() + " " + loop.outcome())
            .toList());
  }

  @Test
  void aLoopThatIsOnlyAFallbackBecomesAFormula() throws IOException {
    String dirtyScratch = ",>,>,>,>,>,<<<<<";
    String divide = "[->-[>+>>]>[+[-<+>]>+>>]<<<<<]>.>.>.";
    RunProfile profile = profile(dirtyScratch + divide, Limits.NONE, 100, 7, 0, 0, 0, 0);
    assertEquals(dirtyScratch.length(), profile.loops().get(0).span().start());
    assertEquals(RunProfile.Outcome.FORMULA, profile.loops().get(0).outcome());
  }

  @Test
  void aRunThatIsStoppedKeepsItsCounts() throws IOException {
    RunProfile profile = profile("+[.]", Limits.NONE.withSteps(1000));
    assertEquals(StopReason.STEP_LIMIT, profile.stop());
    assertEquals(List.of("at 1: 1000 in 1"), counts(profile));
  }

  private static RunProfile profile(String code, Limits limits, int... input) throws IOException {
    byte[] bytes = new byte[input.length];
    for (int index = 0; index < input.length; index++) {
      bytes[index] = (byte) input[index];
    }
    return new Profiler(Brainfuck.builder().machine(WIDE).build(), new Source("a.bf", code))
        .profile(new ByteArrayInputStream(bytes), limits);
  }

  private static List<String> counts(RunProfile profile) {
    return profile.loops().stream()
        .map(
            loop ->
                "at " + loop.span().start() + ": " + loop.iterations() + " in " + loop.entries())
        .toList();
  }
}
