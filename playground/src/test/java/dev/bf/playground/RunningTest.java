package dev.bf.playground;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

class RunningTest extends BrowserTestCase {
  @Test
  void runsWhatWasTypedWithItsInputFromTheKeyboard() {
    page.find("#input").sendKeys("HAL");
    page.find("#editor .cm-content").sendKeys(Keys.chord(Keys.CONTROL, "a"), ",+.,+.,+.");
    page.find("#editor .cm-content").sendKeys(Keys.chord(Keys.CONTROL, Keys.ENTER));
    page.awaitState("finished");
    assertEquals("IBM", page.text("#output"));
    assertEquals(",+.,+.,+.", page.source());
    assertTrue(page.text("#compile-time").matches("compile [0-9.]+ m?s"));
    assertTrue(page.text("#run-time").matches("run [0-9.]+ m?s"));
  }

  @Test
  void streamsAnUnfinishedLineWhileTheProgramRuns() throws IOException {
    page.open(LETTER_A + ".>+[>+<]");
    page.choose("#level", "O0");
    page.click("#run");
    page.awaitText("#output", "A");
    assertEquals("running", page.state());
    page.click("#stop");
    assertEquals("stopped", page.state());
  }

  @ParameterizedTest
  @ValueSource(strings = {"[>+<]", "[[[[>+<]+]+]+]"})
  void streamsTheEndOfALongBurstBeforeASilentLoop(String loop) throws IOException {
    String lines = ">++++++++++>-[>" + "+".repeat(100) + "[<<<.>.>>-]<-]<<";
    page.open(LETTER_A + lines + "+..." + loop);
    page.choose("#level", "O1");
    page.click("#run");
    page.awaitText("#output", "A\n".repeat(2000) + "BBB");
    assertEquals("running", page.state());
  }

  @Test
  void stopsAnEmptyLoopAndRunsAgain() throws IOException {
    page.open("+[]");
    page.click("#run");
    page.awaitState("endless");
    page.click("#stop");
    assertEquals("stopped", page.state());
    page.open(LETTER_A + ".");
    assertEquals("A", page.run());
  }

  @Test
  void keepsOnlyTheEndOfEndlessOutputAndStopsIt() throws IOException {
    page.open("+[.]");
    page.click("#run");
    page.await(() -> page.find("#output-cut").isDisplayed(), () -> "the output to be cut");
    page.click("#stop");
    assertEquals("stopped", page.state());
    assertEquals(100_000L, page.script("return output.textContent.length"));
  }

  @Test
  void showsOutputAsTextDecodedAcrossChunks() throws IOException {
    String text = "<img src=x onerror=alert(1)> é€ &amp;";
    page.open(ECHO);
    page.find("#input").sendKeys(text);
    page.choose("#afterInput", "end");
    assertEquals(text, page.run());
    assertEquals(List.of(), page.all("#output *"));
    assertArrayEquals(text.getBytes(UTF_8), page.download("#save-output", "output.bin"));
  }

  @Test
  void reportsAnExhaustedTapeAfterTheOutputSoFar() throws IOException {
    page.open(LETTER_A + ".[" + "<".repeat(5000) + "+]");
    page.click("#run");
    page.awaitState("exhausted");
    assertTrue(page.text("#status").contains("tape exhausted"));
    assertEquals("A", page.text("#output"));
  }

  @Test
  void followsTheCellSizeAndTheEndOfInputMode() throws IOException {
    String printsAUnlessZero = "[[-]" + LETTER_A + ".[-]]";
    page.open("," + "+".repeat(256) + printsAUnlessZero);
    page.choose("#afterInput", "end");
    assertEquals("", page.run());
    page.choose("#cellSize", "16");
    assertEquals("A", page.run());
    page.choose("#cellSize", "8");
    page.choose("#eof", "minus-one");
    assertEquals("A", page.run());

    String times65536 = ("[->" + "+".repeat(256) + "<]>").repeat(2);
    page.open(",++" + times65536 + times65536 + printsAUnlessZero);
    page.choose("#afterInput", "end");
    page.choose("#eof", "minus-one");
    page.choose("#cellSize", "32");
    assertEquals("", page.run());
    page.choose("#cellSize", "64");
    assertEquals("A", page.run());
  }

  @Test
  void followsTheTapeAndTheEncoding() throws IOException {
    page.open(",." + ">".repeat(30_000) + ".");
    page.find("#input").sendKeys("é");
    page.choose("#io", "utf-8");
    page.choose("#tape", "ring 30000");
    assertEquals("éé", page.run());
    page.choose("#tape", "bounded 30000");
    page.click("#run");
    page.awaitState("exhausted");
    assertEquals("é", page.text("#output"));
  }

  @Test
  void opensAFileByItsExtensionAndByteOrderMark() throws IOException {
    page.open("a.wwf", ("\t ".repeat(65) + "\r\n\t").getBytes(UTF_16));
    assertEquals("yawf", page.value("#dialect"));
    assertEquals("A", page.run());
    page.open("a.ook.txt", ("Ook. Ook. ".repeat(66) + "Ook! Ook.").getBytes(UTF_8));
    assertEquals("B", page.run());
  }

  @Test
  void opensAFileHoweverItWasSaved() throws IOException {
    // In UTF-16, the comment's last two letters each have a byte that is a command.
    String text = "#!/usr/bin/env bf --eof=zero.\ncafé " + LETTER_A + "\n. \u012b\u2e2e\n";
    for (Charset charset : List.of(UTF_8, UTF_16LE, UTF_16BE, ISO_8859_1)) {
      for (String lineEnd : List.of("\n", "\r\n", "\r")) {
        String mark = charset.equals(ISO_8859_1) ? "" : "\ufeff";
        String saved = mark + text.replace("\n", lineEnd) + charset.name().replace('-', ' ');
        page.open("a.bf", (saved + lineEnd.hashCode()).getBytes(charset));
        assertEquals("A", page.run(), charset + " " + lineEnd.chars().boxed().toList());
      }
    }
  }

  @Test
  void runsASourceOfTwoMegabytesAndOneNestedToTheLimit() throws IOException {
    page.open(
        ("+>".repeat(20) + "-<".repeat(20) + "\n").repeat(26_000) + "[-]>[-]<" + LETTER_A + ".");
    assertEquals("A", page.run());
    page.open(",.[" + "[".repeat(99_998) + "[-]" + "]".repeat(99_999));
    page.find("#input").sendKeys("B");
    assertEquals("B", page.run());
  }

  @Test
  void offersEveryExample() throws IOException {
    Set<String> offered =
        page.all("#examples option:enabled").stream()
            .map(option -> option.getDomProperty("value"))
            .collect(Collectors.toSet());
    try (Stream<Path> files = Files.list(Path.of("target", "site", "examples"))) {
      assertEquals(
          files.map(file -> file.getFileName().toString()).collect(Collectors.toSet()), offered);
    }
    page.choose("#examples", "rot13.bf");
    page.await(() -> !page.value("#input").isEmpty(), () -> "the example to load");
    page.choose("#afterInput", "end");
    assertEquals("Hello from the other side!\n", page.run());
  }
}
