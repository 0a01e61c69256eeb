package dev.bf.lab.experiment;

import dev.bf.ir.Source;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a compiler that is written in Brainfuck came to be an executable. Stage 0 is its source, run
 * by one of our chains. Each later stage is what the one before makes of that source.
 *
 * @param stage1 what stage 0 wrote on each chain
 * @param stage2 what stage 1 wrote; null if it did not get that far
 * @param samples the sample as stage 0 compiled it on each chain, and as the later stages did
 * @param problems one line for each thing that went wrong; empty if nothing did
 * @param compiler the last stage's executable, not a copy; null if there were problems
 */
@SuppressWarnings("ArrayRecordComponent") // Results are never compared.
public record Bootstrap(
    Comparison stage1,
    @Nullable Product stage2,
    List<Sample> samples,
    List<String> problems,
    byte @Nullable [] compiler) {
  /** Copies the lists. */
  public Bootstrap {
    samples = List.copyOf(samples);
    problems = List.copyOf(problems);
  }

  /** Whether stage 2 is the same as stage 1. */
  public boolean isFixedPoint() {
    return stage2 != null && stage2.output().equals(stage1.output());
  }

  /**
   * What a compiler wrote.
   *
   * @param time how long it took
   * @param output its size and hash
   */
  public record Product(Duration time, Fingerprint output) {}

  /**
   * The sample, compiled by one stage and run.
   *
   * @param stage the stage that compiled it
   * @param chain what ran stage 0, such as {@code elf -O2}; null for a later stage
   * @param produceTime what it took to produce this compiler: to translate and build stage 0, or to
   *     write a later stage, by the fastest way there was
   * @param executable what that stage wrote
   * @param runTime how long the executable ran
   * @param correct whether it wrote what the sample does under our own compiler
   */
  public record Sample(
      int stage,
      @Nullable String chain,
      Duration produceTime,
      Product executable,
      Duration runTime,
      boolean correct) {}

  /**
   * What the compiler is given besides its own source.
   *
   * @param firstLine a line that goes before every source; null for none
   * @param sample a program for each stage to compile; null for none
   * @param sampleInput what the sample reads
   */
  public record Options(@Nullable String firstLine, @Nullable Source sample, byte[] sampleInput) {
    /** No first line and no sample. */
    public static final Options NONE = new Options(null, null, new byte[0]);
  }
}
