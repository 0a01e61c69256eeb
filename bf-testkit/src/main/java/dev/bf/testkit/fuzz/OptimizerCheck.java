package dev.bf.testkit.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Throwables;
import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dev.bf.ir.BufferIo;
import dev.bf.ir.Execution;
import dev.bf.ir.Execution.Stop;
import dev.bf.ir.Feature;
import dev.bf.ir.Interpreter;
import dev.bf.ir.Machine;
import dev.bf.ir.PassListener;
import dev.bf.ir.Program;
import dev.bf.ir.Source;
import dev.bf.ir.TapeKind;
import dev.bf.ir.Verifier;
import dev.bf.ir.parse.Parser;
import dev.bf.opt.Level;
import dev.bf.opt.Optimizer;
import dev.bf.testkit.fuzz.Generator.Sample;
import dev.bf.testkit.fuzz.Outcome.Ending;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * Runs optimised and lowered programs on the IR's interpreter, and compares their output, their
 * final tape and whether they end with the {@link ReferenceInterpreter}. Any number of threads may
 * check at once.
 */
public final class OptimizerCheck {
  /** Optimising costs far more than running, so each program gets several inputs. */
  private static final int INPUTS = 3;

  private static final int ENLARGED_ONE_IN = 2000;
  private static final int SHRINK_ATTEMPTS = 20_000;
  private static final List<Set<Feature>> FEATURE_SETS =
      List.copyOf(Sets.powerSet(EnumSet.of(Feature.PRINT, Feature.SCAN, Feature.MARKS)));

  private final Generator generator;
  private final Pipeline pipeline;
  private final Multiset<String> firings = ConcurrentHashMultiset.create();
  private final Multiset<Ending> endings = ConcurrentHashMultiset.create();

  /** A check of the real optimiser. */
  public OptimizerCheck(Generator generator) {
    this(
        generator,
        (program, level, accepted, listener) ->
            Optimizer.at(level).optimize(program, accepted, listener));
  }

  OptimizerCheck(Generator generator, Pipeline pipeline) {
    this.generator = generator;
    this.pipeline = pipeline;
  }

  /**
   * Checks the program of one seed, which also picks the machine, the level, the features and the
   * target.
   */
  public Optional<Counterexample> check(long seed) {
    return check(seed, Generator.machine(seed));
  }

  /** The same on a given machine, whose tape may be cut to fit the program. */
  public Optional<Counterexample> check(long seed, Machine machine) {
    Settings settings = Settings.of(seed);
    List<Sample> samples = generator.generate(seed, machine, INPUTS);
    if (seed % ENLARGED_ONE_IN == ENLARGED_ONE_IN - 1) {
      samples = samples.stream().map(sample -> Sample.of(enlarged(sample.trial()))).toList();
    }
    samples.forEach(sample -> endings.add(sample.expected().ending()));
    Compilation compilation = new Compilation(samples.get(0).trial(), settings);
    firings.addAll(compilation.passesThatFired());
    return samples.stream()
        .filter(sample -> compilation.problem(sample).isPresent())
        .findFirst()
        .map(sample -> shrink("seed " + seed, sample.trial(), settings));
  }

  /** Two copies of a program after a loop that is never entered, but makes it very large. */
  private static Trial enlarged(Trial trial) {
    return trial.withCode("[" + ">+".repeat(1 << 16) + "]" + trial.code().repeat(2));
  }

  /** Checks one program at the highest level, on each of some trials that differ in input only. */
  public Optional<Counterexample> check(List<Trial> trials) {
    Settings settings = new Settings(Level.O2, EnumSet.allOf(Feature.class), true, 0);
    Compilation compilation = new Compilation(trials.get(0), settings);
    return trials.stream()
        .filter(trial -> compilation.problem(sample(trial)).isPresent())
        .findFirst()
        .map(trial -> shrink(trial.code(), trial, settings));
  }

  private Sample sample(Trial trial) {
    Sample sample = Sample.of(trial);
    endings.add(sample.expected().ending());
    return sample;
  }

  /** For each pass, how many of the programs so far it changed. */
  public Multiset<String> firings() {
    return ImmutableMultiset.copyOf(firings);
  }

  /** How the runs so far ended on the reference interpreter. */
  public Multiset<Ending> endings() {
    return ImmutableMultiset.copyOf(endings);
  }

  private Counterexample shrink(String origin, Trial trial, Settings settings) {
    Trial shrunk =
        Shrinker.shrink(
            trial,
            smaller -> new Compilation(smaller, settings).problem(Sample.of(smaller)).isPresent(),
            SHRINK_ATTEMPTS);
    String problem = new Compilation(shrunk, settings).blame(Sample.of(shrunk));
    return new Counterexample(origin, problem + " (" + settings + ")", shrunk);
  }

