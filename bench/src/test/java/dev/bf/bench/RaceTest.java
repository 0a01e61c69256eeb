package dev.bf.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.condition.OS.WINDOWS;

import dev.bf.chain.Case;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class RaceTest {
  private static final Contender OURS = new OurTarget("ours");
  private static final Contender FAST = new OurTarget("fast");
  private static final Contender SLOW = new OurTarget("slow");
  private static final Row ROW = new Row("row", OURS, "two rivals", List.of(FAST, SLOW));

  @TempDir private Path folder;
  private List<Case> programs;

  @BeforeEach
  void writeCases() throws IOException {
    Files.writeString(
        folder.resolve("cases.tsv"), "name\tbits\teof\na\t8\tzero\nb\t8\tzero\nc\t8\tzero\n");
    Files.writeString(folder.resolve("a.b"), ",[.,]");
    Files.writeString(folder.resolve("a.in"), "echo");
    Files.writeString(folder.resolve("a.out"), "echo");
    programs = Case.readAll(folder);
  }

  @Test
  void eachFolderGetsAMeanOfItsOwn() throws IOException {
    Path other = Files.createDirectory(folder.resolve("other"));
    Files.writeString(other.resolve("cases.tsv"), "name\tbits\teof\nd\t8\tzero\n");
    List<Race> races =
        List.of(
            new Race(programs.get(0), Map.of(OURS, took(1), FAST, took(2))),
            new Race(Case.readAll(other).get(0), Map.of(OURS, took(1), FAST, took(50))));
    String text = new Report(races, List.of(OURS, FAST), List.of(ROW)).markdown();
    assertTrue(text.contains("`ours`, other | two rivals | 10× | 50× (d) | 1 |"), text);
  }

  @Test
  void theMeanIsOfCappedRatiosToTheBestRivalThatRan() {
    List<Race> races =
        List.of(
            new Race(programs.get(0), Map.of(OURS, took(1), FAST, took(50), SLOW, took(60))),
            new Race(programs.get(1), Map.of(OURS, took(5), SLOW, took(2))),
            new Race(programs.get(2), Map.of(OURS, took(1))));

    String text = new Report(races, List.of(OURS, FAST), List.of(ROW)).markdown();

    assertTrue(text.contains("| `ours` | two rivals | 2.00× | 0.40× (b) | 2 |"), text);
    assertTrue(text.contains("| a | 1.00 | 50.00 |"), text);
    assertTrue(text.contains("| c | – |"), text);
  }

  @Test
  void theChartPutsTheBestRatioFirstAndKeepsNamesAsText() throws Exception {
    List<Race> races =
        List.of(
            new Race(programs.get(0), Map.of(OURS, took(8), FAST, took(1))),
            new Race(programs.get(1), Map.of(OURS, took(1), FAST, took(5))),
            new Race(programs.get(2), Map.of(OURS, took(1))));
    Row row = new Row("row", OURS, "<a> & b", List.of(FAST));

    Document chart =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(Chart.svg(races, List.of(row)))));

    for (String truth :
        List.of(
            "//text[contains(., '<a> & b')]",
            "//text[.='b']/@y < //text[.='a']/@y and not(//text[.='c'])",
            "//circle[2]/@cx = //text[.='5×']/@x",
            "//circle[3]/@cx = //text[.='0.25×']/@x")) {
      assertEquals(
          "true",
          XPathFactory.newInstance().newXPath().evaluate("boolean(" + truth + ")", chart),
          truth);
    }
  }

  @Test
  void ourOwnFailureIsNotLeftOut() {
    assertEquals(0, new Race(programs.get(0), Map.of(FAST, took(1))).ratio(ROW).orElseThrow());
  }

  @Test
  void onlyRunsThatCanChangeARatioAreRepeated() {
    Race race = new Race(programs.get(0), Map.of(OURS, took(1), FAST, took(2), SLOW, took(3)));

    assertTrue(race.isWorthRepeating(OURS, List.of(ROW)));
    assertTrue(race.isWorthRepeating(FAST, List.of(ROW)));
    assertFalse(race.isWorthRepeating(SLOW, List.of(ROW)));
  }

  @Test
  @DisabledOnOs(WINDOWS)
  void aRunCountsOnlyIfItsOutputIsRight() throws Exception {
    Contender right = new CachedPeer(new Peer("right", false, "", "", "", "cat -"), folder);
    Contender wrong = new CachedPeer(new Peer("wrong", false, "", "", "", "echo x"), folder);

    Race race =
        Race.run(programs.get(0), List.of(right, wrong), List.of(), 1, Duration.ofMinutes(1));

    assertTrue(race.timing(right).counts());
    assertEquals(Optional.of("wrong output"), race.timing(wrong).failure());
  }

  @Test
  @DisabledOnOs(WINDOWS)
  void aProgramThatNeverEndsIsStoppedAfterItsBytes() throws Exception {
    Files.writeString(folder.resolve("cases.tsv"), "name\tbits\teof\tbytes\na\t8\tzero\t4\n");
    Contender endless =
        new CachedPeer(new Peer("endless", false, "", "", "", "yes echoes"), folder);
    Race race =
        Race.run(
            Case.readAll(folder).get(0), List.of(endless), List.of(), 1, Duration.ofMinutes(1));
    assertTrue(race.timing(endless).counts());
  }

  private static Timing took(double seconds) {
    return new Timing(0, seconds, Optional.empty());
  }
}
