package dev.bf.playground;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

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
  void keepsItsResultAndStepsBackFromTheEnd() throws IOException {
    page.open(",.+.");
    page.find("#input").sendKeys("A");
    page.type(Keys.F10);
    awaitPause(",", 0, 0);
    assertFalse(page.find("#back").isEnabled());
    page.type(Keys.F8);
    page.awaitState("finished");
    page.type(Keys.F8, Keys.F10);
    assertEquals("finished", page.state());
    assertEquals("AB", page.text("#output"));
    page.type(Keys.F7);
    awaitPause(".", 0, 'B');
    assertEquals("A", page.text("#output"));
    page.type(Keys.F7, Keys.F7, Keys.F7);
    awaitPause(",", 0, 0);
    assertEquals("", page.text("#output"));
    page.click("#continue");
    page.awaitState("finished");
    assertEquals("AB", page.text("#output"));
  }

  @Test
  void stepsRoundARingAndTakesBackAWholeCharacter() throws IOException {
    page.open(",<>.");
    page.find("#input").sendKeys("é");
    page.choose("#io", "utf-8");
    page.choose("#tape", "ring 30000");
    page.type(Keys.F10);
    awaitPause(",", 0, 0);
    page.type(Keys.F10, Keys.F10);
    awaitPause(">", 29_999, 0);
    page.type(Keys.F8);
    page.awaitState("finished");
    assertEquals("é", page.text("#output"));
    page.type(Keys.F7);
    awaitPause(".", 0, 'é');
    assertEquals("", page.text("#output"));
  }

  @Test
  void runsToTheEndOfALoopAndToAChangeOfACell() throws IOException {
    page.open(LETTER_A + ">>+<<+");
    page.click("#debug");
    awaitPause("+", 0, 0);
    assertFalse(page.find("#leave").isEnabled());
    page.click(".cell:nth-child(2)");
    page.click("#continue");
    page.awaitState("watch");
    awaitPause("+", 1, 1);
    page.click(".cell:nth-child(2)");
    page.click("#leave");
    awaitPause(">", 0, 0);
    stepTo("+", 1, 64);
    page.click("#characters");
    assertEquals("@", page.text("[aria-current] .cell-value"));
  }

  @Test
  void endsWhenItsInputOrItsSettingsChange() {
    page.click("#debug");
    page.awaitState("paused");
    page.choose("#level", "O0");
    assertEquals("paused", page.state());
    page.choose("#cellSize", "16");
    assertEquals("Stopped: you changed “Cells”", page.text("#status"));
    page.click("#debug");
    page.awaitState("paused");
    page.find("#input").sendKeys("x");
    assertEquals("Stopped: you changed the input", page.text("#status"));
    assertFalse(page.find("#debugger").isDisplayed());
  }

  @Test
  void offersNoStepInAnEndlessLoop() throws IOException {
    page.open("+[]");
    page.click("#debug");
    page.awaitState("paused");
    page.click("#continue");
    page.awaitState("endless");
    assertFalse(page.find("#step").isEnabled());
    assertTrue(page.find("#back").isEnabled());
  }

  @Test
  void setsBreakpointsFromACommentLineAndFromTheEndOfTheText() throws IOException {
    page.open("comment\n+-\n");
    page.type(END, Keys.F9);
    assertEquals("-", page.text(".breakpoint"));
    page.click(".cm-lineNumbers .cm-gutterElement:nth-child(2)");
    page.click(".cm-lineNumbers .cm-gutterElement:nth-child(2)");
    assertEquals(2, page.all(".breakpoint").size());
  }

  @Test
  void continuesToABreakpointUntilItIsCleared() throws IOException {
    page.open("+++[>++\ncomment <-]");
    page.type(Keys.chord(Keys.CONTROL, Keys.END), Keys.HOME, Keys.F9);
    assertEquals("<", page.text(".breakpoint"));
    page.click("#debug");
    awaitPause("+", 0, 0);
    page.click("#continue");
    awaitPause("<", 1, 2);
    page.type(Keys.F8);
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
    assertFalse(page.find("#step").isEnabled());
    page.click("#continue");
    page.awaitState("paused");
    page.type("x");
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
    WebElement space =
        page.find(
            ".current-command.cm-highlightSpace, .current-command .cm-highlightSpace, .cm-highlightSpace:has(.current-command)");
    assertNotEquals("none", space.getCssValue("background-image"));
    stepTo("\t\t ", 0, 1);
    stepTo("\t  ", 0, 1);
    stepTo("\t \t", 0, 0);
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
        return !["paused", "breakpoint", "watch"].includes(state) ? state : text(".current-command")
          + ` at ${text("[aria-current] .cell-position")} on ${text("[aria-current] .cell-value")}`;
        """);
  }
}
