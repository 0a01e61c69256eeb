package dev.bf.backend.wasm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.bf.chain.Run;
import dev.bf.chain.Workspace;
import dev.bf.ir.BufferIo;
import dev.bf.ir.CellSize;
import dev.bf.ir.Execution.Stop;
import dev.bf.ir.Expression;
import dev.bf.ir.Interpreter;
import dev.bf.ir.IrText;
import dev.bf.ir.Machine;
import dev.bf.ir.PassListener;
import dev.bf.ir.Program;
import dev.bf.ir.Source;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.ir.parse.Parser;
import dev.bf.spi.Backend;
import dev.bf.spi.BackendContext;
import dev.bf.spi.BackendException;
import dev.bf.spi.OptionException;
import dev.bf.testkit.Requirements;
import dev.bf.testkit.fuzz.Generator;
import dev.bf.testkit.fuzz.RandomIr;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What is particular to this backend. The contract that all share is tested in bf-tests. */
class WasmBackendTest {
  private static final Backend BACKEND = new WasmBackend();
  private static final int SEEDS = Integer.getInteger("wasm.seeds", 150);

  @ParameterizedTest
  @EnumSource
  void scansOfEveryLengthChangeAndFindTheRightCells(CellSize size) throws Exception {
    StringBuilder body = new StringBuilder();
    for (int stride : new int[] {1, -1, 2, -2, 3, -3, 4, -4, 5, -7, 8, -8, 9, -9, 10, -11, 45}) {
      for (long add : new long[] {0, size.mask() - 2}) {
        body.append(scanOfEachLength(stride, 0, add, (size.mask() >>> 1) + 1));
        body.append(scanOfEachLength(stride, size.mask() - 1, add, size.mask() >>> 1));
      }
    }
    assertAgreesWithTheInterpreter(program(size, body.toString()));
  }

  /** A lane of lone zeros and pairs of them grows, so the run of three lies at each distance. */
  @ParameterizedTest
  @EnumSource
  void aSearchForARunOfZerosPassesShorterRuns(CellSize size) throws Exception {
    StringBuilder body = new StringBuilder();
    for (int stride : new int[] {1, -1, 2, -3, 8, -8, 10}) {
      body.append(
          """
          move 20000
          mark 0
          [0] = 1
          [-9000] = 200
          while [-9000] {
            t0 = [-9000]
            [-9000] = t0 - 1
            while [0] {
              while [0] {
                scan [0] by %1$d
                move %1$d
              }
              move %1$d
            }
            write [%2$d]
            [%3$d] = t0 %% 3 == 0 ? t0 : 0
            [%4$d] = t0 %% 3 == 1 ? t0 : 0
            [0] = t0 %% 3 == 2 ? t0 : 0
            seek 0
          }
          """
              .formatted(stride, -3 * stride, -2 * stride, -stride));
    }
    assertAgreesWithTheInterpreter(program(size, body.toString()));
  }

