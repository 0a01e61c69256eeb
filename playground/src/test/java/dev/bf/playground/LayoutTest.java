package dev.bf.playground;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

class LayoutTest extends BrowserTestCase {
  @ParameterizedTest
  @CsvSource({"360, 640", "640, 360"})
  void bringsTheWholePictureIntoViewOnAPhone(int width, int height) throws IOException {
    page.resize(width, height);
    // The size of the corpus's Mandelbrot picture, which is larger than the example's.
    page.open(picture(129, 48));
    page.run();
    page.awaitInView("#output");
    page.awaitInView("#stop");
    page.awaitTrue("document.documentElement.scrollWidth <= innerWidth");
    page.open(writing("\033[1;1HA\033[25;80HZ"));
    page.run();
    page.awaitTerminal("A" + "\n".repeat(24) + " ".repeat(79) + "Z");
    page.awaitTrue(
        """
        ["left", "top", "right", "bottom"].every((side, index) => (index < 2 ? 1 : -1) * (
          document.querySelector(".xterm-screen").getBoundingClientRect()[side] -
          document.querySelector("#terminal-frame").getBoundingClientRect()[side]) >= 0)""");
  }

  @Test
  void bringsTheMarkAndTheTapeIntoViewOnAPhone() throws IOException {
    page.resize(360, 640);
    page.open("+.");
    page.run();
    page.click("#debug");
    page.awaitState("paused");
    page.awaitInView(".current-command");
    page.awaitInView(".cell[aria-current]");
  }

  @Test
  void fitsEightyColumnsOnADesktopAndResizesThePanes() throws IOException {
    page.open(picture(80, 5));
    page.run();
    page.awaitInView("#output");
    assertEquals("13px", page.find("#output").getCssValue("font-size"));
    int width = page.find("#source-pane").getSize().width;
    new Actions(page.browser()).dragAndDropBy(page.find("#splitter"), 200, 0).perform();
    assertEquals(width + 200, page.find("#source-pane").getSize().width, 2);
    page.awaitInView("#output");
    page.find("#splitter").sendKeys(Keys.ARROW_LEFT);
    assertEquals(width + 175, page.find("#source-pane").getSize().width, 2);
  }

  private static String picture(int columns, int rows) {
    return "+".repeat(rows) + "[>" + writing("#".repeat(columns) + "\n") + "<-]";
  }
}
