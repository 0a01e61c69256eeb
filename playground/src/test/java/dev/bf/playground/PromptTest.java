package dev.bf.playground;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

class PromptTest extends BrowserTestCase {
  @Test
  void asksForMoreInputAndTakesItsEnd() throws IOException {
    page.open(ECHO + LETTER_A + ".");
    page.find("#input").sendKeys("one ");
    page.type(Keys.chord(Keys.CONTROL, Keys.ENTER));
    page.awaitState("waiting");
    page.press("two", Keys.ENTER);
    page.awaitText("#output", "one two\n");
    page.script("document.execCommand('insertText', false, 'pasted\\nlines')");
    new Actions(page.browser()).doubleClick(page.find("#send")).perform();
    page.awaitState("waiting");
    page.click("#end-input");
    page.awaitState("finished");
    assertEquals("one two\npasted\nlines\nA", page.text("#output"));
  }

  @Test
  void forgetsAHalfTypedAnswer() throws IOException {
    page.open(ECHO);
    page.click("#run");
    page.awaitState("waiting");
    page.press("half");
    page.click("#run");
    page.awaitState("waiting");
    assertEquals("", page.value("#answer"));
  }

  @Test
  void leavesTheKeyboardToAUserWhoIsWriting() throws IOException {
    page.open(ECHO);
    page.type(END);
    page.script(
        """
        document.getElementById("run").click();
        document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { bubbles: true }));
        """);
    page.awaitState("waiting");
    page.press("x");
    assertEquals(ECHO + "x", page.source());
  }

  @Test
  void keepsTheNewestOutputAndItselfInView() throws IOException {
    page.open("+[>" + writing("screenful\n".repeat(60) + "what now?") + ",,<]");
    page.click("#run");
    page.awaitState("waiting");
    assertTrue(page.isInView("#output", false));
    page.click("#listing-tab");
    assertTrue(page.find("#answer").isDisplayed());
    page.click("#console-tab");
    assertTrue(page.isInView("#output", false));
    page.script("document.getElementById('output-scroller').scrollTop = -1e6");
    assertFalse(page.isInView("#output", false));
    page.click("#listing-tab");
    page.answer("a");
    page.awaitState("waiting");
    assertTrue(page.isInView("#output", false));
  }
}
