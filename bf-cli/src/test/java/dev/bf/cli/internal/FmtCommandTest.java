package dev.bf.cli.internal;

import static dev.bf.cli.internal.Result.run;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FmtCommandTest {
  private static final String UNTIDY = "+[\n>+<-     déjà vu\n]";
  private static final String TIDY = "+[\n  >+<-   déjà vu\n]\n";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-32BE,true", "windows-1252,false"})
  void writeKeepsTheEncodingAndLineEnds(Charset charset, boolean marked) throws IOException {
    String mark = marked ? "\uFEFF" : "";
    for (String end : List.of("\n", "\r\n", "\r")) {
      Path file = folder.resolve("a.bf");
      Files.writeString(file, mark + UNTIDY.replace("\n", end), charset);
      assertEquals(new Result(1, file + "\n", ""), run("", "fmt", "--check", folder.toString()));
      assertEquals(new Result(0, "", ""), run("", "fmt", "--write", file.toString()));
      assertArrayEquals(
          (mark + TIDY.replace("\n", end)).getBytes(charset), Files.readAllBytes(file));
      assertEquals(new Result(0, "", ""), run("", "fmt", "--check", file.toString()));
    }
  }

  @Test
  void aBadFileStaysAndTheOthersAreStillFormatted() throws IOException {
    Path unmatched = Files.writeString(folder.resolve("a.bf"), " +[");
    Path unmarked = Files.writeString(folder.resolve("b.bf"), UNTIDY, StandardCharsets.UTF_16LE);
    Path good = Files.writeString(folder.resolve("c.b"), UNTIDY);
    Result result = run("", "fmt", "-w", folder.toString());
    assertEquals(1, result.status());
    assertTrue(result.err().matches("(?s).*no matching.*not text.*"), result.err());
    assertEquals(" +[", Files.readString(unmatched));
    assertEquals(UNTIDY, Files.readString(unmarked, StandardCharsets.UTF_16LE));
    assertEquals(TIDY, Files.readString(good));
  }

  @Test
  void minifyAndBang() {
    assertEquals(new Result(0, "+[>+<-]", ""), run("#!bf -O1\n" + UNTIDY, "fmt", "--minify", "-"));
    assertEquals(",.\n!  ] ", run(" ,.!  ] ", "fmt", "--bang", "-").out());
  }

  @Test
  void mistakesAreOneLine() {
    run("", "fmt", "--write", "-").assertFailed(2, "standard input");
    run("", "fmt", folder.toString()).assertFailed(1, "no source");
    run("", "fmt", "absent.bf").assertFailed(1, "absent.bf");
  }
}
