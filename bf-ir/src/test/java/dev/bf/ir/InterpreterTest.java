package dev.bf.ir;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.ir.Execution.Stop;
import dev.bf.ir.Expression.Binary;
import dev.bf.ir.Expression.Cell;
import dev.bf.ir.Expression.Constant;
import dev.bf.ir.Expression.Select;
import dev.bf.ir.Expression.Temporary;
import dev.bf.ir.Interpreter.Pauses;
import dev.bf.ir.parse.Parser;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InterpreterTest {
  private static final Span AT = Span.NONE;

  private final BufferIo io = new BufferIo(new byte[0]);

  @Test
  void takesAStepForEachIterationAndResumes() {
    Execution run = start("+++[>++<-.]", Machine.DEFAULT, Pauses.NONE);
    assertEquals(Stop.OUT_OF_STEPS, run.resume(2));
    assertArrayEquals(new byte[] {2, 1}, io.output());
    assertEquals(Stop.FINISHED, run.resume(1));
    assertEquals(3, run.steps());
    assertEquals(6, run.tape().get(1));
  }

  @Test
  void aHangUsesUpAllSteps() {
    Execution run = start("+[]", Machine.DEFAULT, Pauses.NONE);
    assertEquals(Stop.HANG, run.resume(1000));
    assertEquals(1000, run.steps());
  }

  @ParameterizedTest
  @CsvSource({"8,unchanged,1", "8,zero,0", "8,minus-one,255", "16,minus-one,65535"})
  void endOfInputFollowsTheMachine(int bits, String eof, int expected) {
    Machine machine = new Machine(CellSize.ofBits(bits), Eof.ofLabel(eof), 1);
    Execution run = start("+,", machine, Pauses.NONE);
    run.resume(0);
    assertEquals(expected, run.tape().get(0));
  }

  @ParameterizedTest
  @CsvSource({"+[>+],5000", "+[<+],-5000"})
  void theTapeGrowsToItsSizeAndNoFurther(String code, int end) {
    Execution run = start(code, Machine.DEFAULT.withTapeSize(5000), Pauses.NONE);
    assertEquals(Stop.TAPE_EXHAUSTED, run.resume(Long.MAX_VALUE));
    assertEquals(end, run.lowestPointer() + run.highestPointer());
    assertEquals(List.of(1L, 1L), List.of(run.tape().get(0), run.tape().get(end)));
  }

  @Test
  void runsTheDeepestNesting() {
    String code = "+" + "[".repeat(Parser.MAX_NESTING) + ".-" + "]".repeat(Parser.MAX_NESTING);
    assertEquals(Stop.FINISHED, start(code, Machine.DEFAULT, Pauses.NONE).resume(Long.MAX_VALUE));
    assertArrayEquals(new byte[] {1}, io.output());
  }

  @ParameterizedTest
  @CsvSource({"EVERYWHERE,0 1 2 -1 4", "TOP_LEVEL,0 1 4"})
  void pausesBeforeStatements(Pauses pauses, String expected) {
    Execution run = start("+[-].", Machine.DEFAULT, pauses);
    List<String> starts = new ArrayList<>();
    while (run.resume(10) == Stop.PAUSED) {
      starts.add((run.atLoopEnd() ? "-" : "") + run.statement().span().start());
    }
    assertEquals(expected, String.join(" ", starts));
  }

  @Test
  void runsAProgramTooLargeToKeepFlattened() {
    Expression sum = new Binary(Operator.ADD, new Cell(0), new Constant(1));
    List<Statement> piece =
        List.copyOf(Collections.nCopies(3000, new Statement.Assign(0, sum, AT)));
    List<List<Statement>> procedures = new ArrayList<>(Collections.nCopies(3001, piece));
    procedures.set(
        0,
        IntStream.rangeClosed(1, 3000)
            .<Statement>mapToObj(i -> new Statement.Call(i, AT))
            .toList());
    Machine wide = Machine.DEFAULT.withCellSize(CellSize.BITS_32);
    Execution run = Interpreter.of(new Program(wide, procedures)).start(io);
    assertEquals(Stop.FINISHED, run.resume(0));
    assertEquals(9_000_000, run.tape().get(0));
  }

  @Test
  void waitsForInput() {
    Queue<Integer> typed = new ArrayDeque<>();
    Interpreter.Io keyboard =
        new Interpreter.Io() {
          @Override
          public int read() {
            return typed.isEmpty() ? NOT_YET : typed.remove();
          }

          @Override
          public void write(int value) {
            io.write(value);
          }
        };
    Execution run =
        Interpreter.of(Parser.parse(new Source("t", ",."), Machine.DEFAULT)).start(keyboard);
    assertEquals(Stop.NEEDS_INPUT, run.resume(0));
    typed.add(7);
    assertEquals(Stop.FINISHED, run.resume(0));
    assertArrayEquals(new byte[] {7}, io.output());
  }

  @Test
  void scansMarksAndProbes() {
    Execution run =
        start(
            List.of(
                List.of(
                    new Statement.Assign(-5, new Constant(9), AT),
                    new Statement.Mark(3, AT),
                    new Statement.Scan(1, -2, 9, 255, AT),
                    new Statement.Probe(AT),
                    new Statement.Seek(3, AT))));
    assertEquals(Stop.OUT_OF_STEPS, run.resume(2));
    assertEquals(Stop.PROBE, run.resume(2));
    assertEquals(List.of(-6, 255L, 3L), List.of(run.pointer(), run.tape().get(-3), run.steps()));
    assertEquals(Stop.FINISHED, run.resume(0));
    assertEquals(0, run.pointer());
  }

  @Test
  void temporariesSurviveStoresAndCalls() {
    Expression saved = new Temporary(0);
    Expression third = new Binary(Operator.DIVIDE, saved, new Constant(3));
    Expression choice = new Select(new Binary(Operator.LESS, new Cell(0), saved), third, saved);
    Execution run =
        start(
            List.of(
                List.of(
                    new Statement.Assign(0, new Constant(200), AT),
                    new Statement.Let(0, new Cell(0), AT),
                    new Statement.Call(1, AT),
                    new Statement.If(
                        new Cell(1),
                        List.of(new Statement.Hang(AT)),
                        List.of(new Statement.Write(choice, AT), new Statement.Print("\377", AT)),
                        AT)),
                List.of(
                    new Statement.Let(0, new Constant(1), AT),
                    new Statement.Assign(0, saved, AT))));
    assertEquals(Stop.FINISHED, run.resume(0));
    assertArrayEquals(new byte[] {66, -1}, io.output());
    assertTrue(run.tape().last() < 10_000, "storage follows the cells written");
  }

  private Execution start(String code, Machine machine, Pauses pauses) {
    return Interpreter.of(Parser.parse(new Source("test", code), machine), pauses).start(io);
  }

  private Execution start(List<List<Statement>> procedures) {
    return Interpreter.of(new Program(Machine.DEFAULT, procedures)).start(io);
  }
}
