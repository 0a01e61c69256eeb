package dev.bf.api;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bf.ir.IrText;
import dev.bf.ir.Machine;
import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is particular to the JVM engine. The conformance suite covers the rest. */
class JvmEngineTest {
  private static final Brainfuck BF = Brainfuck.builder().probes(true).build();

  @Test
  void aDroppedProgramsClassesUnload() throws IOException {
    WeakReference<Class<?>> generated = runAndDrop();
    for (int tries = 0; tries < 100 && generated.get() != null; tries++) {
      System.gc();
    }
    assertNull(generated.get());
  }

  private static WeakReference<Class<?>> runAndDrop() throws IOException {
    List<Class<?>> callers = new ArrayList<>();
    ProbeListener listener =
        (span, pointer, tape) ->
            StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .forEach(frame -> callers.add(frame.getDeclaringClass()));
    LoadedProgram.of(BF.optimize(BF.source("#")), Engine.JVM)
        .run(
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            RunOptions.DEFAULT.withProbes(listener));
    return new WeakReference<>(
        callers.stream()
            .filter(type -> type.getName().equals("Brainfuck0"))
            .findAny()
            .orElseThrow());
  }

  /** Each length ends in another lane of another word, among other lanes that hold the value. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, -1, -2, -3, -4, -5})
  void scansOfEveryLengthAgreeWithTheInterpreter(int stride) {
    for (String kind : List.of("", " add 131", " until 7", " until 7 add 255")) {
      int until = kind.contains("until") ? 7 : 0;
      int direction = Integer.signum(stride);
      Program program =
          ir(
              """
              mark 0
              read [0]
              while [0] {
                [0] = [0] == 255 ? %d : [0]
                move %d
                read [0]
              }
              seek 0
              scan [0] by %d%s
              [0] = 99
              seek 0
              %s
              """
                  .formatted(
                      until,
                      direction,
                      stride,
                      kind,
                      ("write [0]\nmove " + direction + "\n").repeat(400)));
      LoadedProgram jvm = LoadedProgram.of(program, Engine.JVM);
      LoadedProgram interpreter = LoadedProgram.of(program, Engine.INTERPRETER);
      for (int length = 0; length < 64; length++) {
        byte[] cells = new byte[(length + 2) * Math.abs(stride)];
        for (int at = 0; at < cells.length; at++) {
          boolean passed = at % stride == 0 && at != length * Math.abs(stride);
          cells[at] = (byte) (passed ? List.of(1, 6, 128, 135).get(at / 3 % 4) : 255);
        }
        assertSameRun(interpreter.run(cells), jvm.run(cells));
      }
    }
  }

  /** Before the run come shorter ones, and zeros in the lanes that the stride skips. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, -1, -2, -3, -4})
  void searchesForRunsOfZerosAgreeWithTheInterpreter(int stride) {
    String search = "scan [2] by " + stride + "\n";
    for (int run = 2; run <= 7; run++) {
      search = "while [2] {\n" + search + "move " + stride + "\n}\n";
      String fill = ("read [2]\nmove " + stride + "\n").repeat(80);
      Program program =
          ir("mark 0\n" + fill + "seek 0\n" + search + "write [" + (2 - run * stride) + "]\n");
      LoadedProgram jvm = LoadedProgram.of(program, Engine.JVM);
      LoadedProgram interpreter = LoadedProgram.of(program, Engine.INTERPRETER);
      for (int length = 0; length < 80; length++) {
        byte[] cells = new byte[length];
        for (int at = 0; at < length; at++) {
          cells[at] = (byte) (at % (run + 4) <= 4 ? 120 + at : 0);
        }
        assertSameRun(interpreter.run(cells), jvm.run(cells));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"1", "-1", "7", "-7", "5000", "-5000"})
  void marksAndCellsSurviveTheTapesGrowth(int stride) {
    Program program =
        ir(
            """
            [0] = 42
            mark 0
            move %d
            [0] = 7
            seek 0
            scan [0] by %d until 7 add 1
            write [%d]
            move %d
            [0] = 5
            seek 0
            write [0]
            """
                .formatted(
                    70_000 * Integer.signum(stride),
                    stride,
                    -stride,
                    -200_000 * Integer.signum(stride)));
    RunResult result = LoadedProgram.of(program, Engine.JVM).run("");
    assertArrayEquals(new byte[] {1, 43}, result.output());
    assertEquals(70_000 / Math.abs(stride), result.steps());
  }

  /** The arm counts down a cell that it carries along, over several growths of the tape. */
  @ParameterizedTest
  @ValueSource(ints = {1, -1, 204, -204, 205})
  void aWalkInAnArmSurvivesTheTapesGrowth(int stride) {
    Program program =
        IrText.parse(
            """
            machine 32 unchanged 1000000
            procedure 0 {
              [0] = %d
              while [0] {
                if [0] == 1 {
                  write [%d]
                  [0] = 0
                } else {
                  [%d] = [0] - 1
                  move %3$d
                }
              }
            }
            """
                .formatted(500_000 / Math.abs(stride), -100 * stride, stride));
    RunResult result = LoadedProgram.of(program, Engine.JVM).run("");
    assertArrayEquals(new byte[] {101}, result.output());
    assertEquals(500_000 / Math.abs(stride), result.steps());
  }

