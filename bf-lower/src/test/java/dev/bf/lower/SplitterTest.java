package dev.bf.lower;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.ir.IrText;
import dev.bf.ir.Machine;
import dev.bf.ir.Program;
import dev.bf.ir.Source;
import dev.bf.ir.Statement;
import dev.bf.ir.Verifier;
import dev.bf.ir.parse.Parser;
import java.util.List;
import org.junit.jupiter.api.Test;

class SplitterTest {
  @Test
  void leavesASmallProgramAlone() {
    Program program = parse("+[->+[.-]<]");
    assertEquals(program, split(program, 100, 5));
  }

  @Test
  void dropsProceduresThatNothingCalls() {
    Program program =
        IrText.parse(
            "procedure 0 {\ncall 3\n}\nprocedure 1 {\ncall 2\n}\nprocedure 2 {\n}\nprocedure 3 {\nhang\n}\n");
    assertEquals(
        IrText.print(IrText.parse("procedure 0 {\ncall 1\n}\nprocedure 1 {\nhang\n}\n")),
        IrText.print(split(program, 100, 5)));
  }

  @Test
  void boundsListsOfCallsToo() {
    assertWithin(split(parse("+.".repeat(50_000)), 16, 5), 16, 5);
  }

  @Test
  void boundsTheDeepestNesting() {
    Program program = parse("+[".repeat(Parser.MAX_NESTING) + "-]".repeat(Parser.MAX_NESTING));
    assertWithin(split(program, 200, 12), 200, 12);
  }

  @Test
  void keepsInnerLoopsWhole() {
    Program loop = parse("[->+>+<<]");
    Program split = split(parse("[" + ">[->+>+<<]".repeat(100) + "]"), 60, 5);
    int[] whole = {0};
    split.forEachStatement(
        statement -> {
          if (size(List.of(statement)) == size(loop.procedures().get(0))) {
            whole[0]++;
          }
        });
    assertEquals(100, whole[0]);
  }

  @Test
  void keepsATemporaryWithItsUses() {
    String unit = "t0 = [0]\nmove 1\nif [1] {\nwrite t0\n" + "write [2]\n".repeat(40) + "}\n";
    Program split = split(IrText.parse("procedure 0 {\n" + unit.repeat(9) + "}\n"), 32, 5);
    assertWithin(split, 32, 5);
  }

  private static void assertWithin(Program program, int maxSize, int maxDepth) {
    Verifier.verify(program);
    for (List<Statement> procedure : program.procedures()) {
      assertTrue(size(procedure) <= maxSize, () -> "size " + size(procedure));
      assertTrue(depth(procedure) <= maxDepth, () -> "depth " + depth(procedure));
    }
  }

  private static int size(List<Statement> block) {
    return block.stream()
        .mapToInt(s -> Lowering.nodes(s) + s.blocks().stream().mapToInt(SplitterTest::size).sum())
        .sum();
  }

  private static int depth(List<Statement> block) {
    return block.stream()
        .flatMap(statement -> statement.blocks().stream())
        .mapToInt(inner -> 1 + depth(inner))
        .max()
        .orElse(0);
  }

  private static Program parse(String code) {
    return Parser.parse(new Source("test.bf", code), Machine.DEFAULT);
  }

  private static Program split(Program program, int size, int depth) {
    return Splitter.split(program, size, depth, Lowering::nodes);
  }
}
