package dev.bf.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.collect.Iterables;
import dev.bf.api.Brainfuck;
import dev.bf.chain.Chain;
import dev.bf.ir.Machine;
import dev.bf.lower.Lowering;
import dev.bf.opt.Level;
import dev.bf.testkit.ChainContractTest;
import dev.bf.testkit.fuzz.ChainCheck;
import dev.bf.testkit.fuzz.Counterexample;
import dev.bf.testkit.fuzz.EdgeCheck;
import dev.bf.testkit.fuzz.Generator;
import dev.bf.testkit.fuzz.OptimizerCheck;
import dev.bf.testkit.fuzz.RealLoops;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The long differential run. Its name keeps it out of the usual tests: see docs/testing.md. */
class Campaign {
  private static final long SEED = Long.getLong("seed", 0);
  private static final int PROGRAMS = Integer.getInteger("programs", 1_000_000);
  private static final int CHAIN_PROGRAMS = Integer.getInteger("chainPrograms", 20_000);
  private static final int BATCH = 400;
  private static final int MAX_FAILURES = 5;

  @Test
  void optimiser() throws IOException {
    checkOptimiser(Generator::machine, PROGRAMS);
  }

  @Test
  void optimiserOnUnusualMachines() throws IOException {
    checkOptimiser(Generator::unusualMachine, PROGRAMS / 4);
  }

  private static void checkOptimiser(LongFunction<Machine> machine, int programs)
      throws IOException {
    OptimizerCheck check = new OptimizerCheck(new Generator(Examples.texts()));
    List<Counterexample> failures =
        LongStream.range(SEED, SEED + programs)
            .parallel()
            .mapToObj(seed -> check.check(seed, machine.apply(seed)))
            .flatMap(Optional::stream)
            .unordered()
            .limit(MAX_FAILURES)
            .toList();

    assertEquals(List.of(), failures);
    System.out.printf("optimiser: %,d programs agree; their runs: %s%n", programs, check.endings());
    for (String pass :
        Iterables.concat(
            Brainfuck.create().passNames().stream().distinct().toList(), Lowering.passNames())) {
      System.out.printf("  %-20s changed %,9d%n", pass, check.firings().count(pass));
    }
  }

  @Test
  void realLoops() throws IOException {
    RealLoops loops = Examples.realLoops();
    OptimizerCheck check = new OptimizerCheck(new Generator());
    int count = PROGRAMS / 20;
    assertEquals(
        Optional.empty(),
        LongStream.range(SEED, SEED + count)
            .parallel()
            .mapToObj(seed -> check.check(List.of(loops.trial(seed))))
            .flatMap(Optional::stream)
            .findAny());
    System.out.printf(
        "real loops: %,d mutants of %,d captures agree: %s%n",
        count, loops.size(), check.endings());
  }

  @TestFactory
  Stream<DynamicTest> chains() {
    return Chains.chosen().stream().map(chain -> dynamicTest(chain.name(), () -> check(chain)));
  }

  @TestFactory
  Stream<DynamicTest> chainsOnUnusualMachines() {
    return Chains.chosen().stream()
        .map(chain -> dynamicTest(chain.name(), () -> checkUnusual(chain)));
  }

  private static void checkUnusual(Chain chain) throws Exception {
    ChainContractTest.requireTools(chain);
    Generator generator = new Generator(Examples.texts());
    int done = 0;
    int stops = 0;
    long seed = SEED;
    for (; done < CHAIN_PROGRAMS; seed++) {
      Level level = Level.values()[Math.min(2, Math.floorMod(seed, 11))];
      EdgeCheck check = new EdgeCheck(generator, chain, level);
      assertEquals(
          Optional.empty(),
          check.check(
              seed, Generator.unusualMachine(seed), level == Level.O2 ? BATCH / 4 : BATCH / 10));
      done += check.programsRun();
      stops += check.stops();
    }
    System.out.printf(
        "%s, unusual machines: %,d programs in %d builds agree, %,d at an edge%n",
        chain.name(), done, seed - SEED, stops);
  }

  private static void check(Chain chain) throws Exception {
    ChainContractTest.requireTools(chain);
    Generator generator = new Generator(Examples.texts());
    long seed = SEED;
    int done = 0;
    // The lower levels give much longer code that varies less, so their batches are smaller.
    for (; done < CHAIN_PROGRAMS; seed++) {
      Level level = Level.values()[(int) Math.min(2, (seed - SEED) / 15)];
      int size = Math.min(level == Level.O2 ? BATCH : BATCH / 10, CHAIN_PROGRAMS - done);
      assertEquals(Optional.empty(), new ChainCheck(generator, chain, level).check(seed, size));
      done += size;
    }
    System.out.printf("%s: %,d programs in %d builds agree%n", chain.name(), done, seed - SEED);
  }
}