  private static Optional<String> compare(Interpreter interpreter, Sample sample) {
    Outcome expected = sample.expected();
    BufferIo io = new BufferIo(sample.trial().input().getBytes(ISO_8859_1));
    Execution run = interpreter.start(io);
    // Optimising takes iterations away; the rest allows for guards and their fallbacks.
    long steps = expected.iterations() + 500L;
    // A scan takes a step more for each lap of a ring, and quiet code may go on past an edge.
    steps *= sample.trial().machine().tape() == TapeKind.RING ? 2 : 1;
    Stop stop = run.resume(expected.ending() == Ending.EXHAUSTED ? 10_000_000 : steps);
    String output = new String(io.output(), ISO_8859_1);
    boolean ended = stop == Stop.FINISHED || stop == Stop.PROBE;
    if (expected.ending() == Ending.ENDS) {
      return ended
          ? Outputs.difference(expected.output(), output)
              .or(() -> stop == Stop.PROBE ? compareTapes(expected, run) : Optional.empty())
          : Optional.of("the program ends, but stopped with " + stop);
    }
    if (expected.ending() == Ending.EXHAUSTED) {
      return stop == Stop.TAPE_EXHAUSTED
          ? Outputs.difference(expected.output(), output)
          : Optional.of("the program exhausts the tape, but stopped with " + stop);
    }
    if (expected.ending() == Ending.ENDLESS && (ended || stop == Stop.TAPE_EXHAUSTED)) {
      return Optional.of("the program never ends, but stopped with " + stop);
    }
    // Both were cut short, but the optimised program has come at least as far.
    int known = Math.min(output.length(), expected.output().length());
    return Outputs.difference(expected.output(), output.substring(0, known));
  }

  private static Optional<String> compareTapes(Outcome expected, Execution run) {
    if (run.pointer() != expected.pointer()) {
      return Optional.of("the pointer ends at " + run.pointer() + ", not " + expected.pointer());
    }
    int first = run.tape().first();
    int last = run.tape().last();
    if (!expected.cells().isEmpty()) {
      first = Math.min(first, expected.cells().firstKey());
      last = Math.max(last, expected.cells().lastKey());
    }
    long[] cells = new long[last - first + 1];
    for (var cell : expected.cells().entrySet()) {
      cells[cell.getKey() - first] = cell.getValue();
    }
    for (int cell = first; cell <= last; cell++) {
      if (run.tape().get(cell) != cells[cell - first]) {
        return Optional.of(
            "cell %d ends as %d, not %d"
                .formatted(cell, run.tape().get(cell), cells[cell - first]));
      }
    }
    return Optional.empty();
  }

  /** The optimiser, or a faulty stand-in for it. */
  interface Pipeline {
    Program optimize(Program program, Level level, Set<Feature> accepted, PassListener listener);
  }

  /**
   * Without the probe, passes are free to drop stores that nothing reads. The target is the seed of
   * its description.
   */
  private record Settings(Level level, Set<Feature> accepted, boolean probe, long target) {
    static Settings of(long seed) {
      SplittableRandom random = new SplittableRandom(~seed);
      return new Settings(
          Level.values()[Math.min(random.nextInt(50), 2)],
          random.nextInt(5) > 0
              ? EnumSet.allOf(Feature.class)
              : FEATURE_SETS.get(random.nextInt(FEATURE_SETS.size())),
          random.nextInt(3) > 0,
          random.nextLong());
    }

    @Override
    public String toString() {
      return "-" + level + ", " + accepted + (probe ? ", with # at the end" : "");
    }
  }

  private record Stage(String name, Program program) {}

  /** One program's way through the pipeline, verified after each pass that changed it. */
  private final class Compilation {
    private final List<Stage> stages = new ArrayList<>();
    private Optional<String> crash = Optional.empty();
    private Optional<Interpreter> interpreter = Optional.empty();

    Compilation(Trial trial, Settings settings) {
      Source source = new Source("trial", trial.code() + (settings.probe() ? "#" : ""));
      // As in the library: the parser counts repeats unless the level keeps each command.
      Parser.Options options = new Parser.Options(settings.level() != Level.O0, settings.probe());
      stages.add(new Stage("parsing", Parser.parse(source, trial.machine(), options)));
      try {
        Program result =
            pipeline.optimize(
                last().program(),
                settings.level(),
                settings.accepted(),
                (pass, program, nanos) -> add(pass, program));
        add("core forms", result);
        Descriptions.any(new SplittableRandom(settings.target()))
            .apply(result, (pass, program, nanos) -> add(pass, program));
        interpreter = Optional.of(Interpreter.of(last().program()));
      } catch (RuntimeException | AssertionError | StackOverflowError e) {
        crash = Optional.of("after " + last().name() + ": " + describe(e));
      }
    }

    private void add(String pass, Program program) {
      if (!program.procedures().equals(last().program().procedures())) {
        stages.add(new Stage(pass, program));
        Verifier.verify(program);
      }
    }

    private Stage last() {
      return stages.get(stages.size() - 1);
    }

    List<String> passesThatFired() {
      return stages.stream().skip(1).map(Stage::name).distinct().toList();
    }

    Optional<String> problem(Sample sample) {
      return interpreter.isPresent() ? safelyCompare(interpreter.get(), sample) : crash;
    }

    /** The problem, with the first pass whose result shows it. */
    String blame(Sample sample) {
      for (Stage stage : crash.isPresent() ? List.<Stage>of() : stages) {
        Optional<String> problem = safelyCompare(Interpreter.of(stage.program()), sample);
        if (problem.isPresent()) {
          return "after " + stage.name() + ": " + problem.get();
        }
      }
      return crash.orElseThrow();
    }

    private static Optional<String> safelyCompare(Interpreter interpreter, Sample sample) {
      try {
        return compare(interpreter, sample);
      } catch (RuntimeException e) {
        return Optional.of("the run threw " + describe(e));
      }
    }

    private static String describe(Throwable thrown) {
      StackTraceElement[] trace = Throwables.getRootCause(thrown).getStackTrace();
      return thrown + (trace.length > 0 ? " at " + trace[0] : "");
    }
  }
}
