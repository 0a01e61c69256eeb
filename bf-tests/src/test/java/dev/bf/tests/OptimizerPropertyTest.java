package dev.bf.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Iterables;
import dev.bf.api.Brainfuck;
import dev.bf.api.Engine;
import dev.bf.api.Limits;
import dev.bf.api.RunResult;
import dev.bf.api.StopReason;
import dev.bf.ir.CellSize;
import dev.bf.ir.Machine;
import dev.bf.ir.TapeKind;
import dev.bf.lower.Lowering;
import dev.bf.opt.Level;
import dev.bf.testkit.fuzz.Generator;
import dev.bf.testkit.fuzz.OptimizerCheck;
import dev.bf.testkit.fuzz.Outcome.Ending;
import dev.bf.testkit.fuzz.RealLoops;
import dev.bf.testkit.fuzz.Trial;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class OptimizerPropertyTest {
  @Test
  void generatedProgramsKeepTheirMeaningAndEveryPassFires() throws IOException {
    OptimizerCheck check = new OptimizerCheck(new Generator(Examples.texts()));

    assertEquals(
        Optional.empty(),
        LongStream.range(0, 10_000).mapToObj(check::check).flatMap(Optional::stream).findFirst());
    for (String pass : Iterables.concat(Brainfuck.create().passNames(), Lowering.passNames())) {
      assertTrue(check.firings().contains(pass), "no generated program triggers " + pass);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aWideCellBeyondTheEdgeIsNotCountedDownBeforeTheStop(Level level) {
    for (CellSize size : CellSize.values()) {
      Brainfuck bf =
          Brainfuck.builder()
              .level(level)
              .machine(Machine.DEFAULT.withCellSize(size).withTape(TapeKind.BOUNDED, 8))
              .build();
      for (String code : List.of("+[<-[-]]", "+[[-]<-]", "+[<--[-<+>]]")) {
        RunResult result =
            bf.load(bf.source(code), Engine.INTERPRETER).run("", Limits.NONE.withSteps(1_000_000));
        assertEquals(StopReason.TAPE_EXHAUSTED, result.stop(), size + " " + code);
      }
    }
  }

  @Test
  void loopsCutFromRealProgramsKeepTheirMeaning() throws IOException {
    RealLoops loops =
        Examples.realLoops(
            "Collatz",
            "Counter",
            "dbc-qsort",
            "dbc-isort",
            "dbc-wc",
            "dbc-factorial2",
            "prime-double",
            "PIdigits-cp",
            "Mandelbrot",
            "Factor");
    OptimizerCheck check = new OptimizerCheck(new Generator());
    for (int seed = 0; seed < 1000; seed++) {
      assertEquals(Optional.empty(), check.check(List.of(loops.trial(seed))));
    }
    assertTrue(check.endings().count(Ending.ENDS) > 500);
  }

  @Test
  void generatedProgramsKeepTheirMeaningOnUnusualMachines() throws IOException {
    OptimizerCheck check = new OptimizerCheck(new Generator(Examples.texts()));
    assertEquals(
        Optional.empty(),
        LongStream.range(0, 2500)
            .mapToObj(seed -> check.check(seed, Generator.unusualMachine(seed)))
            .flatMap(Optional::stream)
            .findFirst());
    assertTrue(check.endings().count(Ending.EXHAUSTED) > 500, check.endings().toString());
  }

  @ParameterizedTest
  @CsvSource({"BOUNDED", "RING"})
  void aDivisionIsRightAtEveryDistanceFromTheEdgesAndSolvedAwayFromThem(TapeKind tape) {
    // The input says how far right it takes place.
    String code = ",[>,],>,<[->-[>+>>]>[+[-<+>]>+>>]<<<<<]>.>.>.";
    Machine machine = Machine.DEFAULT.withTape(tape, 24);
    List<Trial> trials = new ArrayList<>();
    for (int place = 0; place < machine.tapeSize(); place++) {
      for (int divisor = 0; divisor < 5; divisor++) {
        trials.add(
            new Trial(code, machine, "\1".repeat(place) + "\0\310" + (char) divisor, 100_000));
      }
    }
    assertEquals(Optional.empty(), new OptimizerCheck(new Generator()).check(trials));
    Brainfuck bf = Brainfuck.builder().machine(machine).build();
    assertTrue(
        bf.load(code).run("\1".repeat(10) + "\0\177\7", Limits.NONE.withSteps(20)).finished());
  }

  /** Each idiom that has a closed form, on every byte or every pair of bytes. */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          odd step          | 1 | ,[--->+++++<]
          even step         | 1 | ,[------>+<]
          counting up       | 1 | ,[++++>->[-]+<<]
          square            | 1 | ,[->+<]>[-[->+<<++>]<+>>[-<+>]<]
          triangle          | 1 | ,[[->+>+<<]>[-<+>]<-]
          halving           | 1 | ,[-[->+<[->>+<<]]>>[-<<+>>]<<]
          tenth             | 1 | ,>++++++++++<[->-[>+>>]>[+[-<+>]>+>>]<<<<<]
          if-chain          | 1 | ,[->+<[->+<[->+<[->--->+<<[->+<]]]]]
          divmod            | 2 | ,>,<[->-[>+>>]>[+[-<+>]>+>>]<<<<<]
          divmod that keeps | 2 | ,>>,<<[->+>-[>+>>]>[+[-<+>]>+>>]<<<<<<]
          divmod by scans   | 2 | ,>,<[>->+<[>]>[<+>-]<<[<]>-]
          greater           | 2 | >>,>,<[->-[>]<<]
          minimum           | 2 | ,>,>+<<[->[->-]>[-<<[-]>>>]<+<<]
          add with carry    | 2 | ,>,<[->+>+<[>-]>[->>+<]<<<]
          subtract, borrow  | 2 | ,>,<[->>+<[>-]>[->>-<]<<-<]
          compare by scans  | 2 | ,>>>,[<<+<[->>+[<]]>>>[>]<<-]
          binary counter    | 1 | ,[>>[>]++[-<]<-]
          ferry             | 2 | >>+>>+>>,<<[<<]>>[>>]>,[-<<<[<<]>+>[>>]>]
          """)
  void closedFormsHoldOnAllInputs(String name, int bytes, String code) {
    List<Trial> trials =
        IntStream.range(0, 1 << (Byte.SIZE * bytes))
            .mapToObj(value -> "" + (char) (value & 0xff) + (char) (value >> Byte.SIZE))
            .map(input -> new Trial(code, Machine.DEFAULT, input, 10_000_000))
            .toList();
    OptimizerCheck check = new OptimizerCheck(new Generator());

    assertEquals(Optional.empty(), check.check(trials));
    assertEquals(0, check.endings().count(Ending.UNDECIDED), name + " needs more steps");
  }
}
