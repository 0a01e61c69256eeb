package dev.bf.docs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.cli.CommandModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

class ManualTest {
  private static final Pattern CODE = Pattern.compile("(?s)```.*?```|`[^`\n]*`");
  private static final Pattern LOCAL_LINK = Pattern.compile("\\]\\(([\\w./-]*)(#[\\w-]+)?\\)");

  @Test
  void thePagesMentionEveryOption() throws IOException {
    StringBuilder manual = new StringBuilder();
    for (Path page : pages()) {
      manual.append(Files.readString(page));
    }
    assertEquals(List.of(), missingOptions(manual.toString()));
  }

  @Test
  void linksLeadToFilesAndHeadings() throws IOException {
    List<String> broken = new ArrayList<>();
    for (Path page : pages()) {
      Matcher link = LOCAL_LINK.matcher(CODE.matcher(Files.readString(page)).replaceAll(""));
      while (link.find()) {
        Path file = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        String anchor = link.group(2);
        if (!Files.exists(file) || (anchor != null && !anchors(file).contains(anchor))) {
          broken.add(page + " -> " + link.group());
        }
      }
    }
    assertEquals(List.of(), broken);
  }

  @Test
  void theManPageAndCompletionHaveEveryOption(@TempDir Path share) throws IOException {
    ShareFolder.main(new String[] {share.toString(), "9.9"});
    String page = Files.readString(share.resolve("man/man1/bf.1"));
    assertTrue(page.contains("\\-\\-dump\\-ir[=PASS]"), page);
    assertFalse(page.contains("${"), page);
    assertEquals(List.of(), missingOptions(page.replace("\\-", "-")));
    assertEquals(
        List.of(),
        missingOptions(Files.readString(share.resolve("bash-completion/completions/bf"))));
  }

  private static List<String> missingOptions(String text) {
    CommandLine root = CommandModel.root();
    return Stream.concat(Stream.of(root), root.getSubcommands().values().stream())
        .flatMap(command -> command.getCommandSpec().options().stream())
        .map(OptionSpec::longestName)
        .filter(name -> !text.contains(name))
        .toList();
  }

  /** The anchors that GitHub gives a page's headings. */
  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.matches("#+ .*"))
        .map(line -> line.replaceAll("^#+ |[^\\w -]", ""))
        .map(heading -> "#" + heading.replace(' ', '-').toLowerCase(Locale.ROOT))
        .toList();
  }

  private static List<Path> pages() throws IOException {
    try (Stream<Path> files = Stream.concat(Files.list(Path.of(".")), Files.list(Path.of("..")))) {
      return files.filter(file -> file.toString().endsWith(".md")).toList();
    }
  }
}
