package dev.bf.lab.suite;

import com.google.common.base.Stopwatch;
import dev.bf.api.Limits;
import dev.bf.api.LoadedProgram;
import dev.bf.api.RunResult;
import dev.bf.api.StopReason;
import dev.bf.chain.Run;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Arrays;

/**
 * Runs cases on one program, which is compiled once.
 *
 * @param program the program
 * @param limit how long each run may take
 * @param exact whether only the files' own bytes count. Otherwise a case that fails on them is
 *     tried again as {@linkplain SavedText#plain plain text}.
 */
public record Tester(LoadedProgram program, Duration limit, boolean exact) {
  /** A program that writes too much is stopped, once there is enough to show. */
  private static final int EXTRA_OUTPUT = 100;

  /** Runs a case. A file that is missing or cannot be read fails it. */
  public Verdict test(CaseFiles files) throws InterruptedException {
    Stopwatch stopwatch = Stopwatch.createStarted();
    try {
      byte[] input = files.input().exists() ? read(files.input()) : new byte[0];
      return judge(files, input, read(files.output()), stopwatch);
    } catch (IOException e) {
      return new Verdict(files, false, "cannot read " + e.getMessage(), stopwatch.elapsed());
    }
  }

  private Verdict judge(CaseFiles files, byte[] input, byte[] expected, Stopwatch stopwatch)
      throws IOException, InterruptedException {
    byte[] plainExpected = exact ? expected : SavedText.plain(expected);
    int length = Math.max(expected.length, plainExpected.length);
    RunResult run = run(input, length);
    if (wrote(run, expected)) {
      return new Verdict(files, true, "", stopwatch.elapsed());
    }
    byte[] plainInput = exact ? input : SavedText.plain(input);
    if (!wrote(run, plainExpected) && !Arrays.equals(input, plainInput)) {
      run = run(plainInput, length);
    }
    if (wrote(run, expected) || wrote(run, plainExpected)) {
      String note = "it passes only without its files' carriage returns or byte-order marks";
      return new Verdict(files, true, note, stopwatch.elapsed());
    }
    byte[] actual = run.output();
    boolean plainIsCloser =
        Integer.compareUnsigned(
                Arrays.mismatch(plainExpected, actual), Arrays.mismatch(expected, actual))
            >= 0;
    String message = explain(run.stop(), plainIsCloser ? plainExpected : expected, actual);
    return new Verdict(files, false, message, stopwatch.elapsed());
  }

  private RunResult run(byte[] input, int expectedLength) throws InterruptedException {
    RunResult run =
        program.run(input, Limits.NONE.withTime(limit).withOutput(expectedLength + EXTRA_OUTPUT));
    if (run.stop() == StopReason.INTERRUPTED) {
      throw new InterruptedException();
    }
    return run;
  }

  private static boolean wrote(RunResult run, byte[] expected) {
    return run.finished() && Arrays.equals(run.output(), expected);
  }

  private static String explain(StopReason stop, byte[] expected, byte[] actual) {
    if (stop == StopReason.FINISHED || stop == StopReason.OUTPUT_LIMIT) {
      return Difference.between(expected, actual);
    }
    return "the run stopped: "
        + stop.label()
        + (Arrays.equals(expected, actual)
            ? ", after all of the right output"
            : "\n" + Difference.between(expected, actual));
  }

  private static byte[] read(File file) throws IOException {
    try (InputStream in = new FileInputStream(file)) {
      byte[] bytes = in.readNBytes(Run.MAX_OUTPUT + 1);
      if (bytes.length > Run.MAX_OUTPUT) {
        throw new IOException(file + " (Over the limit of " + (Run.MAX_OUTPUT >> 20) + " MiB)");
      }
      return bytes;
    }
  }
}
