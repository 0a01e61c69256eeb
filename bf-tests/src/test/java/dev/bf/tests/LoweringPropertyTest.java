package dev.bf.tests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.api.Brainfuck;
import dev.bf.ir.BufferIo;
import dev.bf.ir.CellSize;
import dev.bf.ir.Eof;
import dev.bf.ir.Execution;
import dev.bf.ir.Interpreter;
import dev.bf.ir.IrText;
import dev.bf.ir.Machine;
import dev.bf.ir.PassListener;
import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.ir.Verifier;
import dev.bf.lower.Lowering;
import dev.bf.testkit.fuzz.Descriptions;
import dev.bf.testkit.fuzz.Generator;
import dev.bf.testkit.fuzz.Outcome;
import dev.bf.testkit.fuzz.RandomIr;
import dev.bf.testkit.fuzz.WalkTrials;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs lowered IR on the interpreter, so that a fault in a shared pass shows apart from any
 * backend.
 */
class LoweringPropertyTest {
  private static final int PROGRAMS = Integer.getInteger("irPrograms", 1000);
  private static final int FILLED = 12;

  @ParameterizedTest
  @ValueSource(strings = {"c", "elf", "java", "js", "wasm"})
  void whatATargetSpellsMeansWhatTheSourceDoes(String target) {
    Generator generator = new Generator();
    Brainfuck bf = Brainfuck.builder().backend(Chains.backend(target)).build();
    int lowered = 0;
    for (int seed = 0; seed < PROGRAMS / 3; seed++) {
      Generator.Sample sample = generator.generate(seed, Generator.machine(seed), 1).get(0);
      if (sample.expected().ending() == Outcome.Ending.ENDS) {
        bf = bf.toBuilder().machine(sample.trial().machine()).build();
        String text = IrText.print(bf.lower(bf.source(sample.trial().code()), target));
        Result result =
            run(IrText.parse(text), sample.trial().input().getBytes(ISO_8859_1), 1 << 22);
        assertEquals(Execution.Stop.FINISHED, result.stop, text);
        assertEquals(sample.expected().output(), result.output, text);
        lowered += text.contains("repeat until") ? 1 : 0;
      }
    }
    assertTrue(lowered > 0, "no program shows that the target asks for lowering");
  }

  @ParameterizedTest
  @EnumSource
  void anyDescriptionKeepsTheOutputAndTheSteps(CellSize size) {
    int finished = 0;
    for (int seed = 0; seed < PROGRAMS; seed++) {
      Random random = new Random(new SplittableRandom(seed).nextLong());
      RandomIr maker =
          new RandomIr(
              random, new Machine(size, Eof.ZERO, 1 << 20), new RandomIr.Shape(3, 4, 2, false));
      List<Statement> main = new ArrayList<>();
      byte[] input = new byte[2 * FILLED];
      for (int index = 0; index < input.length; index++) {
        main.add(new Statement.Read(index - FILLED, Span.NONE));
        input[index] = (byte) maker.value();
      }
      main.addAll(maker.block(3));
      main.addAll(maker.writeCells(FILLED));
      Program program = maker.program(main);
      Program lowered =
          Descriptions.any(new SplittableRandom(seed))
              .countSteps()
              .apply(program, (pass, result, nanos) -> Verifier.verify(result));
      Result expected = run(program, input, 500);
      assertEquals(expected, run(lowered, input, 500), () -> IrText.print(lowered));
      finished += expected.stop == Execution.Stop.FINISHED ? 1 : 0;
    }
    assertTrue(finished > PROGRAMS / 4);
  }

  @ParameterizedTest
  @EnumSource(names = {"BITS_8", "BITS_32"})
  void headStartsKeepTheOutputAndTheSteps(CellSize size) {
    Machine machine = Machine.DEFAULT.withCellSize(size);
    Brainfuck bf = Brainfuck.builder().machine(machine).build();
    Generator.Sample sample = WalkTrials.of(1, machine, 40);
    Program program = bf.optimize(bf.source(sample.trial().code()));
    byte[] input = sample.trial().input().getBytes(ISO_8859_1);
    Result expected = run(program, input, Integer.MAX_VALUE);
    Lowering lowering = new Lowering().liftPassengers().sweepWalks(16);
    Program swept = lowering.apply(program, (pass, result, nanos) -> Verifier.verify(result));
    String text = IrText.print(swept);
    assertTrue(text.contains("with v0") && text.contains("sweep"));
    assertEquals(sample.expected().output(), run(swept, input, Integer.MAX_VALUE).output);
    Program counted = lowering.countSteps().apply(program, PassListener.NONE);
    assertEquals(expected, run(counted, input, Integer.MAX_VALUE));
  }

  private static Result run(Program program, byte[] input, int steps) {
    BufferIo io = new BufferIo(input);
    Execution run = Interpreter.of(program).start(io);
    return new Result(run.resume(steps), new String(io.output(), ISO_8859_1), run.steps());
  }

  private record Result(Execution.Stop stop, String output, long steps) {}
}
