package dev.bf.cli.internal;

import static dev.bf.cli.internal.Result.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;

class TestCommandTest {
  private static final String CAT = ",[.[-],]";

  @TempDir Path folder;

  @Test
  void findsEachProgramsCasesAndShowsTheFirstDifference() throws IOException {
    save("cat.b", CAT, "cat.out", "", "cat.one.in", "1", "cat.one.out", "1");
    save("cat.big.bf", CAT, "cat.big.x.in", "a\ndéjà\1\n", "cat.big.x.out", "a\ndéjá\n");
    save("lone.bf", "+");
    assertEquals(
        new Result(
            1,
            """
            ok    cat.b, 2 cases
            FAIL  cat.big.bf, cat.big.x.out
                  the output differs at line 2, byte 7
                  expected: "déjá\\n"
                  actual:   "déjà\\x01\\n"
                                ^

            2 passed, 1 failed; 1 program has no case
            """,
            ""),
        test());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          +[]          | a.out | time limit
          +[.]         | a.out | goes on past its end
          +[>+]        | a.out | tape exhausted
          [            | a.out | no matching
          +            | a.in  | cannot read a.out
          ++++++++++.  | a.out | only the actual output ends in a line feed
          """)
  void aFailureNamesItsCause(String code, String file, String words) throws IOException {
    save("a.b", code, file, "");
    Result result = test("--tape-size=9", "--timeout=" + (words.startsWith("time") ? 0.1 : 60));
    assertEquals(1, result.status());
    assertTrue(result.out().contains(words), result.out());
  }

  @ParameterizedTest
  @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true"})
  void casesMayBeSavedOnWindows(Charset charset, boolean marked) throws IOException {
    String saved = (marked ? "\uFEFF" : "") + "羊\r\nb" + (marked ? "\r\n" : "\n");
    for (String resaved : List.of("a.in", "a.out")) {
      save("a.b", CAT, "a.in", "羊\nb\n", "a.out", "羊\nb\n");
      Files.writeString(folder.resolve(resaved), saved, charset);
      assertEquals(0, test().status());
      assertEquals(1, test("--exact").status());
    }
  }

  @Test
  void bytesThatAreNotTextMustMatch() throws IOException {
    save("a.b", CAT, "a.in", "\1\n", "a.out", "\1\r\n", "a.cr.in", "\n", "a.cr.out", "\r");
    assertTrue(test().out().endsWith("0 passed, 2 failed\n"));
  }

  @Test
  void reportsAreWellFormedWhateverTheOutput() throws Exception {
    save("a&b.b", CAT, "a&b.in", "]]><\33\"", "a&b.out", "", "a&b.good.out", "");
    byte[] xml = test("--format=junit").out().getBytes(UTF_8);
    Element suite =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(xml))
            .getDocumentElement();
    assertEquals("2 1", suite.getAttribute("tests") + " " + suite.getAttribute("failures"));
    assertTrue(suite.getTextContent().contains("]]><\\x1b\\\""), suite.getTextContent());
    JsonObject json = JsonParser.parseString(test("--format=json").out()).getAsJsonObject();
    assertEquals("1 1", json.get("passed") + " " + json.get("failed"));
  }

  @Test
  void findingNoTestIsAFailure() throws IOException {
    test().assertFailed(1, "no source");
    save("a.b", "+");
    test().assertFailed(1, "no tests");
    test("absent.b").assertFailed(1, "cannot read absent.b");
  }

  private void save(String... namesAndTexts) throws IOException {
    for (int index = 0; index < namesAndTexts.length; index += 2) {
      Files.writeString(folder.resolve(namesAndTexts[index]), namesAndTexts[index + 1]);
    }
  }

  private Result test(String... options) {
    List<String> arguments = new ArrayList<>(List.of("test", folder.toString()));
    arguments.addAll(List.of(options));
    Result result = run("", arguments.toArray(String[]::new));
    return new Result(
        result.status(), result.out().replace(folder + File.separator, ""), result.err());
  }
}
