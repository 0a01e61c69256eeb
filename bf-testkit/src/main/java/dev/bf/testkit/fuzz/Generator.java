package dev.bf.testkit.fuzz;

import dev.bf.ir.CellSize;
import dev.bf.ir.Encoding;
import dev.bf.ir.Eof;
import dev.bf.ir.Machine;
import dev.bf.ir.TapeKind;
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

  private static final int TINY = 8;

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

  /**
   * A machine that is not the usual one. Of five consecutive numbers two give a bounded tape, two a
   * ring, and one an endless tape with UTF-8. Half of the tapes with edges have 1 to 8 cells.
   */
  public static Machine unusualMachine(long number) {
    SplittableRandom random = new SplittableRandom(number);
    Machine machine = machine(random.nextInt());
    int kind = Math.floorMod(number, 5);
    if (kind == 0) {
      return machine.withIo(Encoding.UTF_8);
    }
    return machine
        .withTape(
            kind % 2 == 1 ? TapeKind.BOUNDED : TapeKind.RING,
            kind <= 2 ? random.nextInt(1, 9) : random.nextInt(9, 200))
        .withIo(random.nextInt(6) == 0 ? Encoding.UTF_8 : Encoding.BYTES);
  }

  /** One program with up to so many inputs, and what it does on each. */
  public List<Sample> generate(long seed, Machine machine, int inputs) {
    // Random's first numbers are alike for neighbouring seeds.
    Random random = new Random(new SplittableRandom(seed).nextLong());
    String code = programFor(machine, random);
    if (machine.tape() != TapeKind.ENDLESS && machine.tapeSize() > TINY) {
      // The edges go within a cell or two of those that one run uses.
      Outcome free = sample(code, machine.withTape(TapeKind.ENDLESS, TAPE_SIZE), random).expected();
      int shift = Math.max(0, random.nextInt(-1, 4) - free.lowest());
      int cells = Math.max(1, shift + free.highest() + random.nextInt(5));
      return samples(">".repeat(shift) + code, machine.withTapeSize(cells), inputs, random);
    }
    return samples(code, machine, inputs, random);
  }

  private static List<Sample> samples(String code, Machine machine, int inputs, Random random) {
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

  /** Whole programs need some room, so a small tape gets scraps of them, with shorter moves. */
  String programFor(Machine machine, Random random) {
    String code = program(random);
    if (machine.tape() == TapeKind.ENDLESS
        || (machine.tapeSize() > TINY && random.nextInt(3) > 0)) {
      return code;
    }
    String commands =
        Mutations.commands(code).replaceAll("([<>])\\1{2,}", random.nextBoolean() ? "$1" : "$1$1");
    StringBuilder scraps = new StringBuilder();
    for (int count = random.nextInt(1, 5); count > 0; count--) {
      String scrap = Mutations.scrap(commands, random.nextInt(4, 40), random);
      scraps
          .append(random.nextBoolean() ? "," : "+")
          .append(scrap)
          .append(random.nextBoolean() ? "." : "");
    }
    return ">".repeat(random.nextInt(Math.min(machine.tapeSize(), TINY))) + scraps;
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
    IntUnaryOperator bytes = InputKind.bytes(code, machine, random);
    int[] count = {0};
    return sample(
        code, machine, index -> count[0]++ < length ? bytes.applyAsInt(index) : -1, stepLimit);
  }

  /** Runs the code, and keeps the bytes that it asks for by the index of each comma. */
  static Sample sample(String code, Machine machine, IntUnaryOperator bytes, int stepLimit) {
    StringBuilder input = new StringBuilder();
    IntUnaryOperator reader =
        index -> {
          int value = bytes.applyAsInt(index);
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