  @ParameterizedTest
  @ValueSource(ints = {15, 16, 17, 30})
  void loopsWithMoreCellsThanLocalsAgreeWithTheInterpreter(int cells) {
    StringJoiner body = new StringJoiner("\n", "[0] = 9\nwhile [0] {\n", "\n[0] = [0] - 1\n}\n");
    StringBuilder dump = new StringBuilder();
    for (int cell = 1; cell < cells; cell++) {
      body.add("[%d] = [%d] * 3 + [%d]".formatted(cell, cell - 1, cells - cell));
      dump.append("write [").append(cell).append("]\n");
    }
    Program program = ir(body + dump.toString());
    assertSameRun(
        LoadedProgram.of(program, Engine.INTERPRETER).run(""),
        LoadedProgram.of(program, Engine.JVM).run(""));
  }

  @ParameterizedTest
  @ValueSource(ints = {1000, -1000, 70_000, -70_000})
  void aLoopMayGoFarAndComeBack(int distance) {
    Program program =
        ir(
            """
            [0] = 9
            while [0] {
              [0] = [0] - 1
              move %d
              [0] = [0] + 2
              move %d
            }
            move %1$d
            write [0]
            """
                .formatted(distance, -distance));
    assertArrayEquals(new byte[] {18}, LoadedProgram.of(program, Engine.JVM).run("").output());
  }

  @Test
  void aPrintMayOutgrowAStringConstant() {
    Statement print = new Statement.Print("\0".repeat(100_000), Span.NONE);
    Program program = new Program(Machine.DEFAULT, List.of(List.of(print)));
    assertArrayEquals(new byte[100_000], LoadedProgram.of(program, Engine.JVM).run("").output());
  }

  @ParameterizedTest
  @CsvSource({"1000, 100", "150, 50", "102, 2"})
  void aProfileCountsEachLoopsAllowedSteps(long limit, long strides) {
    Statement fill = BF.parse(BF.source("[>,]")).procedures().get(0).get(0);
    Span scan = new Span(10, 13);
    List<Statement> body =
        List.of(new Statement.Read(0, Span.NONE), fill, new Statement.Scan(-1, -1, 0, 0, scan));
    RunResult result =
        LoadedProgram.profiling(new Program(Machine.DEFAULT, List.of(body)))
            .run("x".repeat(100), Limits.NONE.withSteps(limit));
    assertEquals(
        List.of(new LoopCount(fill.span(), false, 1, 100), new LoopCount(scan, true, 1, strides)),
        result.loops());
  }

  @Test
  void theNativeEngineRefusesProbes() {
    Brainfuck bf = Brainfuck.builder().probes(true).build();
    assertThrows(ConfigurationException.class, () -> bf.load(bf.source(",#"), Engine.NATIVE));
  }

  private static void assertSameRun(RunResult expected, RunResult actual) {
    assertEquals(expected.toString(), actual.toString());
    assertArrayEquals(expected.output(), actual.output());
  }

  private static Program ir(String statements) {
    return IrText.parse("procedure 0 {\n" + statements + "}\n");
  }
}
