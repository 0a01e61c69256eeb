package dev.bf.backend.elf;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.ir.BufferIo;
import dev.bf.ir.CellSize;
import dev.bf.ir.Execution;
import dev.bf.ir.Expression;
import dev.bf.ir.Interpreter;
import dev.bf.ir.IrText;
import dev.bf.ir.Machine;
import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.testkit.Requirements;
import dev.bf.testkit.fuzz.Generator;
import dev.bf.testkit.fuzz.RandomIr;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CodeGenerationTest {
  private static final int SEEDS = Integer.getInteger("elf.seeds", 600);

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void randomIrAgreesWithTheInterpreter(boolean emulated) throws Exception {
    int seeds = emulated ? SEEDS / 4 : SEEDS;
    int finished = 0;
    for (int seed = 0; seed < seeds; seed++) {
      Program program = randomProgram(new Random(seed * 0x9E3779B97F4A7C15L));
      Execution trial = Interpreter.of(program).start(new BufferIo(Executables.INPUT));
      if (trial.resume(3000) == Execution.Stop.FINISHED) {
        finished++;
        try (Executables executables = new Executables()) {
          if (emulated) {
            executables.assertAgreesOnAarch64(program, "seed " + seed);
          } else {
            executables.assertAgrees(program, "auto", "seed " + seed);
          }
        }
      }
    }
    assertTrue(finished > seeds / 3, "only " + finished + " programs ended");
  }

  static Program randomProgram(Random random) {
    Machine machine = Generator.machine(random.nextInt()).withTapeSize(1 << 16);
    int spread = List.of(1, 2, 4, 8, 40).get(random.nextInt(5));
    RandomIr maker =
        new RandomIr(random, machine, new RandomIr.Shape(spread, 7, random.nextInt(1, 6), false));
    List<Statement> main = new ArrayList<>();
    for (int offset = -30; offset < 30; offset++) {
      main.add(new Statement.Assign(offset, new Expression.Constant(maker.value()), Span.NONE));
    }
    for (int count = random.nextInt(4); count >= 0; count--) {
      main.addAll(maker.block(3));
    }
    main.addAll(maker.writeCells(60));
    return maker.program(main);
  }

  /** More locals than registers, within a loop that keeps temporaries in them. */
  @ParameterizedTest
  @EnumSource
  void localsThatFindNoRegisterLiveInMemory(CellSize size) throws Exception {
    String text =
        "machine %d zero 100\nprocedure 0 {\n%sif [0] {\n[40] = 9\nwhile [40] {\n%s[40] = [40] - 1\n}\n}\n%s}"
            .formatted(
                size.bits(),
                forEachCell("read [%1$d]\nt%1$d = [%1$d] * 77 - 200\n"),
                forEachCell("[%1$d] = [%1$d] * 201 + t%1$d + [40]\n"),
                forEachCell("write [%1$d]\nwrite [%1$d] / 255\n"));
    try (Executables executables = new Executables()) {
      executables.assertAgreesOnBoth(IrText.parse(text), size.toString());
    }
  }

  private static String forEachCell(String format) {
    return IntStream.range(0, 28).mapToObj(format::formatted).collect(Collectors.joining());
  }

  /** The last procedure is compiled first, and here fills the room for fast code. */
  @Test
  void codeThatIsMadeSmallIsStillRight() throws Exception {
    Program program =
        IrText.parse(
            """
            procedure 0 {
              [0] = 100
              while [0] {
                [3] = [0] - 1
                [1] = [0]
                move 3
              }
              scan [-3] by -3 add 7
              while [0] {
                scan [0] by 1
                move 1
              }
              while [-2] {
                write [-2]
                write [-3]
                move -3
              }
            }
            """);
    List<Statement> filler = Collections.nCopies(3_000_000, new Statement.Read(0, Span.NONE));
    Program huge = program.withProcedures(List.of(program.procedures().get(0), filler));
    try (Executables executables = new Executables()) {
      assertTrue(Files.size(Path.of(executables.compile(huge, "auto"))) > 32 << 20);
      executables.assertAgreesOnBoth(huge, "after 32 MiB");
    }
  }

  /** The loop's own jumps, and its call to read, span more than any one instruction reaches. */
  @Test
  @EnabledIfSystemProperty(named = "elf.huge", matches = "true")
  void jumpsOnAarch64ReachAcross128MiB() throws Exception {
    Requirements.tool("qemu-aarch64");
    Statement read = new Statement.Read(0, Span.NONE);
    Statement write = new Statement.Write(new Expression.Cell(0), Span.NONE);
    Statement filler =
        new Statement.Assign(2, new Expression.Constant(0x0123_4567_89AB_CDEFL), Span.NONE);
    Statement skipped =
        new Statement.If(
            new Expression.Cell(1), Collections.nCopies(7_000_000, filler), List.of(), Span.NONE);
    Statement loop = new Statement.Loop(0, List.of(write, skipped, read), Span.NONE);
    Program program =
        IrText.parse("machine 64 zero 100\nprocedure 0 {\n}")
            .withProcedures(List.of(List.of(read, read, read, loop)));
    try (Executables executables = new Executables()) {
      String file = executables.compile(program, Executables.AARCH64);
      assertTrue(Files.size(Path.of(file)) > 128 << 20);
      assertArrayEquals(
          new byte[] {-1, 100, 1, -128}, executables.run("qemu-aarch64", file).output());
    }
  }

  /** Dividends start at both ends of the range, where a reciprocal's error is least and most. */
  @ParameterizedTest
  @EnumSource
  void arithmeticWithConstantsIsExact(CellSize size) throws Exception {
    StringBuilder body = new StringBuilder();
    for (long i = 1; i < 256; i++) {
      for (long constant :
          new long[] {
            i, -i, i * 0x0911_0D0B_0103_0507L, (1L << i % size.bits()) + i / 64 % 2 * 2
          }) {
        String number = Long.toUnsignedString(size.wrap(constant));
        for (String operator : new String[] {"/", "%", "*", "+", "<"}) {
          body.append("[2] = [2] * 31 + ([0] %s %s)\n".formatted(operator, number));
          body.append("[3] = [3] * 33 + ((0 - [0]) %s %s)\n".formatted(operator, number));
        }
      }
    }
    for (int shift = 0; shift < size.bits(); shift += Byte.SIZE) {
      body.append("write [2] / %d\nwrite [3] / %1$d\n".formatted(1L << shift));
    }
    String text =
        """
        machine %d unchanged 100
        procedure 0 {
          [0] = 255
          while [0] {
            %s
            [0] = [0] - 1
          }
        }
        """
            .formatted(size.bits(), body);
    try (Executables executables = new Executables()) {
      executables.assertAgreesOnBoth(IrText.parse(text), size.toString());
    }
  }
}
