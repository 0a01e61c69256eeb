package dev.bf.testkit.fuzz;

import dev.bf.chain.Chain;
import dev.bf.ir.Machine;
import dev.bf.opt.Level;
import dev.bf.testkit.fuzz.Generator.Sample;
import dev.bf.testkit.fuzz.Outcome.Ending;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;

/**
 * What {@link ChainCheck} does, on any machine. A small tape leaves no room to clear it between
 * programs, so each starts where the last one ended. The input picks those that run: all that end,
 * and in a few more runs one that exhausts the tape.
 */
public final class EdgeCheck {
  private static final int STOPS_PER_BUILD = 4;
  private static final int STEPS_PER_PROGRAM = 10_000;

  private final Generator generator;
  private final ChainCheck chain;
  private int programsRun;
  private int stops;

  /** A check of a chain at a level. */
  public EdgeCheck(Generator generator, Chain chain, Level level) {
    this.generator = generator;
    this.chain = new ChainCheck(generator, chain, level);
  }

  /** How many programs have been run, to their end or to the tape's. */
  public int programsRun() {
    return programsRun;
  }

  /** How many of those exhausted the tape. */
  public int stops() {
    return stops;
  }

  /** Checks one build of so many programs. */
  public Optional<Counterexample> check(long seed, Machine machine, int programs) {
    Menu menu = new Menu(seed, machine, programs);
    BitSet chosen = new BitSet();
    Sample whole = menu.run(chosen, 0);
    List<Sample> stopping = new ArrayList<>();
    for (int program = 0; program < programs; program++) {
      chosen.set(program);
      Sample sample = menu.run(chosen, whole.expected().steps());
      Ending ending = sample.expected().ending();
      chosen.set(program, ending == Ending.ENDS);
      if (ending == Ending.ENDS) {
        whole = sample;
      } else if (ending == Ending.EXHAUSTED) {
        stopping.add(sample);
      }
    }
    // Those that write most have come furthest before they stop.
    stopping.sort((a, b) -> b.expected().output().length() - a.expected().output().length());
    List<Sample> runs =
        new ArrayList<>(stopping.subList(0, Math.min(STOPS_PER_BUILD, stopping.size())));
    stops += runs.size();
    programsRun += runs.size() + chosen.cardinality();
    runs.add(whole);
    return chain.checkRuns("batch " + seed, runs);
  }

  /** Programs joined so that a byte of input says of each whether it runs. */
  private final class Menu {
    private final long seed;
    private final Machine machine;
    private final String code;
    private final int lastStart;

    /** For the commas around the programs: which program each enters, or -1 if it leaves one. */
    private final Map<Integer, Integer> gates = new HashMap<>();

    Menu(long seed, Machine machine, int programs) {
      this.seed = seed;
      this.machine = machine;
      Random random = new Random(new SplittableRandom(seed).nextLong());
      StringBuilder text = new StringBuilder();
      int start = 0;
      for (int program = 0; program < programs; program++) {
        start = text.length();
        gates.put(start, program);
        text.append(",[").append(generator.programFor(machine, random));
        text.append('.').append((random.nextBoolean() ? ">." : "<.").repeat(random.nextInt(3)));
        gates.put(text.length(), -1);
        text.append(",]");
      }
      code = text.toString();
      lastStart = start;
    }

    Sample run(BitSet chosen, int stepsBefore) {
      Random random = new Random(seed);
      IntUnaryOperator bytes = InputKind.bytes(code, machine, random);
      IntUnaryOperator input =
          index -> {
            Integer gate = gates.get(index);
            if (gate != null) {
              return gate >= 0 && chosen.get(gate) ? 1 : 0;
            }
            // Only the last program may meet the end of input.
            return Math.max(bytes.applyAsInt(index), index > lastStart ? -1 : 0);
          };
      return Generator.sample(code, machine, input, stepsBefore + STEPS_PER_PROGRAM);
    }
  }
}
