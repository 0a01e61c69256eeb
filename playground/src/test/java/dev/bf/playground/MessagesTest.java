package dev.bf.playground;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class MessagesTest extends BrowserTestCase {
  private static final String NOT_LOADED =
      " could not be loaded. Check your connection, and try again.";

  @Test
  void goesToAnErrorAndForgetsItOnceMended() throws IOException {
    page.open("+\n".repeat(300) + "  +]+");
    String error = "301:4: ']' has no matching '['";
    page.awaitText("#problems", error);
    page.click("#run");
    page.awaitText("#status", "Failed: " + error);
    page.awaitInView(".cm-lintRange-error");
    assertEquals("]", page.text(".cm-lintRange-error"));
    page.click("#download");
    page.click("#download-wasm");
    page.awaitText("#notice-text", "Could not download: " + error);
    page.press(Keys.DELETE);
    assertEquals("ready", page.state());
    assertFalse(page.find("#notice").isDisplayed());
    page.awaitText("#problems", "");
    page.open("[");
    page.awaitText("#problems", "1:1: '[' has no matching ']'");
  }

  @Test
  void runsNothingBehindADialog() {
    page.click("#share");
    page.await(() -> page.find("#link").isDisplayed(), () -> "the link");
    page.press(Keys.F10, Keys.chord(Keys.CONTROL, Keys.ENTER));
    assertEquals("ready", page.state());
  }

  @Test
  void namesWhatCouldNotBeLoadedAndTriesAgain() throws IOException {
    // With no release on the host, nothing comes from a cache.
    for (String name :
        List.of("release.txt", "compiler.wasm", "examples/cat.bf", "vendor/xterm/xterm.css")) {
      page.host().remove(name);
    }
    page.visitAfresh();
    page.choose("#examples", "cat.bf");
    page.awaitText("#notice-text", "The example “Echo the input”" + NOT_LOADED);
    assertEquals("hello.bf", page.value("#examples"));
    page.click("#listing-tab");
    page.awaitText("#listing-note", "The compiler" + NOT_LOADED);
    page.click("#run");
    page.awaitText("#status", "Failed: The compiler" + NOT_LOADED);
    page.host().mend();
    page.host().remove("vendor/xterm/xterm.css");
    page.open(writing("a\bb"));
    page.run();
    page.awaitText("#notice-text", "The terminal" + NOT_LOADED);
    page.awaitText("#output", "a\bb");
    page.host().mend();
    page.run();
    page.awaitTerminal("b");
    assertFalse(page.find("#notice").isDisplayed());
  }
}
