package dev.bf.testkit.fuzz;

import dev.bf.ir.CellSize;
import dev.bf.ir.Eof;
import dev.bf.ir.Machine;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;

/**
 * Makes programs from a seed: real idioms and their near misses, driven by input so that they
 * cannot be worked out when compiling. The same seed always gives the same trials.
 */
public final class Generator {
  /** The tape of generated programs: small, so that a run is cheap to start. */
  public static final int TAPE_SIZE = 1 << 13;

  private final List<String> examples;

  /** A generator of idioms alone. */
  public Generator() {
    this(List.of());
  }

  /** A generator that makes one program in ten by mutating one of these. */
  public Generator(List<String> examples) {
    this.examples = examples.stream().map(Mutations::commands).toList();
  }

  /** Fifteen consecutive numbers give each cell size with each end-of-input mode. */
  public static Machine machine(long number) {
    return new Machine(
        // Bytes come twice, since only narrow cells wrap within the steps of a trial.
        CellSize.values()[Math.floorMod(number, 5) % 4],
        Eof.values()[Math.floorMod(number, 15) / 5],
        TAPE_SIZE);
  }

  /** One program with up to so many inputs, and what it does on each. */
  public List<Sample> generate(long seed, Machine machine, int inputs) {
    // Random's first numbers are alike for neighbouring seeds.
    Random random = new Random(new SplittableRandom(seed).nextLong());
    String code = program(random);
    List<Sample> samples = new ArrayList<>();
    for (int count = 0; count < inputs; count++) {
      Sample sample = sample(code, machine, random);
      samples.add(sample);
      // Such a run costs the most and shows the least, and the next would most likely be one too.
      if (sample.expected().ending() == Outcome.Ending.UNDECIDED) {
        break;
      }
    }
    return samples;
  }

  private String program(Random random) {
    String code =
        !examples.isEmpty() && random.nextInt(10) == 0
            ? Mutations.mutate(
                Mutations.excerpt(examples.get(random.nextInt(examples.size())), random), random)
            : Grammar.program(random);
    if (random.nextInt(6) == 0) {
      code = Mutations.fixInput(code, random);
    }
    while (random.nextInt(4) == 0) {
      code = Mutations.mutate(code, random);
    }
    return random.nextBoolean() ? code : Mutations.mirror(code);
  }

  /** Most time goes on runs that never finish, so few get enough steps for 16 bits to wrap. */
  private static int stepLimit(Random random) {
    int draw = random.nextInt(400);
    return draw == 0 ? 2_000_000 : draw < 40 ? 80_000 : 10_000;
  }

  /** Runs the code, and makes up each byte of input when it is asked for. */
  private static Sample sample(String code, Machine machine, Random random) {
    int stepLimit = stepLimit(random);
    int length = random.nextInt(12) == 0 ? random.nextInt(8) : 1000;
    StringBuilder input = new StringBuilder();
    IntUnaryOperator reader =
        index -> {
          int value = input.length() < length ? InputKind.draw(code, index, random) : -1;
          if (value >= 0) {
            input.append((char) value);
          }
          return value;
        };
    Outcome outcome = ReferenceInterpreter.run(code, machine, reader, stepLimit);
    return new Sample(
        new Trial(Mutations.commands(code), machine, input.toString(), stepLimit), outcome);
  }

  /**
   * A trial, and what it must do.
   *
   * @param trial the program and its input
   * @param expected what the reference interpreter saw
   */
  public record Sample(Trial trial, Outcome expected) {
    /** Runs a trial on the reference interpreter. */
    public static Sample of(Trial trial) {
      return new Sample(trial, ReferenceInterpreter.run(trial));
    }
  }
}
