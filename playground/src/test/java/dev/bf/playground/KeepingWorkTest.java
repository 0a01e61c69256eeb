package dev.bf.playground;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.DeflaterInputStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class KeepingWorkTest extends BrowserTestCase {
  // Users hold links and saved work like these. Every later release must open them: never edit
  // them.
  static final String LINK_OF_VERSION_1 =
      "#work=eJwtzD0KwkAQhuGrhK8elG0slpDeysJSLPZnFgaX2bDJpoh4Clsv4Dm8iSeRgPXL896xcJ2kKKwhTKXV"
          + "wLCgy46uXe-Hz7vf-wEE0bHNsBhFlWP3fT1BcGnmevwX1ghC4JzPsm4TcwCBS4LFyrWAkHnhDIuTASGKyxw26asTTS3c8PgBQRcuaQ";
  private static final String SAVED_BY_VERSION_1 =
      """
      {"version":1,"source":",[.,] <b>é</b>","input":"pinned ✓","afterInput":"end",\
      "cellSize":"16","eof":"zero","level":"O1","dialect":"brainfuck","untouched":false}""";
  private static final List<String> PINNED_WORK =
      List.of(",[.,] <b>é</b>", "pinned ✓", "end", "16", "zero", "O1", "brainfuck");

  @Test
  void opensALinkOfVersion1AsTextWithoutRunningIt() {
    page.visit(LINK_OF_VERSION_1);
    assertEquals(PINNED_WORK, work());
    assertEquals("ready", page.state());
    assertEquals(List.of(), page.all("b"));
  }

  @Test
  void carriesOverWorkSavedByVersion1InBothStorages() {
    page.visitWithStorage(savedByVersion1("pinned", "earlier"), Map.of());
    assertEquals(PINNED_WORK, work());
    page.visitWithStorage(savedByVersion1("pinned", "earlier"), savedByVersion1("own", "older"));
    assertEquals("own ✓", page.value("#input"));
    page.newTab();
    assertEquals(
        Set.of("pinned ✓", "earlier ✓", "own ✓", "older ✓"),
        page.programs().stream().map(Page.Writing::input).collect(toSet()));
  }

  @Test
  void sharesProgramInputAndSettings() {
    List<String> work = edit();
    page.click("#share");
    page.await(() -> page.find("#link").isDisplayed(), () -> "the link");
    String link = page.value("#link");
    page.visitAfresh();
    page.visit(link.substring(link.indexOf('#')));
    assertEquals(work, work());
    assertEquals("hi", page.run());
  }

  @Test
  void keepsCellsOf64BitsInALinkAndAcrossAReload() throws IOException {
    page.visit(link(SAVED_BY_VERSION_1.replace("16", "64")));
    page.reload();
    assertEquals("64", page.value("#cellSize"));
  }

  @Test
  void keepsEditsAcrossAReloadEvenAfterALink() {
    page.visit(LINK_OF_VERSION_1);
    List<String> work = edit();
    page.reload();
    assertEquals(work, work());
  }

  @Test
  void listsTheWorkThatALinkReplacedHoweverManyExamplesFollow() {
    List<String> work = edit();
    page.visit(LINK_OF_VERSION_1);
    page.openExample("cat.bf");
    page.choose("#cellSize", "16");
    page.openExample("rot13.bf");
    page.click("#programs");
    assertEquals(1, page.all(".program").size());
    page.click(".program-open");
    assertEquals(work, work());
  }

  @Test
  void dropsAnExampleThatArrivesAfterALaterChoice() throws IOException {
    page.script(
        "window.fetch = async () => ({ ok: true, arrayBuffer: () => new Promise((give) => {"
            + " window.arrive = give; }) })");
    page.choose("#examples", "cat.bf");
    page.open("+.");
    page.script("arrive([43]); return new Promise((resolve) => setTimeout(resolve))");
    assertEquals("+.", page.source());
  }

  @Test
  void refusesADamagedLinkAndKeepsTheWork() throws IOException {
    List<String> work = edit();
    for (String link :
        List.of(
            LINK_OF_VERSION_1.substring(0, LINK_OF_VERSION_1.length() - 4),
            "#work=%%%",
            link(SAVED_BY_VERSION_1.replace("16", "17")),
            link(SAVED_BY_VERSION_1.replace("pinned", "x".repeat(17 << 20))))) {
      page.visit(link);
      assertTrue(page.find("#notice").getText().startsWith("This link is damaged"));
      assertEquals(work, work());
    }
    page.visit(link("{\"version\":2}"));
    assertTrue(page.find("#notice").getText().contains("newer version"));
  }

  private List<String> edit() {
    page.find("#editor .cm-content").sendKeys(Keys.chord(Keys.CONTROL, "a"), ",+[-.,+]");
    page.find("#input").sendKeys(Keys.chord(Keys.CONTROL, "a"), "hi");
    page.choose("#afterInput", "end");
    page.choose("#cellSize", "32");
    page.choose("#eof", "minus-one");
    page.choose("#level", "O0");
    return List.of(",+[-.,+]", "hi", "end", "32", "minus-one", "O0", "brainfuck");
  }

  private List<String> work() {
    Stream<String> fields =
        Stream.of("#input", "#afterInput", "#cellSize", "#eof", "#level", "#dialect");
    return Stream.concat(Stream.of(page.source()), fields.map(page::value)).toList();
  }

  private static Map<String, String> savedByVersion1(String work, String replaced) {
    return Map.of(
        "bf-playground:work", SAVED_BY_VERSION_1.replace("pinned", work),
        "bf-playground:replaced", SAVED_BY_VERSION_1.replace("pinned", replaced));
  }

  private static String link(String json) throws IOException {
    byte[] packed =
        new DeflaterInputStream(new ByteArrayInputStream(json.getBytes(UTF_8))).readAllBytes();
    return "#work=" + Base64.getUrlEncoder().withoutPadding().encodeToString(packed);
  }
}
