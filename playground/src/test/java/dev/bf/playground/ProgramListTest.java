package dev.bf.playground;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.playground.Page.Writing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

/** Nothing typed is lost. The tests in {@code src/test/js} try many more sequences. */
class ProgramListTest extends BrowserTestCase {
  @Test
  void keepsAnEditInOneTabWhenAnIdleTabReloads() {
    page.type(ALL, "first");
    page.reload();
    String idle = page.newTab();
    page.type(END, " second");
    page.closeTab();
    page.browser().switchTo().window(idle);
    page.reload();
    assertEquals("first", page.source());
    assertEquals(List.of("first second", "first"), sources());
  }

  @Test
  void undoesNothingOfAnotherProgram() {
    page.type(ALL, "mine");
    page.reload();
    page.type(UNDO, END, "+");
    assertEquals("mine+", page.source());
    page.openExample("cat.bf");
    String example = page.source();
    page.type(UNDO);
    assertEquals(example, page.source());
    assertEquals(List.of("mine+"), sources());
  }

  @Test
  void keepsAProgramAndThenInputTypedIntoAnExample() {
    page.type(ALL, "mine");
    page.openExample("cat.bf");
    page.find("#input").sendKeys("only input");
    Writing example = page.writing();
    page.openExample("hello.bf");
    assertEquals(List.of(example, new Writing("mine", "")), page.programs());
  }

  @Test
  void keepsTheWorkOfAClosedTabWhenAnotherOpensAnExample() {
    page.type(ALL, "first");
    page.newTab();
    page.type(ALL, "second");
    page.closeTab();
    page.openExample("cat.bf");
    assertEquals(Set.of("first", "second"), Set.copyOf(sources()));
  }

  @Test
  void keepsAProgramThatIsTypedOverOrCleared() {
    page.type(ALL, "first", ALL, "second", ALL, Keys.DELETE, "third", Keys.BACK_SPACE);
    assertEquals(Set.of("first", "second", "thir"), Set.copyOf(sources()));
  }

  @Test
  void namesAndDeletesPrograms() {
    page.type(ALL, "first");
    page.click("#programs");
    page.find(".program-name").sendKeys("<b>One</b>");
    page.click("#new-program");
    page.type("second");
    page.reload();
    page.click("#programs");
    page.click("[aria-current=true] .program-delete");
    page.browser().switchTo().alert().dismiss();
    assertEquals(2, page.all(".program").size());
    delete(".program:first-child");
    assertEquals(new Writing("", ""), page.writing());
    page.reload();
    assertEquals(List.of("first"), sources());
    page.click("#programs");
    assertEquals("<b>One</b>", page.value(".program-name"));
  }

  @Test
  void holdsWhatDoesNotFitUntilThereIsRoom() {
    page.type(ALL, "first program");
    page.openExample("cat.bf");
    page.script(
        """
        localStorage.removeItem("bf-playground:opened");
        for (let size = 1 << 23; size > 0; size >>= 1) {
          try { localStorage[size] = "x".repeat(size); } catch {}
        }
        """);
    page.type(ALL, "second");
    awaitWarning();
    page.reload();
    assertEquals(List.of("second", "first program"), sources());
    page.click("#programs");
    assertEquals(1, page.all(".program-warning").size());
    delete(".program:last-child");
    assertFalse(page.find("#notice").isDisplayed());
    assertFalse(asksBeforeLeaving());
    page.newTab();
    assertEquals(List.of("second"), sources());
  }

  @Test
  void worksWithStorageBlocked() {
    String block =
        """
        for (const name of ["localStorage", "sessionStorage"]) {
          Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
        }
        """;
    page.newTab();
    page.devTools("Page.addScriptToEvaluateOnNewDocument", Map.of("source", block));
    page.reload();
    assertFalse(asksBeforeLeaving());
    page.type(ALL, "mine");
    page.openExample("cat.bf");
    awaitWarning();
    assertEquals(List.of("mine"), sources());
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void losesNoWordInARandomSequence(long seed) {
    Random random = new Random(seed);
    List<String> words = new ArrayList<>();
    for (int step = 0; step < 12; step++) {
      String word = "w" + step + ";";
      words.add(word);
      switch (random.nextInt(3)) {
        case 0 -> page.type(END, word);
        case 1 -> page.type(ALL, word);
        default -> page.find("#input").sendKeys(word);
      }
      wander(random);
    }
    while (page.browser().getWindowHandles().size() > 1) {
      page.closeTab();
    }
    String listed = page.programs().toString();
    assertEquals(List.of(), words.stream().filter(word -> !listed.contains(word)).toList());
  }

  private void wander(Random random) {
    List<String> tabs = List.copyOf(page.browser().getWindowHandles());
    switch (random.nextInt(tabs.size() > 1 ? 7 : 4)) {
      case 0 -> page.reload();
      case 1 -> page.openExample("cat.bf");
      case 2 -> page.visit(KeepingWorkTest.LINK_OF_VERSION_1);
      case 3 -> page.newTab();
      case 4 -> page.closeTab();
      default -> page.browser().switchTo().window(tabs.get(random.nextInt(tabs.size())));
    }
  }

  private List<String> sources() {
    return page.programs().stream().map(Writing::source).toList();
  }

  private void delete(String row) {
    page.click(row + " .program-delete");
    page.browser().switchTo().alert().accept();
  }

  private void awaitWarning() {
    page.await(() -> page.text("#notice").contains("full or blocked"), () -> "a warning");
    assertTrue(asksBeforeLeaving());
  }

  private boolean asksBeforeLeaving() {
    return (Boolean)
        page.script("return !dispatchEvent(new Event('beforeunload', { cancelable: true }))");
  }
}
