package dev.bf.tests;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bf.api.Brainfuck;
import dev.bf.api.Engine;
import dev.bf.api.Limits;
import dev.bf.api.LoadedProgram;
import dev.bf.api.NativeProgram;
import dev.bf.api.RunOptions;
import dev.bf.api.RunResult;
import dev.bf.api.StopReason;
import dev.bf.ir.Machine;
import dev.bf.ir.Span;
import dev.bf.ir.TapeKind;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every engine stops at the same limits, and says the same of the run. */
@Timeout(120)
class RunReportTest {
  private static final Limits BRIEF = Limits.NONE.withTime(Duration.ofMillis(300));

  /** Given two bytes, it stays in the loop at index 4, which the optimiser cannot see through. */
  private static final String BUSY = ",[>,[>+[>]<[-]<[<]>>]]";

  @Retention(RetentionPolicy.RUNTIME)
  @ParameterizedTest
  @EnumSource(names = {"NATIVE", "JVM", "INTERPRETER"})
  private @interface OnEachEngine {}

  private static LoadedProgram load(Machine machine, String code, Engine engine) {
    assumeTrue(engine != Engine.NATIVE || NativeProgram.isSupported());
    Brainfuck bf = Brainfuck.builder().machine(machine).build();
    return bf.load(bf.source(code), engine);
  }

  private static LoadedProgram load(String code, Engine engine) {
    return load(Machine.DEFAULT, code, engine);
  }

  private static void assertStopped(StopReason reason, int loop, RunResult result) {
    assertEquals(
        List.of(reason, loop),
        List.of(result.stop(), result.stoppedIn().map(Span::start).orElse(-1)));
  }

  @OnEachEngine
  void namesTheInnermostLoop(Engine engine) {
    LoadedProgram flood = load(",[>,[.],]", engine);
    assertStopped(StopReason.OUTPUT_LIMIT, 4, flood.run("ab", Limits.NONE.withOutput(70_000)));
    assertStopped(StopReason.STEP_LIMIT, 4, flood.run("ab", Limits.NONE.withSteps(9)));
    assertStopped(StopReason.FINISHED, -1, flood.run(""));
    assertStopped(
        StopReason.OUTPUT_LIMIT, -1, load(",[>,]<.", engine).run("a", Limits.NONE.withOutput(0)));
  }

  @OnEachEngine
  void namesALoopThatIsManyCallsDeep(Engine engine) {
    String code = ",[>".repeat(600) + ",[.]" + "<,]".repeat(600);
    RunResult result = load(code, engine).run("a".repeat(601), Limits.NONE.withOutput(5));
    assertStopped(StopReason.OUTPUT_LIMIT, 1801, result);
  }

  @OnEachEngine
  void namesTheLoopThatLeftTheTape(Engine engine) {
    for (TapeKind kind : List.of(TapeKind.ENDLESS, TapeKind.BOUNDED)) {
      LoadedProgram program = load(Machine.DEFAULT.withTape(kind, 100), ",.[>+]", engine);
      assertStopped(StopReason.TAPE_EXHAUSTED, 2, program.run("a"));
    }
  }

  @OnEachEngine
  void aScanRunsOutOfStepsBeforeItRunsOutOfTape(Engine engine) {
    LoadedProgram program = load(Machine.DEFAULT.withTapeSize(100_000), ",+[-<<<+]", engine);
    assertStopped(StopReason.STEP_LIMIT, 2, program.run("a", Limits.NONE.withSteps(33_000)));
    assertStopped(StopReason.TAPE_EXHAUSTED, 2, program.run("a", Limits.NONE.withSteps(999_000)));
  }

  @OnEachEngine
  void stopsWhenTheProcessorTimeIsUsedUp(Engine engine) {
    RunResult result = load(BUSY, engine).run("ab", Limits.NONE.withCpu(Duration.ofMillis(100)));
    assertEquals(StopReason.CPU_LIMIT, result.stop());
    assertTrue(result.stoppedIn().orElseThrow().start() >= 4);
    assertTrue(result.steps() > 0 && result.compileSeconds() > 0);
    assertTrue(result.cpuSeconds() > 0.05 && result.wallSeconds() > 0.05);
  }

  @OnEachEngine
  void aKnownEndlessLoopUsesUpTheProcessorTimeAtOnce(Engine engine) {
    RunResult result = load(",.[]", engine).run("a", Limits.NONE.withCpu(Duration.ofDays(1)));
    assertStopped(StopReason.CPU_LIMIT, 2, result);
    assertEquals("a", result.text());
  }

  @OnEachEngine
  void theClockStopsABusyLoopAndAKnownEndlessOne(Engine engine) {
    assertEquals(StopReason.TIME_LIMIT, load(BUSY, engine).run("ab", BRIEF).stop());
    assertEquals(StopReason.TIME_LIMIT, load(",[]", engine).run("a", BRIEF).stop());
  }

  @OnEachEngine
  void anInterruptEndsAWaitForInput(Engine engine) throws IOException {
    Thread caller = Thread.currentThread();
    InputStream silent =
        new PipedInputStream(new PipedOutputStream()) {
          @Override
          public int read(byte[] bytes) throws IOException {
            caller.interrupt();
            return super.read(bytes);
          }
        };
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    RunResult result = load("+.[,.]", engine).run(silent, out);
    assertTrue(Thread.interrupted());
    assertEquals(List.of(StopReason.INTERRUPTED, "\1"), List.of(result.stop(), out.toString()));
    assertTrue(result.stoppedIn().isPresent());
  }

  @OnEachEngine
  void aBlockedWriteDoesNotOutlastTheTime(Engine engine) throws IOException {
    OutputStream full = new PipedOutputStream(new PipedInputStream());
    RunOptions options = RunOptions.DEFAULT.withLimits(BRIEF);
    RunResult result = load("+[.]", engine).run(InputStream.nullInputStream(), full, options);
    assertEquals(StopReason.TIME_LIMIT, result.stop());
  }

  @OnEachEngine
  void aStreamsFailureReachesTheCaller(Engine engine) {
    IOException failure = new IOException();
    OutputStream broken =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            throw failure;
          }
        };
    LoadedProgram flood = load("+[.]", engine);
    InputStream none = InputStream.nullInputStream();
    assertSame(failure, assertThrows(IOException.class, () -> flood.run(none, broken)));
  }

  @OnEachEngine
  void flushesEachLineIfAsked(Engine engine) throws IOException {
    List<String> flushed = new ArrayList<>();
    OutputStream out =
        new ByteArrayOutputStream() {
          @Override
          public void flush() {
            flushed.add(toString());
            reset();
          }
        };
    InputStream in = new ByteArrayInputStream(new byte[] {'a', '\n', 'b', '\n', 'c', 0});
    load(",[.,]", engine).run(in, out, RunOptions.DEFAULT.withLineFlush(true));
    assertEquals(List.of("a\n", "b\n", "c"), flushed);
  }

  @OnEachEngine
  void passesLongStreamsWholeAndMeasuresTheTape(Engine engine) {
    byte[] input = new byte[300_000];
    Random random = new Random(1);
    for (int i = 0; i < input.length; i++) {
      input[i] = (byte) random.nextInt(1, 256);
    }
    for (String code : List.of(",[.>,]", ",[.<,]")) {
      RunResult result = load(code, engine).run(input);
      assertArrayEquals(input, result.output());
      assertEquals(input.length, result.tapeCells(), 1);
    }
    assertEquals(3, load(",[.>,]", engine).run("abc").tapeCells(), 1);
  }
}
