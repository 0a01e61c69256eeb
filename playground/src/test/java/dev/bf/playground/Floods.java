package dev.bf.playground;

import java.io.IOException;

/** Times how long the page keeps a user waiting while a program writes without end. */
final class Floods {
  private static final String LONGEST_WAIT =
      """
      return (async () => {
        document.getElementById("run").click();
        let longest = 0;
        for (let last = performance.now(), end = last + 4000; last < end; ) {
          await new Promise((resolve) => setTimeout(resolve));
          longest = Math.max(longest, performance.now() - last);
          last = performance.now();
        }
        document.getElementById("stop").click();
        return longest / 1000;
      })();
      """;

  private Floods() {}

  static void printTable(Page page) throws IOException {
    System.out.printf("%n| Endless output | Longest wait in 4 s (s) |%n|---|--:|%n");
    printRow(page, "short lines", "A\n");
    printRow(page, "one line", "A");
    printRow(page, "short lines in colour", "\033[31mA\033[32mB\n");
  }

  private static void printRow(Page page, String title, String text) throws IOException {
    page.visitAfresh();
    page.open("+[>" + BrowserTestCase.writing(text) + "<]");
    System.out.printf("| %s | %.3f |%n", title, ((Number) page.script(LONGEST_WAIT)).doubleValue());
  }
}
