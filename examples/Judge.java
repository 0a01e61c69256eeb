import dev.bf.api.Brainfuck;
import dev.bf.api.Engine;
import dev.bf.api.Limits;
import dev.bf.api.RunResult;
import dev.bf.ir.Machine;
import dev.bf.ir.SourceException;
import dev.bf.ir.TapeKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * An online judge in small. With the library and backend-elf on the class path, {@code java
 * Judge.java INPUT ANSWER SUBMISSION...} prints a verdict for each submission.
 */
public final class Judge {
  private static final int THREADS = 4;
  private static final long MAX_SOURCE_BYTES = 1 << 16;

  private static final Brainfuck BF =
      Brainfuck.builder().machine(Machine.DEFAULT.withTape(TapeKind.BOUNDED, 30_000)).build();

  /** No limit is on the clock, so a busy machine changes no verdict. */
  private static final Limits LIMITS =
      Limits.NONE.withSteps(100_000_000).withCpu(Duration.ofSeconds(5)).withOutput(1 << 16);

  private Judge() {}

  /** Prints the verdicts. */
  public static void main(String[] args)
      throws IOException, ExecutionException, InterruptedException {
    List<Path> files = Arrays.stream(args).map(Path::of).toList();
    List<Path> submissions = files.subList(2, files.size());
    List<String> verdicts =
        judgeAll(submissions, Files.readAllBytes(files.get(0)), Files.readAllBytes(files.get(1)));
    for (int i = 0; i < verdicts.size(); i++) {
      System.out.println(submissions.get(i) + ": " + verdicts.get(i));
    }
  }

  /** The verdict on each submission, in order. */
  public static List<String> judgeAll(List<Path> submissions, byte[] input, byte[] answer)
      throws ExecutionException, InterruptedException {
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    try {
      List<Future<String>> pending = new ArrayList<>();
      for (Path submission : submissions) {
        pending.add(pool.submit(() -> judge(submission, input, answer)));
      }
      List<String> verdicts = new ArrayList<>();
      for (Future<String> verdict : pending) {
        verdicts.add(verdict.get());
      }
      return verdicts;
    } finally {
      pool.shutdownNow();
    }
  }

  private static String judge(Path submission, byte[] input, byte[] answer) {
    try {
      // Compiling takes time and memory in proportion to the source, so this bounds both.
      if (Files.size(submission) > MAX_SOURCE_BYTES) {
        return "source too long";
      }
      RunResult run = BF.load(BF.read(submission), Engine.NATIVE).run(input, LIMITS);
      if (!run.finished()) {
        return run.stop().label();
      }
      return Arrays.equals(run.output(), answer) ? "accepted" : "wrong answer";
    } catch (SourceException e) {
      return "compile error";
    } catch (IOException e) {
      return "unreadable";
    }
  }
}
