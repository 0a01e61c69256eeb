package dev.bf.playground;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class OfflineTest extends BrowserTestCase {
  @Test
  void worksWithTheConnectionGoneAndTakesANewReleaseAtTheNextVisit() throws IOException {
    page.awaitTrue("navigator.serviceWorker.controller");
    page.host().disconnect();
    page.visit("");
    page.openExample("sierpinski.bf");
    assertFalse(page.run().isBlank());
    page.open(writing("\033[1mbold"));
    page.run();
    page.awaitTerminal("bold");

    page.host().mend();
    page.host().publish("index.html", html -> html.replace("<title>", "<title>new "));
    page.host().remove("icon.svg");
    page.reload();
    assertEquals("bf playground", page.browser().getTitle(), "part of a release is none");

    page.host().mend();
    page.host().publish("index.html", html -> html.replace("<title>", "<title>new "));
    page.reload();
    assertEquals("new bf playground", page.browser().getTitle());
    page.host().disconnect();
    page.reload();
    assertEquals("new bf playground", page.browser().getTitle());
    assertEquals(1L, page.script("return caches.keys().then((names) => names.length)"));
  }
}
