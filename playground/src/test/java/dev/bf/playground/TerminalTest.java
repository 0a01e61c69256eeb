package dev.bf.playground;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.testkit.Requirements;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class TerminalTest extends BrowserTestCase {
  @Test
  void drawsColoursAndMovesAndSavesTheExactBytes() throws IOException {
    page.run();
    assertEquals(List.of(), page.all(".xterm"));
    String text = "one\ntwo\033[1;2H\033[31mR\033[m\033[3;1H10%\r99\377";
    page.open(writing(text));
    page.run();
    page.awaitTerminal("oRe\ntwo\n99\ufffd");
    assertEquals("R", page.text(".xterm-fg-1"));
    assertArrayEquals(text.getBytes(ISO_8859_1), page.download("#save-output", "output.bin"));
  }

  @Test
  void letsAProgramDoNothingButDraw() throws IOException {
    String title = "\033]0;title\007";
    String link = "\033]8;;http://127.0.0.1/\007link\033]8;;\007";
    String clipboard = "\033]52;c;Y2xpcA==\007";
    String questions = "\033[6n\033[c\033[21t\033]11;?\007";
    String billions = "\033[2000000000b\033[2000000000S\033[2000000000L";
    page.script("window.copied = []; navigator.clipboard.writeText = (text) => copied.push(text)");
    page.open(writing(title + link + clipboard + questions + billions + "?") + ECHO);
    page.click("#run");
    page.awaitTerminal("link?");
    assertEquals(List.of(), page.all("#terminal [class*=xterm-underline], #terminal a"));
    page.answer("a");
    page.awaitTerminal("link?a\na");
    assertEquals("bf playground", page.browser().getTitle());
    assertEquals(List.of(), page.script("return copied"));
  }

  @Test
  void sendsKeysAsTheyArePressed() throws IOException {
    page.open(ECHO);
    page.choose("#afterInput", "keys");
    page.click("#run");
    page.awaitState("waiting");
    page.press("a");
    page.awaitText("#output", "a");
    page.press("b", Keys.ENTER, "cd", Keys.ARROW_UP, "e");
    page.awaitTerminal("abe\ncd");
  }

  @Test
  void animatesHanoi() throws IOException {
    page.open("a.b", Files.readAllBytes(Requirements.shared("corpus").resolve("Hanoi.b")));
    page.click("#run");
    Set<String> frames = new HashSet<>();
    page.await(() -> frames.add(page.terminal()) && frames.size() > 8, () -> "the discs to move");
    assertTrue(page.terminal().contains("Towers of Hanoi in Brainf*ck"));
    assertFalse(page.terminal().contains("[H"));
  }

  @Test
  void playsTetris() throws IOException {
    Path corpus = Requirements.shared("corpus");
    page.open("a.b", Files.readAllBytes(corpus.resolve("bfit-tetris.b")));
    page.choose("#afterInput", "keys");
    page.click("#run");
    page.awaitState("waiting");
    page.press(Files.readString(corpus.resolve("bfit-tetris.in")).substring(0, 20));
    page.await(() -> page.text("#output").split("SCORE").length > 10, () -> "ten turns");
    assertTrue(
        Files.readString(corpus.resolve("bfit-tetris.out")).startsWith(page.text("#output")));
    page.await(() -> page.isInView("#output", false), () -> "the board in view");
  }

  @Test
  void showsTheEndOfAFloodAndStops() throws IOException {
    page.open("+[>" + writing("\033[31mA\n") + "<]");
    page.click("#run");
    page.await(() -> page.find("#output-cut").isDisplayed(), () -> "the output to be cut");
    page.click("#stop");
    page.await(() -> page.terminal().startsWith("A\nA\n"), page::terminal);
  }
}
