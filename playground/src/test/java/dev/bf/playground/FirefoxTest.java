package dev.bf.playground;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The main paths, each setting in one session, since Firefox is slow to start. */
class FirefoxTest {
  private static final String PROMISE_INTEGRATION =
      "javascript.options.wasm_js_promise_integration";
  private static final int BLOCK_ALL_STORAGE = 2;

  @Test
  void runsDebugsDownloadsAndWorksOffline() throws IOException {
    try (Page page = Page.launchFirefox(Map.of())) {
      page.visit(KeepingWorkTest.LINK_OF_VERSION_1);
      assertEquals("pinned ✓", page.run());
      page.click("#listing-tab");
      page.awaitTrue("document.getElementById('ir').textContent.includes('while')");
      page.click("#debug");
      page.awaitState("paused");
      page.click("#step");
      page.awaitText("[aria-current] .cell-value", "112");
      page.click("#back");
      page.awaitText("[aria-current] .cell-value", "0");

      page.type(" mine");
      page.awaitTrue("navigator.serviceWorker.controller");
      page.host().disconnect();
      // The driver's reload would pass the cache by.
      page.visit("");
      assertTrue(page.source().contains(" mine"));
      page.choose("#afterInput", "ask");
      page.find("#input").clear();
      converse(page);
      assertEquals("\177ELF", new String(page.downloadTarget("elf", "program"), 0, 4, ISO_8859_1));
    }
  }

  @Test
  void worksWithoutPromiseIntegrationAndWithStorageBlocked() throws IOException {
    Map<String, Object> preferences =
        Map.of(PROMISE_INTEGRATION, false, "network.cookie.cookieBehavior", BLOCK_ALL_STORAGE);
    try (Page page = Page.launchFirefox(preferences)) {
      page.visit("");
      assertEquals("undefined", page.script("return typeof WebAssembly.Suspending"));
      page.open("+");
      page.type("mine");
      page.awaitTrue("document.getElementById('notice').textContent.includes('full or blocked')");
      converse(page);
      assertEquals(List.of(new Page.Writing("+mine", "")), page.programs());
    }
  }

  private static void converse(Page page) throws IOException {
    page.open(BrowserTestCase.writing("\033[32m?") + BrowserTestCase.ECHO);
    page.click("#run");
    page.answer("one");
    page.answer("two");
    page.awaitState("waiting");
    page.click("#end-input");
    page.awaitState("finished");
    page.awaitTerminal("?one\none\ntwo\ntwo");
  }
}
