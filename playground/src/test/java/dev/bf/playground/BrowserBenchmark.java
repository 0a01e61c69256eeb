package dev.bf.playground;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bf.chain.Run;
import dev.bf.chain.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * Times the playground beside the command line, each by its best of three. Every round starts from
 * a freshly loaded page, whose compiler has compiled only the first example.
 */
public final class BrowserBenchmark {
  private static final int ROUNDS = 3;
  private static final Duration PAUSE = Duration.ofSeconds(2);
  private static final String LAUNCHER = Path.of("..", "bf").toAbsolutePath().toString();

  /** Presses Run, and gives the seconds until the program ends or waits for input. */
  private static final String TIMED_RUN =
      """
      return new Promise((resolve) => {
        const status = document.getElementById("status");
        const start = performance.now();
        new MutationObserver(() => {
          if (!["compiling", "running"].includes(status.dataset.state)) {
            resolve((performance.now() - start) / 1000);
          }
        }).observe(status, { attributes: true });
        document.getElementById("run").click();
      });
      """;

  private final Page page;
  private final Workspace scratch;
  private final Path corpus;

  private BrowserBenchmark(Page page, Workspace scratch, Path corpus) {
    this.page = page;
    this.scratch = scratch;
    this.corpus = corpus;
  }

  /** Takes the folder that holds Mandelbrot, LostKng and Hello, with their outputs. */
  public static void main(String[] args) throws IOException, InterruptedException {
    try (Page page = Page.launch();
        Workspace scratch = Workspace.create()) {
      Path corpus = Path.of(args[0]).toAbsolutePath();
      new BrowserBenchmark(page, scratch, corpus).printTable();
      FeatureTimes.printTable(page, corpus, ROUNDS);
      Floods.printTable(page);
    }
  }

  private void printTable() throws IOException, InterruptedException {
    String elf = scratch.folder().resolve("program").toString();
    seconds(compilation("Mandelbrot", "elf", elf));
    System.out.println("| From pressing Run | Chromium (s) | Beside | Time (s) | Ratio |");
    System.out.println("|---|--:|---|--:|--:|");
    String running = "running the ELF";
    printRow(
        "Mandelbrot to its end, opened just now",
        () -> seconds("Mandelbrot", Duration.ZERO, "finished"),
        running,
        List.of(elf));
    printRow(
        "Mandelbrot to its end, compiled during a pause",
        () -> seconds("Mandelbrot", PAUSE, "finished"),
        running,
        List.of(elf));
    printRow(
        "LostKng to its first prompt",
        () -> seconds("LostKng", PAUSE, "waiting"),
        "`bf --target=wasm`",
        compilation("LostKng", "wasm", "program.wasm"));
  }

  private List<String> compilation(String name, String target, String output) {
    return List.of(
        LAUNCHER, "--target=" + target, corpus.resolve(name + ".b").toString(), "-o", output);
  }

  private void printRow(String title, Trial trial, String beside, List<String> command)
      throws IOException, InterruptedException {
    double browser = Double.MAX_VALUE;
    double baseline = Double.MAX_VALUE;
    for (int round = 0; round < ROUNDS; round++) {
      browser = Math.min(browser, trial.seconds());
      baseline = Math.min(baseline, seconds(command));
    }
    System.out.printf(
        "| %s | %.2f | %s | %.2f | %.1f |%n", title, browser, beside, baseline, browser / baseline);
  }

  private double seconds(String name, Duration pause, String state)
      throws IOException, InterruptedException {
    page.visitAfresh();
    Thread.sleep(PAUSE.toMillis());
    page.open("program.bf", Files.readAllBytes(corpus.resolve(name + ".b")));
    Thread.sleep(pause.toMillis());
    double seconds = ((Number) page.script(TIMED_RUN)).doubleValue();
    page.awaitState(state);
    page.await(() -> !page.text("#output").isEmpty(), () -> "output");
    String output = page.text("#output");
    String whole = new String(Files.readAllBytes(corpus.resolve(name + ".out")), UTF_8);
    if (state.equals("finished") ? !whole.equals(output) : !whole.startsWith(output)) {
      throw new IllegalStateException("wrong output from " + name);
    }
    System.err.println(name + ": " + page.text("#compile-time") + " " + page.text("#run-time"));
    return seconds;
  }

  private double seconds(List<String> command) throws IOException, InterruptedException {
    Run run = scratch.run(command, new byte[0], Duration.ofMinutes(5));
    if (!run.succeeded()) {
      throw new IllegalStateException(command + ": " + run.summary());
    }
    return run.time().toNanos() / 1e9;
  }

  private interface Trial {
    double seconds() throws IOException, InterruptedException;
  }
}
