package dev.bf.lab.experiment;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bf.api.Engine;
import dev.bf.chain.Build;
import dev.bf.chain.Chain;
import dev.bf.chain.ChainException;
import dev.bf.chain.Run;
import dev.bf.ir.Dialect;
import dev.bf.ir.Source;
import dev.bf.ir.parse.CommandReader;
import dev.bf.lab.experiment.Bootstrap.Product;
import dev.bf.lab.experiment.Bootstrap.Sample;
import dev.bf.lab.text.Converter;
import dev.bf.lab.text.SourceTools;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes a compiler through its stages. */
final class Bootstrapper {
  private final Experiment experiment;
  private final Source compiler;
  private final Bootstrap.Options options;
  private final List<Sample> samples = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();

  /** The executables of stage 1 and stage 2, as they come to be. */
  private final List<byte[]> executables = new ArrayList<>();

  private final List<Compilation> compilations = new ArrayList<>();

  private @Nullable Product stage2;

  Bootstrapper(Experiment experiment, Source compiler, Bootstrap.Options options) {
    this.experiment = experiment;
    this.compiler = compiler;
    this.options = options;
  }

  Bootstrap run() throws IOException, InterruptedException {
    Source sample = options.sample();
    if (sample != null) {
      SourceTools.checkSyntax(sample);
    }
    ChainRunner chains =
        ChainRunner.run(experiment, compiler, asInput(compiler), 1, this::compileSample);
    Comparison stage1 = chains.comparison();
    stage1.failures().forEach(row -> problems.add("stage 1, " + row.name() + ": " + row.note()));
    try {
      Fingerprint agreed = stage1.output();
      if (agreed == null) {
        throw new StageException("no chain ran the compiler to its end");
      }
      executables.add(chains.output(agreed));
      seekFixedPoint();
      if (sample != null) {
        trySample(sample, stage1);
      }
    } catch (StageException e) {
      problems.add(String.valueOf(e.getMessage()));
    }
    byte[] result = problems.isEmpty() ? executables.get(1) : null;
    return new Bootstrap(stage1, stage2, samples, problems, result);
  }

  private void seekFixedPoint() throws StageException, IOException, InterruptedException {
    Run run = compileWith(1, compiler);
    executables.add(run.output());
    stage2 = product(run);
    int mismatch = Arrays.mismatch(executables.get(0), run.output());
    if (mismatch >= 0) {
      problems.add("no fixed point: stage 2 differs from stage 1 at byte " + mismatch);
    }
  }

  private void compileSample(String chain, Build build) throws IOException, InterruptedException {
    Source sample = options.sample();
    if (sample != null) {
      Duration produceTime = build.costs().translation().plus(build.costs().toolchain());
      Run run = build.run(asInput(sample), experiment.limit());
      compilations.add(new Compilation(0, chain, produceTime, run));
    }
  }

  private void trySample(Source sample, Comparison stage1)
      throws StageException, IOException, InterruptedException {
    experiment.progress().accept("running the sample ourselves");
    Run expected = finished("the sample", runOurselves(sample, options.sampleInput()));
    Duration fastest =
        stage1.rows().stream()
            .filter(row -> row.status() == Comparison.Status.OK)
            .map(row -> Objects.requireNonNull(row.runTime()))
            .min(Duration::compareTo)
            .orElseThrow();
    compilations.add(new Compilation(1, null, fastest, compileWith(1, sample)));
    Duration second = Objects.requireNonNull(stage2).time();
    compilations.add(new Compilation(2, null, second, compileWith(2, sample)));
    for (Compilation compilation : compilations) {
      runSample(compilation, expected.output());
    }
  }

  private void runSample(Compilation compilation, byte[] expected)
      throws StageException, IOException, InterruptedException {
    String stage =
        "stage "
            + compilation.stage
            + (compilation.chain == null ? "" : " on " + compilation.chain);
    Run compiled = finished(stage, compilation.run);
    String name = "the sample from " + stage;
    experiment.progress().accept("running " + name);
    Run run = ForeignExecutable.run(name, compiled.output(), options.sampleInput(), experiment);
    int mismatch = Arrays.mismatch(expected, run.output());
    if (!run.succeeded()) {
      problems.add(name + " did not finish: " + run.summary());
    } else if (mismatch >= 0) {
      problems.add("the output of " + name + " differs from ours at byte " + mismatch);
    }
    samples.add(
        new Sample(
            compilation.stage,
            compilation.chain,
            compilation.produceTime,
            product(compiled),
            run.time(),
            run.succeeded() && mismatch < 0));
  }

  private Run compileWith(int stage, Source source)
      throws StageException, IOException, InterruptedException {
    String name = "stage " + stage;
    experiment.progress().accept(name + " is compiling " + source.name());
    byte[] executable = executables.get(stage - 1);
    return finished(name, ForeignExecutable.run(name, executable, asInput(source), experiment));
  }

  private Run runOurselves(Source source, byte[] input)
      throws StageException, IOException, InterruptedException {
    Chain engine = Chain.ofEngine(Engine.JVM);
    try (Build build = engine.build(experiment.settings(), source, experiment.limit())) {
      return build.run(input, experiment.limit());
    } catch (ChainException e) {
      throw new StageException(String.valueOf(e.getMessage()));
    }
  }

  /** Other compilers know neither our dialects nor the {@code #!} line. */
  private byte[] asInput(Source source) throws IOException {
    ByteArrayOutputStream input = new ByteArrayOutputStream();
    if (options.firstLine() != null) {
      input.write((options.firstLine() + "\n").getBytes(UTF_8));
    }
    if (source.dialect() == Dialect.BRAINFUCK) {
      String text = source.text();
      input.write(text.substring(CommandReader.afterShebang(text)).getBytes(UTF_8));
    } else {
      Converter.convert(source, Dialect.BRAINFUCK, input);
    }
    return input.toByteArray();
  }

  private static Run finished(String name, Run run) throws StageException {
    if (!run.succeeded()) {
      throw new StageException(name + " did not finish: " + run.summary());
    }
    return run;
  }

  private static Product product(Run run) {
    return new Product(run.time(), Fingerprint.of(run.output()));
  }

  /** One compiler's run on the sample. */
  private record Compilation(int stage, @Nullable String chain, Duration produceTime, Run run) {}
}
