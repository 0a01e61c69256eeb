package dev.bf.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.io.Resources;
import dev.bf.api.Brainfuck;
import dev.bf.chain.Build;
import dev.bf.chain.Case;
import dev.bf.chain.Chain;
import dev.bf.chain.ChainException;
import dev.bf.chain.Run;
import dev.bf.chain.TargetChain;
import dev.bf.ir.CellSize;
import dev.bf.ir.Encoding;
import dev.bf.ir.Feature;
import dev.bf.ir.Machine;
import dev.bf.ir.Source;
import dev.bf.ir.TapeKind;
import dev.bf.opt.Level;
import dev.bf.spi.Toolchain;
import dev.bf.testkit.fuzz.ChainCheck;
import dev.bf.testkit.fuzz.EdgeCheck;
import dev.bf.testkit.fuzz.Generator;
import dev.bf.testkit.fuzz.WalkTrials;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What every way of running a program must compute, be it a backend or an engine. A backend's
 * author extends {@link BackendContractTest}, which includes these tests.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class ChainContractTest {
  /** Only a fault comes near it. */
  static final Duration LIMIT = Duration.ofMinutes(3);

  private static final int TAPE_SIZE = 5000;

  /** For subclasses. */
  protected ChainContractTest() {}

  /** The chain under test. */
  protected abstract Chain chain();

  /** Skips a test unless this machine has the tools that a chain needs. */
  public static void requireTools(Chain chain) throws Exception {
    Brainfuck bf = Brainfuck.create();
    buildOrSkip(chain, bf, bf.source("empty.bf", "")).close();
  }

  private static Build buildOrSkip(Chain chain, Brainfuck bf, Source source) throws Exception {
    if (chain instanceof TargetChain target) {
      target.backend().toolchain().ifPresent(tools -> requireFirstTool(tools, target.flags()));
    }
    try {
      return chain.build(bf, source, LIMIT);
    } catch (ChainException e) {
      boolean missing = e.reason() == ChainException.Reason.MISSING_TOOL;
      Requirements.check(!missing, "a tool: " + e.getMessage());
      throw e;
    }
  }

  /** A tool that is there may still be of no use. One that is named by a path is built first. */
  private static void requireFirstTool(Toolchain tools, List<String> flags) {
    Path output = Path.of("output").toAbsolutePath();
    Stream.concat(tools.build(output, flags).stream(), tools.run(output).stream())
        .limit(1)
        .filter(command -> new File(command).getParent() == null)
        .forEach(Requirements::tool);
  }

  /** Fails unless a chain gives a case's output. */
  public static void assertPasses(Chain chain, Case known, Level level) throws Exception {
    Brainfuck bf = Brainfuck.builder().machine(known.machine()).level(level).build();
    try (Build build = buildOrSkip(chain, bf, known.source())) {
      String what = known + " on " + chain.name() + " at -" + level + " must end with its output";
      Run run = build.run(known.input(), LIMIT);
      assertTrue(run.succeeded(), () -> what + ": " + run.summary());
      assertArrayEquals(known.output(), run.output(), what + ". " + known.column("checks"));
      assertEquals("", run.errors(), what);
    }
  }

  /** Small programs, each for a kind of fault that Brainfuck compilers are known to have had. */
  public static List<Case> regressions() throws IOException {
    return Case.readAll(Resources.getResource(ChainContractTest.class, "regressions/cases.tsv"));
  }

  @BeforeAll
  void hasTheTools() throws Exception {
    requireTools(chain());
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("regressions")
  void passesARegressionAtEachLevel(Case regression) throws Exception {
    for (Level level : Level.values()) {
      assertPasses(chain(), regression, level);
    }
  }

  @ParameterizedTest(name = "-{0}, seed {1}")
  @CsvSource({
    "O2,0", "O2,1", "O2,2", "O2,3", "O2,5", "O2,6", "O2,7", "O2,8", "O2,10", "O2,11", "O2,12",
    "O2,13", "O1,4", "O1,21", "O0,9", "O0,27"
  })
  void agreesWithTheReferenceOnGeneratedPrograms(Level level, long seed) {
    assumeCells(Generator.machine(seed).cellSize());
    new ChainCheck(new Generator(), chain(), level)
        .check(seed, level == Level.O2 ? 40 : 15)
        .ifPresent(failure -> fail(failure.toString()));
  }

  @ParameterizedTest
  @CsvSource({"8,20", "16,10"})
  void agreesWithTheReferenceOnLongWalks(int bits, int walks) throws Exception {
    assumeCells(CellSize.ofBits(bits));
    Machine machine = Machine.DEFAULT.withCellSize(CellSize.ofBits(bits));
    Generator.Sample sample = WalkTrials.of(bits, machine, walks);
    try (Build build = build(machine, sample.trial().code())) {
      assertWrites("long walks", sample.expected().output(), build, sample.trial().input());
    }
  }

  @ParameterizedTest
  @EnumSource(CellSize.class)
  void theLastGuaranteedCellsWork(CellSize size) throws Exception {
    assumeCells(size);
    // The multiply loops are skipped, so their far targets must not matter.
    String atTheRightEnd = ",[-" + right(3000) + "+" + left(3000) + "],.";
    String atTheLeftEnd = ",[-" + left(3000) + "+" + right(3000) + "],.";
    String scanToEachEnd = right(1) + ",[>,]<[<]>[>]+." + "<[<]+.";
    String code =
        right(TAPE_SIZE)
            + atTheRightEnd
            + "[-]"
            + left(2 * TAPE_SIZE)
            + atTheLeftEnd
            + "[-]"
            + scanToEachEnd;
    String input = "\0R\0L" + "x".repeat(2 * TAPE_SIZE - 1) + "\0";

    try (Build build = build(smallTape(size), code)) {
      assertWrites("every guaranteed cell must work", "RL\1\1", build, input);
    }
  }

  @Test
  void theDefaultTapeIsAsLongAsPromised() throws Exception {
    int jump = 1 << 16;
    String count = ">++++[-<" + "+".repeat(Machine.DEFAULT.tapeSize() / jump / 4) + ">]<";
    String carryRight = "[-[-" + right(jump) + "+" + left(jump) + "]" + right(jump) + "]";
    String carryLeft = "[-[-" + left(jump) + "+" + right(jump) + "]" + left(jump) + "]";
    String code = ",[-" + count + carryRight + "],[-" + count + carryLeft + "],.";

    try (Build build = build(Machine.DEFAULT.withCellSize(CellSize.BITS_16), code)) {
      assertWrites("the default tape must reach its right end", "R", build, "\1\0R");
      assertWrites("the default tape must reach its left end", "L", build, "\0\1L");
    }
  }

  @ParameterizedTest
  @EnumSource(CellSize.class)
  void runningOffTheTapeStopsAfterTheOutputSoFar(CellSize size) throws Exception {
    assumeCells(size);
    List<String> runaways =
        List.of(
            "[>+]",
            "[<+]",
            "[->+]",
            "[-<<<+]",
            "[" + right(70_001) + "+]",
            "[" + left(70_001) + "+]",
            "[>[->>+<<]<[->>+<<]>>]",
            "[<[-<<+>>]>[-<<+>>]<<]",
            "[[>]+]",
            "[[<]+]");

    try (Build build = build(smallTape(size), choice(runaways, "."))) {
      for (int index = 0; index < runaways.size(); index++) {
        Run run = build.run(choose(index), LIMIT);
        assertExhausted(run, "runaway " + index);
        assertArrayEquals(new byte[] {1}, run.output(), "runaway " + index);
      }
    }
  }

  @Test
  void oneLongJumpWorksOrExhaustsTheTape() throws Exception {
    List<String> jumps = List.of(right(3_000_000) + "+++.[-]", left(3_000_000) + "+++.[-]");

    try (Build build = build(smallTape(CellSize.BITS_8), choice(jumps, "."))) {
      for (int index = 0; index < jumps.size(); index++) {
        Run run = build.run(choose(index), LIMIT);
        if (!run.succeeded()) {
          assertExhausted(run, "jump " + index);
        }
        // Past the guaranteed cells it may stop at any point, before the second write or after.
        boolean stoppedEarly = !run.succeeded() && run.output().length == 1;
        assertArrayEquals(stoppedEarly ? new byte[] {1} : new byte[] {1, 3}, run.output());
      }
    }
  }

  @ParameterizedTest(name = "-{0}, seed {1}")
  @CsvSource({"O2,0", "O2,1", "O2,2", "O2,3", "O2,4", "O0,6", "O1,7"})
  void agreesWithTheReferenceOnUnusualMachines(Level level, long seed) {
    Machine machine = Generator.unusualMachine(seed);
    assumeCells(machine.cellSize());
    assumeTrue(machine.tape() == TapeKind.ENDLESS || has(Feature.EDGES), "it has no such tape");
    assumeTrue(machine.io() == Encoding.BYTES || has(Feature.PEEK), "it cannot read UTF-8");
    new EdgeCheck(new Generator(), chain(), level)
        .check(seed, machine, level == Level.O2 ? 12 : 8)
        .ifPresent(failure -> fail(failure.toString()));
  }

  @Test
  void onlyUsingACellOffABoundedTapeStopsARun() throws Exception {
    assumeTrue(has(Feature.EDGES), "it has no such tape");
    String harmless = left(70_000) + right(70_000) + "[-][<+>-]+" + right(29_999) + "+.><.-";
    List<String> arms = List.of(harmless, "<+-", right(30_000) + "[]", "[>+]");
    try (Build build =
        build(Machine.DEFAULT.withTape(TapeKind.BOUNDED, 30_000), choice(arms, "."))) {
      assertWrites("passing over an edge and back is no error", "\1\1\1", build, "\1");
      for (int index = 1; index < arms.size(); index++) {
        Run run = build.run(choose(index), LIMIT);
        assertExhausted(run, "arm " + index);
        assertArrayEquals(new byte[] {1}, run.output(), "arm " + index);
      }
    }
  }

  @Test
  void writesCodePoints() throws Exception {
    // 65, then 16 times as much again and again, and at last a surrogate.
    String times16 = "[->" + "+".repeat(16) + "<]>.";
    String code =
        "+".repeat(65) + "." + times16.repeat(4) + ">" + "+".repeat(0xD8) + times16.repeat(2);
    Machine machine = smallTape(CellSize.BITS_32).withIo(Encoding.UTF_8);
    assumeCells(machine.cellSize());
    int[] written = {0x41, 0x410, 0x4100, 0x41000, 0xFFFD, 0xD80, 0xFFFD};
    try (Build build = build(machine, code)) {
      assertWrites(
          "under UTF-8 each cell is written as a code point",
          new String(new String(written, 0, written.length).getBytes(UTF_8), ISO_8859_1),
          build,
          "");
    }
  }

  private boolean has(Feature feature) {
    return chain().features().contains(feature);
  }

  /** A program that runs the prefix and then the one arm that {@link #choose} picks, on a 1. */
  static String choice(List<String> arms, String prefix) {
    StringBuilder code = new StringBuilder();
    arms.forEach(arm -> code.append("[-],[").append(prefix).append(arm).append("]"));
    return code.toString();
  }

  static byte[] choose(int arm) {
    byte[] input = new byte[arm + 1];
    input[arm] = 1;
    return input;
  }

  private Build build(Machine machine, String code) throws Exception {
    Brainfuck bf = Brainfuck.builder().machine(machine).build();
    return chain().build(bf, new Source("test.bf", code), LIMIT);
  }

  private static void assertWrites(String rule, String expected, Build build, String input)
      throws Exception {
    Run run = build.run(input.getBytes(ISO_8859_1), LIMIT);
    assertTrue(run.succeeded(), () -> rule + ": " + run.summary());
    assertEquals(expected, new String(run.output(), ISO_8859_1), rule);
  }

  static void assertExhausted(Run run, String what) {
    String message = what + " must stop with 'tape exhausted' and status 3: " + run.summary();
    assertEquals(Run.Ending.EXITED, run.ending(), message);
    assertEquals(3, run.status(), message);
    String errors = run.errors().strip();
    assertTrue(errors.substring(errors.lastIndexOf('\n') + 1).contains("tape exhausted"), message);
  }

  static Machine smallTape(CellSize size) {
    return Machine.DEFAULT.withCellSize(size).withTapeSize(TAPE_SIZE);
  }

  private static String right(int cells) {
    return ">".repeat(cells);
  }

  private static String left(int cells) {
    return "<".repeat(cells);
  }

  private void assumeCells(CellSize size) {
    assumeTrue(chain().cellSizes().contains(size), "the chain does not declare such cells");
  }
}
