package dev.bf.playground;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Times the page's other features, as the driver sees them, on a tiny source and a large one. */
final class FeatureTimes {
  private static final List<String> PROGRAMS = List.of("Hello", "LostKng");
  private static final long SETTLE_MILLIS = 2000;

  private final Page page;
  private final Map<String, double[]> best = new LinkedHashMap<>();
  private int column;

  private FeatureTimes(Page page) {
    this.page = page;
  }

  static void printTable(Page page, Path corpus, int rounds)
      throws IOException, InterruptedException {
    FeatureTimes times = new FeatureTimes(page);
    for (int turn = 0; turn < rounds * PROGRAMS.size(); turn++) {
      times.column = turn % PROGRAMS.size();
      times.useEachFeature(Files.readAllBytes(corpus.resolve(PROGRAMS.get(times.column) + ".b")));
    }
    System.out.printf("%n| Seconds | %s |%n|---|--:|--:|%n", String.join(" | ", PROGRAMS));
    times.best.forEach(
        (what, seconds) ->
            System.out.printf("| %s | %.2f | %.2f |%n", what, seconds[0], seconds[1]));
  }

  private void useEachFeature(byte[] source) throws IOException, InterruptedException {
    page.visitAfresh();
    time("Open a file", () -> page.open("program.bf", source));
    String shown = page.source().lines().findFirst().orElseThrow();
    Action awaitSource = () -> page.await(() -> page.source().startsWith(shown), () -> shown);
    time(
        "Show the IR",
        () -> {
          page.click("#listing-tab");
          page.await(() -> page.text("#listing").contains("procedure"), () -> "the IR");
        });
    time(
        "Debug, to the first pause",
        () -> {
          page.click("#debug");
          page.awaitState("paused");
        });
    time(
        "Share",
        () -> {
          page.click("#share");
          page.await(() -> page.find("#link").isDisplayed(), () -> "the link");
        });
    String link = page.value("#link");
    time(
        "Reload with saved work",
        () -> {
          page.visit("");
          awaitSource.run();
        });
    page.visitAfresh();
    time(
        "Open a link",
        () -> {
          page.visit(link.substring(link.indexOf('#')));
          awaitSource.run();
        });
  }

  private void time(String what, Action action) throws IOException, InterruptedException {
    Thread.sleep(SETTLE_MILLIS);
    long start = System.nanoTime();
    action.run();
    double seconds = (System.nanoTime() - start) / 1e9;
    double[] row =
        best.computeIfAbsent(what, key -> new double[] {Double.MAX_VALUE, Double.MAX_VALUE});
    row[column] = Math.min(row[column], seconds);
  }

  private interface Action {
    void run() throws IOException;
  }
}
