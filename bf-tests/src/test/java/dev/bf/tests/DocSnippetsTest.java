package dev.bf.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.chain.Run;
import dev.bf.chain.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles and runs the Java in the manual. docs/testing.md gives the rules for its blocks. */
class DocSnippetsTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern FENCE = Pattern.compile("(?ms)^```([^\n]*)\n(.*?)^```$");
  private static final Pattern TYPE =
      Pattern.compile("(?m)^(?:public )?((?:final |abstract )?(?:class|record|interface|enum) )");
  private static final String EXCERPT = "java file=";
  private static final String IMPORTS =
      Stream.of(
              "dev.bf.api",
              "dev.bf.ir",
              "dev.bf.lower",
              "dev.bf.opt",
              "dev.bf.spi",
              "dev.bf.testkit",
              "java.io",
              "java.nio.file",
              "java.time",
              "java.util",
              "javax.script")
          .map(name -> "import " + name + ".*;\n")
          .collect(joining());

  static List<Path> pagesWithJava() throws IOException {
    List<Path> pages = new ArrayList<>();
    try (Stream<Path> files = Stream.concat(Files.list(ROOT), Files.list(ROOT.resolve("docs")))) {
      for (Path file : files.filter(it -> it.toString().endsWith(".md")).sorted().toList()) {
        if (blocks(file).stream().anyMatch(block -> block.kind().matches("java( .*)?"))) {
          pages.add(file);
        }
      }
    }
    return pages;
  }

  @ParameterizedTest
  @MethodSource("pagesWithJava")
  void snippetsWork(Path page) throws Exception {
    List<Block> blocks = blocks(page);
    String printed = run(program(blocks));
    for (Block block : blocks) {
      if (block.kind().equals("output")) {
        assertTrue(
            printed.contains(block.text().strip()),
            () -> page + " promises\n" + block.text() + "but prints\n" + printed);
      } else if (block.kind().startsWith(EXCERPT)) {
        Path file = ROOT.resolve(block.kind().substring(EXCERPT.length()));
        assertFalse(block.text().isBlank());
        assertTrue(
            unindent(Files.readString(file)).contains(unindent(block.text())),
            () -> page + " misquotes " + file + ":\n" + block.text());
      }
    }
  }

  private static List<Block> blocks(Path page) throws IOException {
    return FENCE
        .matcher(Files.readString(page))
        .results()
        .map(fence -> new Block(fence.group(1).strip(), fence.group(2)))
        .toList();
  }

  /** One source file with a page's types, and its statements in order as {@code main}. */
  private static String program(List<Block> blocks) {
    StringBuilder imports = new StringBuilder(IMPORTS);
    StringBuilder types = new StringBuilder();
    StringBuilder statements = new StringBuilder();
    for (Block block : blocks.stream().filter(it -> it.kind().equals("java")).toList()) {
      StringBuilder rest = TYPE.matcher(block.text()).find() ? types : statements;
      TYPE.matcher(block.text())
          .replaceAll("$1")
          .lines()
          .forEach(line -> (line.startsWith("import ") ? imports : rest).append(line).append('\n'));
    }
    return "%s%sclass Page {\npublic static void main(String[] args) throws Exception {\n%s}\n}\n"
        .formatted(imports, types, statements);
  }

  private static String run(String program) throws Exception {
    try (Workspace workspace = Workspace.create()) {
      Path folder = workspace.folder();
      FileUtils.copyDirectory(Examples.FOLDER.toFile(), folder.resolve("examples").toFile());
      Path source = Files.writeString(folder.resolve("Page.java"), program);
      String classPath = System.getProperty("java.class.path") + File.pathSeparator + folder;
      WarmJavac.compile(source, classPath);

      List<String> command = Chains.java("Page");
      command.set(command.indexOf("-cp") + 1, classPath);
      Run run = workspace.run(command, new byte[0], Duration.ofMinutes(1));
      assertTrue(run.succeeded(), () -> run.summary() + "\n" + run.errors());
      return new String(run.output(), UTF_8).replace(System.lineSeparator(), "\n");
    }
  }

  private static String unindent(String code) {
    return code.lines().map(String::strip).collect(joining("\n"));
  }

  private record Block(String kind, String text) {}
}
