package dev.bf.tests;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.ir.BufferIo;
import dev.bf.ir.CellSize;
import dev.bf.ir.Eof;
import dev.bf.ir.Execution;
import dev.bf.ir.Expression;
import dev.bf.ir.Feature;
import dev.bf.ir.Interpreter;
import dev.bf.ir.IrText;
import dev.bf.ir.Machine;
import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.ir.Verifier;
import dev.bf.opt.Level;
import dev.bf.opt.Optimizer;
import dev.bf.testkit.fuzz.RandomIr;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Holds the algebra to the interpreter on formulas that no source leads to directly, and the passes
 * to any order that {@code --passes} may ask for.
 */
class PassOrderTest {
  private static final int PROGRAMS = Integer.getInteger("irPrograms", 1000);
  private static final int SPREAD = 2;
  private static final int SHOWN = 6;

  @ParameterizedTest
  @EnumSource
  void passesKeepWhatAProgramWrites(CellSize size) {
    int compared = 0;
    for (int seed = 0; seed < PROGRAMS; seed++) {
      Random random = new Random(seed * 0x9E3779B97F4A7C15L);
      RandomIr.Shape shape = new RandomIr.Shape(random.nextInt(1, SPREAD + 1), 4, 0, false);
      RandomIr maker = new RandomIr(random, new Machine(size, Eof.ZERO, 5000), shape);
      Program program = program(maker, random.nextInt(4) == 0);
      List<String> passes = new ArrayList<>(Optimizer.at(Level.O2).passNames());
      passes.addAll(List.copyOf(passes));
      Collections.shuffle(passes, random);
      Program optimized =
          Optimizer.of(passes)
              .optimize(
                  program, EnumSet.allOf(Feature.class), (pass, ir, nanos) -> Verifier.verify(ir));
      for (int run = 0; run < 8; run++) {
        byte[] input = new byte[4 * SPREAD];
        for (int index = 0; index < input.length; index++) {
          input[index] = (byte) maker.value();
        }
        byte[] expected = output(program, input, 1000);
        if (expected != null) {
          compared++;
          assertArrayEquals(
              expected,
              output(optimized, input, 2000),
              () -> passes + " on " + Arrays.toString(input) + "\n" + IrText.print(program));
        }
      }
    }
    assertTrue(compared > PROGRAMS);
  }

  /** A start that is known can be run when compiling. */
  private static Program program(RandomIr maker, boolean knownStart) {
    List<Statement> main = new ArrayList<>();
    for (int offset = -SPREAD; offset <= SPREAD; offset++) {
      main.add(
          knownStart
              ? new Statement.Assign(offset, new Expression.Constant(maker.value()), Span.NONE)
              : new Statement.Read(offset, Span.NONE));
    }
    main.addAll(maker.block(2));
    main.addAll(maker.writeCells(SHOWN));
    return maker.program(main);
  }

  private static byte[] output(Program program, byte[] input, int steps) {
    BufferIo io = new BufferIo(input);
    return Interpreter.of(program).start(io).resume(steps) == Execution.Stop.FINISHED
        ? io.output()
        : null;
  }
}
