package dev.bf.playground;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.api.Brainfuck;
import dev.bf.api.Limits;
import dev.bf.ir.Machine;
import dev.bf.ir.Source;
import dev.bf.lab.profile.Profiler;
import dev.bf.lab.profile.RunProfile;
import dev.bf.lab.text.SourceTools;
import dev.bf.opt.Level;
import dev.bf.opt.Optimizer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

class CompilerViewsTest extends BrowserTestCase {
  @Test
  void showsTheIrAfterAnyPass() throws IOException {
    page.open(",[>,]<[<]>[[->+<]>>].");
    page.click("#listing-tab");
    awaitIr("scan");
    List<String> offered = page.all("#pass option").stream().map(WebElement::getText).toList();
    assertTrue(offered.containsAll(Optimizer.at(Level.O2).passNames()), offered.toString());
    pick("offsets");
    page.await(() -> !page.text("#ir").contains("scan"), () -> "the scan to go");
    pick("walks");
    awaitIr("repeat until");
    page.choose("#level", "O1");
    page.await(() -> !page.text("#pass").contains("offsets"), () -> "fewer passes");
    assertFalse(page.text("#ir").contains("scan"));
  }

  @Test
  void keepsItsPlaceInTheIrThroughEditsErrorsAndTabs() throws IOException {
    page.open(",.>".repeat(300));
    page.click("#listing-tab");
    awaitIr("read");
    String top = "document.querySelector('#ir .cm-scroller').scrollTop";
    page.script(top + " = 3000");
    page.type(END, "[");
    page.awaitText("#listing-note", "1:901: '[' has no matching ']'");
    page.type(",]");
    page.awaitTrue("document.getElementById('listing-note').hidden");
    page.click("#console-tab");
    page.click("#listing-tab");
    page.awaitTrue("!document.querySelector('#ir[aria-busy]') && Math.abs(" + top + " - 3000) < 2");
  }

  @Test
  void tellsWhatALoopBecameAndShadesItByItsShare() throws IOException {
    page.open(",[->+++<]>.\n,[.,]\n,[..,]");
    page.find("#input").sendKeys("ab");
    page.choose("#eof", "zero");
    pointAt(".cm-line:nth-child(1) .token-loop", "A multiply loop");
    assertTrue(page.text(".loop-hint pre").contains("* 3"), page.text(".loop-hint"));
    assertFalse(page.find("#shade").isEnabled());
    page.click("#run");
    page.answer("c");
    page.awaitState("waiting");
    page.click("#shade");
    page.awaitText(".shaded", "[.,]");
    pointAt(".shaded .token-loop", "100% of the time");
    assertTrue(page.text(".loop-hint pre").startsWith("while"), page.text(".loop-hint"));
    page.type(END, "+");
    assertEquals(List.of(), page.all(".shaded"));
  }

  @Test
  void sharesTheTimeAmongLoopsAsTheProfilerDoes() throws IOException {
    // Enough loops that the numbers of the last two take two bytes.
    String source =
        "+[-]".repeat(130) + "\n" + "-".repeat(6) + "[>+<-]\n" + "-".repeat(156) + "[-]";
    page.open(source);
    page.choose("#level", "O1");
    page.run();
    page.click("#shade");
    page.awaitText(".shaded", "[>+<-]");
    Brainfuck bf = Brainfuck.create();
    RunProfile profile =
        new Profiler(bf, bf.source(source))
            .profile(Level.O1, InputStream.nullInputStream(), Limits.NONE);
    pointAt(
        ".shaded .token-loop",
        "%.1f%% of the time".formatted(100 * profile.loops().get(0).share()));
  }

  @Test
  void downloadsTheSameFilesAsTheLibraryCompiles() throws IOException {
    Brainfuck bf = Brainfuck.create();
    Map<String, String> files =
        Map.of("wasm", "program.wasm", "elf", "program", "pe", "program.exe");
    assertEquals(files.size(), page.all(".download").size());
    for (String name : List.of("mandelbrot.bf", "bf2elf.bf")) {
      Path example = Path.of("..", "examples", name);
      page.open(name, Files.readAllBytes(example));
      for (String target : files.keySet()) {
        assertArrayEquals(
            bf.compile(bf.read(example), target),
            page.downloadTarget(target, files.get(target)),
            name + " to " + target);
      }
    }
  }

  @Test
  void warnsFormatsAndMinifiesAsTheCommandLineDoes() throws IOException {
    Source source = new Source("a.bf", "+[\nmine +-\n[\n>\n]\n,]\n");
    page.open(source.text());
    String warning = SourceTools.warnings(source, Machine.DEFAULT).get(0).message();
    page.awaitText(".problem.warning", "2:6: " + warning);
    assertEquals("+-", page.text(".cm-lintRange-warning"));
    page.click("#format");
    String formatted = SourceTools.format(source);
    assertNotEquals(source.text(), formatted);
    page.await(() -> page.source().equals(formatted), page::source);
    page.click("#minify");
    page.await(() -> page.source().equals("+[+-[>],]"), page::source);
    assertEquals(
        Set.of(formatted, "+[+-[>],]"),
        Set.copyOf(page.programs().stream().map(Page.Writing::source).toList()));
  }

  private void pick(String pass) {
    page.find("#pass").findElement(By.xpath("option[.='" + pass + "']")).click();
  }

  private void awaitIr(String text) {
    page.await(() -> page.text("#ir").contains(text), () -> text + " in " + page.text("#ir"));
  }

  private void pointAt(String selector, String hint) {
    new Actions(page.browser()).moveToElement(page.find(selector)).perform();
    page.await(
        () -> page.text(".loop-hint").contains(hint),
        () -> hint + " in " + page.text(".loop-hint"));
  }
}
