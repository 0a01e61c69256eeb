package dev.bf.opt;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.ir.BufferIo;
import dev.bf.ir.Execution;
import dev.bf.ir.Interpreter;
import dev.bf.ir.IrText;
import dev.bf.ir.LoopKind;
import dev.bf.ir.Machine;
import dev.bf.ir.Program;
import dev.bf.ir.Source;
import dev.bf.ir.Verifier;
import dev.bf.ir.parse.Parser;
import dev.bf.opt.internal.passes.Passes;
import dev.bf.opt.internal.symbolic.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BudgetTest {
  private static final String UNKNOWN_TAPE = ",[>,]<";
  private static final String DIVISION =
      ",>,>[-]>[-]>[-]>[-]<<<<<[->-[>+>>]>[+[-<+>]>+>>]<<<<<]>>.>.";

  private static Program parse(String code) {
    return Parser.parse(new Source("a.bf", code), Machine.DEFAULT);
  }

  private static String nest(String opening, String closing, int depth) {
    return UNKNOWN_TAPE + opening.repeat(depth) + "[-]" + closing.repeat(depth) + ".";
  }

  /** Each level of this one triples the work of solving it in full. */
  private static String selects(int depth) {
    return nest("[+>-<[[-]<+", ">]>+<]", depth);
  }

  /** Runs all passes, and holds each to work in proportion to what it is given. */
  private static Program optimize(String code) {
    Program program = parse(code);
    for (Passes.Entry pass : Passes.PIPELINE) {
      long[] statements = {0};
      program.forEachStatement(statement -> statements[0]++);
      Budget budget = new Budget(program);
      program = pass.rewrite().apply(program, budget);
      Verifier.verify(program);
      assertTrue(
          budget.spent() <= 2L * Budget.BASE + Budget.PER_STATEMENT * statements[0],
          () -> pass.name() + " spent " + budget.spent() + " on " + statements[0] + " statements");
    }
    return program;
  }

  static List<String> nests() {
    List<String> nests =
        new ArrayList<>(List.of(selects(16), selects(100), nest("[>++", "<-]", 13)));
    List<String> steps = List.of("+", "-", "++", ">+<", "<->", "[-]", "[->+<]", ">[-<+>]<", "");
    Random random = new Random(1);
    while (nests.size() < 24) {
      String opening = "";
      String closing = "";
      for (int level = random.nextInt(3); level >= 0; level--) {
        int way = random.nextInt(3);
        opening += "[" + steps.get(random.nextInt(steps.size())) + List.of("<", "", ">").get(way);
        opening += steps.get(random.nextInt(steps.size()));
        String last = List.of("-", "[-]", "").get(random.nextInt(3));
        closing = List.of(">", "", "<").get(way) + last + "]" + closing;
      }
      nests.add(nest(opening, closing, random.nextInt(8, 30)));
    }
    return nests;
  }

  @ParameterizedTest(name = "nest {index}")
  @MethodSource("nests")
  void workIsLinearAndTheMeaningStays(String nest) {
    optimize(nest.repeat(40));

    Program optimized = optimize(nest);
    for (byte[] input : new byte[][] {{0}, {1, 0}, {-1, 0}, {2, -1, 0}, {1, 2, 3, 0}}) {
      output(parse(nest), input)
          .ifPresent(expected -> assertEquals(Optional.of(expected), output(optimized, input)));
    }
  }

  private static Optional<String> output(Program program, byte[] input) {
    BufferIo io = new BufferIo(input);
    return Interpreter.of(program).start(io).resume(100_000) == Execution.Stop.FINISHED
        ? Optional.of(Arrays.toString(io.output()))
        : Optional.empty();
  }

  @Test
  void aCostlyLoopLeavesEnoughForADivision() {
    assertFalse(IrText.print(optimize(selects(20))).contains(" / "));
    assertTrue(IrText.print(optimize(selects(20) + DIVISION)).contains(" / "));
  }

  @Test
  void anOrdinaryLoopIsSolvedWhateverCameBefore() {
    Program program = optimize(selects(20).repeat(100) + ",[->++>+++<<]>.");
    assertEquals(LoopKind.MULTIPLY, program.loops().get(program.loops().size() - 1).kind());
  }

  @Test
  void aPassStopsOnceItsThreadIsInterrupted() {
    Program program = parse(selects(20));
    Thread.currentThread().interrupt();
    try {
      for (Passes.Entry pass : Passes.PIPELINE) {
        assertThrows(CancellationException.class, () -> pass.apply(program), pass.name());
      }
      assertThrows(CancellationException.class, () -> new Budget(program).attempt(Optional::empty));
    } finally {
      Thread.interrupted();
    }
  }
}