  @Test
  void randomIrAgreesWithTheInterpreterWhereTheTapeWidens() throws Exception {
    int finished = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      Program program = randomProgramAtTheFirstLimit(new Random(seed * 0x9E3779B97F4A7C15L));
      BufferIo expected = new BufferIo(new byte[0]);
      if (Interpreter.of(program).start(expected).resume(3000) == Stop.FINISHED) {
        finished++;
        assertArrayEquals(expected.output(), run(program).output(), "seed " + seed);
      }
    }
    assertTrue(finished > SEEDS / 3, "only " + finished + " programs ended");
  }

  private static Program randomProgramAtTheFirstLimit(Random random) {
    Machine machine = Generator.machine(random.nextInt()).withTapeSize(1 << 22);
    int spread = List.of(1, 2, 4, 8, 40).get(random.nextInt(5));
    RandomIr maker = new RandomIr(random, machine, new RandomIr.Shape(spread, 7, 3, false));
    int limit = (1 << 20) / machine.cellSize().bytes();
    List<Statement> main = new ArrayList<>();
    main.add(new Statement.Move(random.nextBoolean() ? limit : -limit, Span.NONE));
    for (int offset = -30; offset < 30; offset++) {
      main.add(new Statement.Assign(offset, new Expression.Constant(maker.value()), Span.NONE));
    }
    for (int mark = 0; mark < 3; mark++) {
      main.add(new Statement.Mark(mark, Span.NONE));
      main.addAll(maker.block(3 - mark));
    }
    main.addAll(maker.writeCells(60));
    return maker.program(main);
  }

  private static void assertAgreesWithTheInterpreter(Program program) throws Exception {
    BufferIo expected = new BufferIo(new byte[0]);
    assertEquals(Stop.FINISHED, Interpreter.of(program).start(expected).resume(10_000_000));
    assertArrayEquals(expected.output(), run(program).output());
  }

  /**
   * Lengthens a lane by one cell at a time, with the sought value in the cells between. After each
   * scan it writes the cell before the one found, and some that the scan passed.
   */
  private static String scanOfEachLength(int stride, long until, long add, long filler) {
    return """
        move 20000
        mark 0
        [%5$d] = %2$s
        [0] = %2$s
        [-9000] = 150
        while [-9000] {
          t0 = [-9000]
          [-9000] = t0 - 1
          scan [0] by %1$d until %2$s add %3$s
          [%5$d] = %2$s
          [%1$d] = %2$s
          [0] = %4$s - t0 %% 2
          write [%6$d]
          write [%6$d] / 251
          seek 0
          write [0]
          write [%5$d]
          write [%7$d] / 7
        }
        """
        .formatted(
            stride,
            Long.toUnsignedString(until),
            Long.toUnsignedString(add),
            Long.toUnsignedString(filler),
            Integer.signum(stride),
            -stride,
            20 * stride);
  }

  @ParameterizedTest
  @CsvSource({"BITS_8, 1", "BITS_8, -1", "BITS_16, -1", "BITS_32, 1", "BITS_64, -1"})
  void cellsAndMarksSurviveTheWideningOfTheTape(CellSize size, int direction) throws Exception {
    String body =
        """
        [-1] = 65
        [1] = 66
        mark 3
        move %1$d
        [0] = 67
        mark 0
        seek 3
        write [-1]
        write [1]
        scan [0] by %2$d until 67
        write [0]
        seek 0
        write [0] + 1
        """
            .formatted(direction * 3_000_000, direction);
    assertEquals("ABCD", text(run(program(size, body))));
  }

  /**
   * Each body takes a counter in [0] one stride on, by another kind of loop or hand-over. The trail
   * of ones that it leaves is whole only if the tape widened in time.
   */
  static Stream<Arguments> journeys() {
    String step = "[%1$d] = [0] - 1\n[0] = 1\nmove %1$d\n";
    return Stream.of(
            step,
            "if [0] %% 7 {\n" + step + "} else {\n" + step + "}",
            "if [0] %% 7 {\n" + step + "} else {\nprint \"\"\n" + step + "}",
            step + "mark 0\nmove %2$d\nseek 0",
            "t0 = [0]\n[0] = 1\nscan [0] by %1$d\n[0] = t0 - 1",
            "t0 = [0]\nwhile [0] {\n[0] = 1\nmove %1$d\n}\n[0] = t0 - 1",
            "call 1")
        .flatMap(
            body ->
                IntStream.of(3, -3, 200, -900, 5000)
                    .mapToObj(
                        stride ->
                            arguments(
                                body.formatted(stride, -stride), step.formatted(stride), stride)));
  }

  @ParameterizedTest
  @MethodSource("journeys")
  void everyKindOfLoopWidensTheTapeInTime(String body, String procedure, int stride)
      throws Exception {
    int steps = 600_000 / Math.abs(stride);
    String main =
        """
        [0] = %2$d
        [2] = 1
        while [2] {
          while [0] {
            %1$s
          }
          [2] = 0
        }
        move %3$d
        while [0] {
          [%4$d] = [0] + [1]
          move %3$d
        }
        write [1] == %2$d
        }
        procedure 1 {
        %5$s"""
            .formatted(body, steps, -stride, 1 - stride, procedure);
    assertEquals("\1", text(run(program(CellSize.BITS_32, main))));
  }

  @ParameterizedTest
  @CsvSource({"1", "-1", "-3", "50", "-70000"})
  void aScanThatFindsNothingWidensTheTapeAndThenExhaustsIt(int stride) throws Exception {
    Run run = run(program(CellSize.BITS_8, "write 65\nscan [0] by " + stride + " until 1"));
    assertEquals(3, run.status(), run.summary());
    assertEquals("A", text(run));
  }

  /** The larger sizes lose a remainder each time that they are halved for the first width. */
  @ParameterizedTest
  @CsvSource({
    "BITS_8, 1",
    "BITS_16, 1027",
    "BITS_8, 4194303",
    "BITS_16, 2097153",
    "BITS_32, 1048583",
    "BITS_64, 524291"
  })
  void theLastGuaranteedCellsAreReachedInEveryWay(CellSize size, int tapeSize) throws Exception {
    String side =
        """
        move %1$d
        [0] = 65
        call 1
        seek 0
        scan [0] by %2$d until 65 add 1
        call 1
        [0] = 0
        seek 0
        scan [0] by %2$d
        [0] = 66
        call 1
        seek 0
        """;
    String body =
        "mark 0\n"
            + side.formatted(tapeSize, 1)
            + side.formatted(-tapeSize, -1)
            + "}\nprocedure 1 {\nwrite [0]\nmove 1\nmove -1";
    Run run = run(program(size, tapeSize, body));
    assertEquals(0, run.status(), run.summary());
    assertEquals("AABAAB", text(run));
  }

  /** In bytes, each of these distances wraps around to almost nothing. No such IR verifies. */
  @ParameterizedTest
  @CsvSource({
    "BITS_32, 1073741824, false",
    "BITS_32, -1073741825, false",
    "BITS_16, 2147483647, false",
    "BITS_64, -536870912, false",
    "BITS_32, 1073741825, true"
  })
  void theLongestMovesExhaustTheTape(CellSize size, int distance, boolean scans) throws Exception {
    Program program = program(size, "[0] = 65\nwrite [0]\nwrite [0]");
    List<Statement> body = new ArrayList<>(program.procedures().get(0));
    body.add(
        2,
        scans
            ? new Statement.Scan(0, distance, 0, 0, Span.NONE)
            : new Statement.Move(distance, Span.NONE));
    Run run = run(program.withProcedures(List.of(body)));
    assertEquals(3, run.status(), run.summary());
    assertEquals("A", text(run));
  }

  /** Each level is as large as a usual function, and the stack has no room for a call each. */
  @Test
  void aDeepNestOfLongLoopsFitsTheStack() throws Exception {
    int levels = 15_000;
    int writes = 190;
    String code = "+" + ("[" + ".".repeat(writes)).repeat(levels) + "-" + "]".repeat(levels);
    Run run = run(Parser.parse(new Source("a.bf", code), Machine.DEFAULT));
    assertEquals(0, run.status(), run.summary());
    assertEquals(levels * writes, run.output().length);
  }

  @Test
  void aLoopInItsOwnFunctionKeepsItsTemporariesAcrossReturns() throws Exception {
    String body =
        """
        t5 = [9] + 3
        t2 = [9] + 1
        [0] = 10000
        while [0] {
          [0] = [0] - t2
          [1] = [1] + t5
        }
        write [1] / 400
        write t5 + 62
        """;
    assertEquals("KA", text(run(program(CellSize.BITS_16, body))));
  }

  /** The outer two loops get functions of their own, within the scope of one set of locals. */
  @ParameterizedTest
  @EnumSource
  void aLoopInItsOwnFunctionKeepsItsLocalsAcrossReturns(CellSize size) throws Exception {
    String body = "[5] = [5] * 7 - [0] - [1]\n";
    for (int cell = 3; cell >= 0; cell--) {
      body =
          "[%d] = %d\nwhile [%1$d] {\n%s[%1$d] = [%1$d] - 1\n}\n".formatted(cell, 40 >> cell, body);
    }
    assertAgreesWithTheInterpreter(program(size, body + "write [5]\nwrite [5] % 251"));
  }

  @Test
  void aSumThatOverflowsInOneArmIsWrappedAfterTheIf() throws Exception {
    String body =
        """
        [0] = 1
        [1] = 200
        if [0] {
          [1] = [1] + 56
        } else {
          [1] = 5
        }
        write [1] ? 78 : 89
        """;
    assertEquals("Y", text(run(program(CellSize.BITS_8, body))));
  }

  /** The main procedure is written first, and here fills the room for fast code. */
  @Test
  void codeThatIsMadeSmallIsStillRight() throws Exception {
    String body =
        """
        if [0] {
        %s}
        call 1
        }
        procedure 1 {
        [0] = 200000
        while [0] {
          [3] = [0] - 1
          move 3
        }
        scan [-3] by -3 add 7
        write [0] / 1000
        write [3]
        """
            .formatted("scan [0] by 1 add 1\n".repeat(250_000));
    Program program = program(CellSize.BITS_32, body);
    assertTrue(emit(program, Map.of()).length > 32 << 20);
    assertAgreesWithTheInterpreter(program);
  }

  @Test
  void refusesATapeThatNoModuleCanHold() {
    Machine machine = Machine.DEFAULT.withCellSize(CellSize.BITS_32).withTapeSize(1 << 29);
    Program program = new Program(machine, List.of(List.of()));
    BackendException refusal = assertThrows(BackendException.class, () -> emit(program, Map.of()));
    assertTrue(refusal.getMessage().contains("--tape-size"));
  }

  /** Code that shares a temporary cannot be split. */
  @Test
  void refusesAFunctionThatNoEngineLoads() {
    String body = "t0 = [0]\n" + "[1] = [1] * t0 + [2] * [3] + [4]\n".repeat(500_000);
    Program program = program(CellSize.BITS_8, body);
    BackendException refusal = assertThrows(BackendException.class, () -> emit(program, Map.of()));
    assertTrue(refusal.getMessage().contains("7,654,321 bytes"), refusal.getMessage());
  }

  @Test
  void refusesAnUnknownKindOfBuffering() {
    Program program = program(CellSize.BITS_8, "");
    assertThrows(OptionException.class, () -> emit(program, Map.of("buffering", "some")));
  }

  /** The host is like Wasmtime, which traps on a higher one, in calling a pipe's type unknown. */
  @Test
  void aClosedPipeGivesWasmtimeAStatusBelow126() throws Exception {
    Requirements.tool("node");
    String host =
        """
        const calls = { fd_read() {}, poll_oneoff() {}, fd_fdstat_get: () => 0, fd_write: () => 64,
          proc_exit: process.exit };
        const code = new WebAssembly.Module(require("fs").readFileSync(0));
        new WebAssembly.Instance(code, { wasi_snapshot_preview1: calls }).exports._start();
        """;
    byte[] module = emit(program(CellSize.BITS_8, "write 1"), Map.of());
    try (Workspace scratch = Workspace.create()) {
      Run run = scratch.run(List.of("node", "-e", host), module, Duration.ofMinutes(2));
      assertEquals("exit status 1", run.summary());
    }
  }

  private static Program program(CellSize size, String body) {
    return program(size, 4_000_000, body);
  }

  private static Program program(CellSize size, int tapeSize, String body) {
    return IrText.parse(
        "machine %d zero %d\nprocedure 0 {\n%s\n}".formatted(size.bits(), tapeSize, body));
  }

  private static byte[] emit(Program program, Map<String, String> options) throws IOException {
    ByteArrayOutputStream module = new ByteArrayOutputStream();
    BACKEND.emit(
        program, new BackendContext("a.bf", "a", options, Map.of(), PassListener.NONE), module);
    return module.toByteArray();
  }

  private static Run run(Program program) throws IOException, InterruptedException {
    Requirements.tool("node");
    try (Workspace scratch = Workspace.create()) {
      Path module = Files.write(scratch.folder().resolve("a.wasm"), emit(program, Map.of()));
      List<String> command = BACKEND.toolchain().orElseThrow().run(module);
      return scratch.run(command, new byte[0], Duration.ofMinutes(2));
    }
  }

  private static String text(Run run) {
    return new String(run.output(), ISO_8859_1);
  }
}
