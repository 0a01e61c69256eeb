package dev.bf.playground;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class DebuggingTest extends BrowserTestCase {
  @Test
  void stepsThroughEachCommandAndDrawsTheTape() throws IOException {
    page.open("+ [>-<-]");
    page.click("#debug");
    awaitPause("+", 0, 0);
    stepTo("[", 0, 1);
    stepTo(">", 0, 1);
    stepTo("-", 1, 0);
    stepTo("<", 1, 255);
    stepTo("-", 0, 1);
    stepTo("]", 0, 0);
    page.click("#step");
    page.awaitState("finished");
    assertEquals("", page.text(".current-command"));
  }

  @Test
  void continuesToABreakpointUntilItIsCleared() throws IOException {
    page.open("+++[>++\ncomment <-]");
    press(Keys.chord(Keys.CONTROL, Keys.END), Keys.HOME, Keys.F9);
    assertEquals("<", page.text(".breakpoint"));
    page.click("#debug");
    awaitPause("+", 0, 0);
    page.click("#continue");
    awaitPause("<", 1, 2);
    press(Keys.F8);
    awaitPause("<", 1, 4);
    page.click(".breakpoint-line");
    page.click("#continue");
    page.awaitState("finished");
    page.awaitText(".cell:nth-child(2) .cell-value", "6");
  }

  @Test
  void pausesAnEndlessRunAndEndsAtAnEdit() throws IOException {
    page.open("+[>+<]");
    page.click("#debug");
    page.awaitState("paused");
    page.click("#continue");
    page.awaitText("#continue span", "Pause");
    page.click("#continue");
    page.awaitState("paused");
    press("x");
    assertEquals("stopped", page.state());
  }

  @Test
  void waitsForInputAndShowsWideCellsUnsigned() throws IOException {
    page.open(",.<-+");
    page.choose("#cellSize", "32");
    page.click("#debug");
    awaitPause(",", 0, 0);
    page.click("#step");
    page.awaitState("waiting");
    page.find("#answer").sendKeys("A", Keys.ENTER);
    awaitPause(".", 0, 'A');
    stepTo("<", 0, 'A');
    page.awaitText("#output", "A");
    stepTo("-", -1, 0);
    stepTo("+", -1, 0xFFFF_FFFFL);
  }

  @Test
  void showsCellsOf64BitsExactly() throws IOException {
    page.open("--+");
    page.choose("#cellSize", "64");
    page.click("#debug");
    awaitPause("-", 0, 0);
    stepTo("-", 0, -1);
    stepTo("+", 0, -2);
    assertEquals("18446744073709551614", page.text("[aria-current] .cell-value"));
  }

  @Test
  void continuesOnceAnsweredIfToldToWhileWaiting() throws IOException {
    page.open(",+.");
    page.click("#debug");
    awaitPause(",", 0, 0);
    page.click("#step");
    page.awaitState("waiting");
    page.click("#continue");
    page.find("#answer").sendKeys("A", Keys.ENTER);
    page.awaitState("finished");
    assertEquals("B", page.text("#output"));
  }

  @Test
  void marksAWholeCommandOfAWhitespaceDialect() throws IOException {
    page.open("a.wf", " \t |\t\t |\t  |\t \t".getBytes(UTF_8));
    page.click("#debug");
    awaitPause(" \t ", 0, 0);
    stepTo("\t\t ", 0, 1);
    stepTo("\t  ", 0, 1);
    stepTo("\t \t", 0, 0);
  }

  private void press(CharSequence... keys) {
    page.find("#editor .cm-content").sendKeys(keys);
  }

  private void stepTo(String command, int pointer, long cell) {
    page.click("#step");
    awaitPause(command, pointer, cell);
  }

  private void awaitPause(String command, int pointer, long cell) {
    String expected = command + " at " + pointer + " on " + Long.toUnsignedString(cell);
    page.await(() -> expected.equals(pause()), () -> expected + ", not " + pause());
  }

  private Object pause() {
    return page.script(
        """
        const text = (selector) =>
          [...document.querySelectorAll(selector)].map((node) => node.textContent).join("");
        const { state } = document.getElementById("status").dataset;
        return state !== "paused" && state !== "breakpoint" ? state : text(".current-command")
          + ` at ${text("[aria-current] .cell-position")} on ${text("[aria-current] .cell-value")}`;
        """);
  }
}
