package dev.bf.opt;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.ir.Dialect;
import dev.bf.ir.Feature;
import dev.bf.ir.Machine;
import dev.bf.ir.PassListener;
import dev.bf.ir.Program;
import dev.bf.ir.Source;
import dev.bf.ir.Statement;
import dev.bf.ir.parse.Parser;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Its programs are too large for a file of IR. */
class OutliningTest {
  private static final String PADDING = ">+".repeat(1 << 16);
  private static final String LOOP = "[->+>+>+[-<+>]>+<<<<]";

  @Test
  void laterCopiesCallOneProcedureThatHasNoPositions() {
    Program program = outline(PADDING + LOOP.repeat(3));

    assertEquals(List.of(1, 1), calls(program));
    assertEquals(2, program.procedures().size());
    new Program(Machine.DEFAULT, program.procedures().subList(1, 2))
        .forEachStatement(statement -> assertTrue(statement.span().isEmpty()));
  }

  @Test
  void loopsThatDifferInOneNumberAreNotCopies() {
    String others = LOOP.replace("[-<+>]", "[+<+>]") + LOOP.replace("[-<+>]", "[->+<]");

    assertEquals(List.of(), calls(outline(PADDING + LOOP + others)));
  }

  @Test
  void aSmallProgramASmallNestAndALoopThatWritesAreLeftWhole() {
    assertEquals(List.of(), calls(outline(LOOP.repeat(3))));
    assertEquals(List.of(), calls(outline(PADDING + "[" + LOOP.repeat(3) + "]")));
    assertEquals(List.of(), calls(outline(PADDING + LOOP.replace("[-<", "[.-<").repeat(3))));
    assertEquals(29, calls(outline(PADDING + "[" + LOOP.repeat(30) + "]")).size());
  }

  @Test
  void aProfileKeepsEachCopy() {
    Optimizer optimizer = Optimizer.of(List.of("outlining")).keepingLoopsApart();

    assertEquals(List.of(), calls(run(optimizer, PADDING + LOOP.repeat(3))));
  }

  private static Program outline(String code) {
    return run(Optimizer.of(List.of("outlining")), code);
  }

  private static Program run(Optimizer optimizer, String code) {
    Program parsed = Parser.parse(new Source("test", code, Dialect.BRAINFUCK), Machine.DEFAULT);
    return optimizer.optimize(parsed, Set.of(Feature.values()), PassListener.NONE);
  }

  private static List<Integer> calls(Program program) {
    List<Integer> calls = new ArrayList<>();
    program.forEachStatement(
        statement -> {
          if (statement instanceof Statement.Call call) {
            calls.add(call.procedure());
          }
        });
    return calls;
  }
}
