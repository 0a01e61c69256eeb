package dev.bf.cli.internal;

import static dev.bf.cli.internal.Result.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LabCommandsTest {
  private static final String HELLO = "../examples/hello.bf";
  private static final String CAT = "../examples/cat.bf";

  @TempDir Path folder;

  @Test
  void aConvertedProgramRuns() {
    String converted = folder.resolve("hello.wwf").toString();
    assertEquals(new Result(0, "", ""), run("", "convert", "--to=yawf", HELLO, "-o", converted));
    assertEquals("Hello, World!\n", run("", "--engine=interpreter", converted).out());
    run("", "convert", "--to=brainfuck", converted, "-o", converted).assertFailed(1, "overwrite");
  }

  @Test
  void checkWritesWarningsAndThenNeeds() {
    assertEquals(
        new Result(
            0,
            """
            <stdin>:1:1: warning: the commands '+-' cancel out
              +-<.
              ^
            <stdin>:1:3: warning: the run uses cells left of the start
              +-<.
                ^
            <stdin>: the run used cells -1 to 0
            """,
            ""),
        run("+-<.", "check", "--run", "-"));
    assertEquals(new Result(0, "", ""), run("", "check", HELLO));
  }

  @Test
  void checkWritesErrorsAndStoppedRunsAsJson() {
    Result bad = run("+\n ]", "check", "--format=json", "-");
    assertEquals(1, bad.status());
    assertEquals(List.of("error 2 2"), fields(json(bad), "diagnostics", "severity line column"));

    Result stopped = run("-[]", "check", "--run", "--max-steps=9", "--format=json", "-");
    stopped.assertFailed(3, "step limit");
    assertEquals(List.of("endless-loop"), fields(json(stopped), "diagnostics", "code"));
    assertEquals(
        List.of("wraparound"), fields(json(stopped).getAsJsonObject("run"), "needs", "code"));
  }

  @Test
  void checkTakesSeveralSourcesAndCanBeStrict() throws IOException {
    assertEquals(0, run("", "check", "-e", "-+").status());
    assertEquals(1, run("", "check", "--strict", "-e", "-+").status());
    assertEquals(1, run("", "check", "--strict", "--run", "-e", "-").status());
    Files.writeString(folder.resolve("a.b"), "[");
    Files.writeString(folder.resolve("b.b"), "+-");
    Result text = run("", "check", "absent", folder.toString(), HELLO);
    assertEquals(1, text.status());
    assertTrue(text.err().matches("(?s).*absent.*a\\.b:1:1: error.*"), text.err());
    assertTrue(text.out().contains("b.b:1:1: warning"), text.out());
    String json = run("", "check", "--format=json", folder.toString(), HELLO).out();
    assertEquals(3, JsonParser.parseString(json).getAsJsonArray().size());
  }

  @Test
  void ookRunsAndIsNotTakenForBrainfuckInSilence() throws IOException {
    String echo = "Echo, once. Ook. Ook!\nOOK! ook.";
    Path file = Files.writeString(folder.resolve("echo.ook"), echo);
    assertEquals(new Result(0, "a", ""), run("a", file.toString()));
    assertEquals("b", run("", "--bang", "--dialect=ook", "-e", echo + "!b").out());
    assertTrue(run("", "-e", "Ook. Ook!").err().contains("--dialect=ook"));
    assertTrue(run("", "--dialect=ook", "-e", ".!!.").err().contains("has no 'Ook.'"));
    assertTrue(run("", "--dialect=ook", "-e", "Ook.").err().contains("middle of a command"));
    assertTrue(run("", "--dialect=ook", "-e", "Ook? Ook?").err().contains("no command"));
  }

  @Test
  void profileCountsCommands() {
    // Two, a bracket, and twice a body of 8 with 3 rounds of an inner loop of 2.
    assertTrue(run("++[>+++[-]<-]", "profile", "-O1", "-").out().contains(", 31 commands\n"));
    assertFalse(run("+[+]", "profile", "-O1", "--max-steps=9", "-").out().contains("commands"));
  }

  @Test
  void theExamplesPassTheirOwnTools() {
    assertEquals(new Result(0, "", ""), run("", "fmt", "--check", "../examples"));
    assertEquals(new Result(0, "", ""), run("", "check", "--strict", "../examples"));
    Result tested = run("", "test", "--exact", "--timeout=120", "../examples");
    assertTrue(tested.out().endsWith(" passed, 0 failed\n"), tested.out());
  }

  @Test
  void profileNamesTheHottestLoops() {
    Result result = run("\1\7", "profile", "--format=json", CAT);
    assertEquals(
        List.of("[-] clear straight-line 2 8", "[.[-],] general loop 1 2"),
        fields(json(result), "loops", "source kind becomes entries iterations"));
    String text = run("\1\2", "profile", "-O2", CAT).out();
    assertTrue(text.startsWith(CAT + ", optimised (-O2): 2 iterations of 1 loop\n"), text);
  }

  @Test
  void compareFeedsEveryChainAtEveryLevel() {
    Result result =
        run("four", "compare", CAT, "--input=-", "--chains=jvm,interpreter", "--format=json");
    assertEquals(
        List.of(
            "jvm O0 ok 4",
            "jvm O1 ok 4",
            "jvm O2 ok 4",
            "interpreter O0 ok 4",
            "interpreter O1 ok 4",
            "interpreter O2 ok 4"),
        fields(json(result), "rows", "chain level status outputBytes"));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void ownCommandsJoinTheTable() throws IOException {
    Path source = Files.writeString(folder.resolve("-a b;'$x'.b"), "#!bf\n,[.[-],]");
    Path script = Files.writeString(folder.resolve("a script"), "#!/bin/sh\ncat");
    Result result =
        run(
            ",[.[-],]",
            "compare",
            source.toString(),
            "--input=-",
            "--chains=interpreter",
            "-O1",
            "--format=json",
            "--chain=runs=cat {source}",
            "--chain=pipes:elf=cat '" + script + "'",
            "--chain=files:elf=cp \"" + script + "\" {output}",
            "--chain=prose:elf=cat",
            "--chain=silent:Own.java=true {output}",
            "--chain=typo=./absent {source}");
    result.assertFailed(1, "others did: prose, silent, typo");
    assertEquals(
        List.of(
            "interpreter ok ",
            "runs ok ",
            "pipes ok ",
            "files ok ",
            "prose failed what was written is no executable",
            "silent failed true wrote nothing to {output}",
            "typo failed ./absent is not found, or is not executable"),
        fields(json(result), "rows", "chain status note"));
  }

  @Test
  void anExpectedOutputOverrulesTheMajority() {
    String[] arguments = {"compare", HELLO, "--chains=interpreter", "--expect=-"};
    assertEquals(0, run("Hello, World!\r\n", arguments).status());
    Result wrong = run("Hello, world!\n", arguments);
    wrong.assertFailed(1, "interpreter -O0, interpreter -O1, interpreter -O2");
    assertTrue(wrong.out().contains("differs at byte 7"), wrong.out());
  }

  @Test
  void compareShowsTheFlagsOfC() {
    for (String flags : List.of("-O0", "-O1 -g", "")) {
      Result result =
          run("", "compare", HELLO, "--chains=c", "-O2", "--cflags=" + flags, "--format=json");
      assertEquals(List.of(flags), fields(json(result), "rows", "flags"));
    }
  }

  @Test
  void compareFailsIfNothingFinishes() {
    Result result = run("+[]", "compare", "-", "--chains=interpreter", "-O1", "--timeout=0.05");
    result.assertFailed(1, "no chain ran the program to its end");
    assertTrue(result.out().contains("time limit"), result.out());
  }

  @Test
  void progressShowsOnATerminalAndIsErased() {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    StandardStreams terminal =
        new StandardStreams(
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            new PrintStream(err, true, UTF_8),
            true,
            true);
    assertEquals(0, Cli.run(terminal, "compare", HELLO, "--chains=interpreter"));
    assertTrue(err.toString(UTF_8).endsWith("3/3 interpreter -O2: running\r\033[K"));
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, architectures = "amd64")
  void bootstrapKeepsTheFinalCompiler() throws IOException {
    Path kept = folder.resolve("bf2elf");
    Result result =
        run("", "bootstrap", "../examples/bf2elf.bf", "--chains=elf", "-o", kept.toString());
    assertEquals(0, result.status(), result.err());
    assertTrue(result.out().contains("A fixed point"), result.out());
    assertTrue(result.out().contains(Units.bytes(Files.size(kept))), result.out());
    assertTrue(Files.isExecutable(kept));
  }

  @Test
  void aFailedBootstrapKeepsNothing() {
    Path kept = folder.resolve("out");
    run("", "bootstrap", HELLO, "--chains=interpreter", "-o", kept.toString())
        .assertFailed(1, "stage 1 is neither an executable nor C: it starts \"Hello, World!\"");
    assertFalse(Files.exists(kept));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          convert FILE                       | 2 | --to
          convert --to=cow FILE              | 2 | whitefuck, yawf or ook
          check --timeout=1 FILE             | 2 | --run
          check --run --input=absent FILE    | 1 | cannot read absent
          profile --top=0 FILE               | 2 | --top
          profile -O3 FILE                   | 2 | -O3
          compare --chains=c,cobol FILE      | 2 | the chains are interpreter, jvm, c,
          compare --chain=mine FILE          | 2 | NAME=COMMAND
          compare --chain=mine=cat FILE      | 2 | mine:c=
          compare --chain=c=cat FILE         | 2 | already
          compare --chain=a:go=cat FILE      | 2 | the targets are c,
          compare --chain=a:c=cat>x FILE     | 2 | no shell
          compare --chain=a:c=it"s FILE      | 2 | never closed
          compare --runs=0 FILE              | 2 | --runs
          compare --timeout=0 FILE           | 2 | --timeout
          compare --format=xml FILE          | 2 | markdown
          compare --input=. FILE             | 1 | cannot read .
          bootstrap --sample=absent FILE     | 1 | cannot read absent
          bootstrap --input=x FILE           | 2 | --sample
          bootstrap -o - FILE                | 2 | -o needs a file
          """)
  void aMistakeGetsOneLine(String arguments, int status, String words) {
    Result result = run("", arguments.replace("FILE", HELLO).split(" "));
    result.assertFailed(status, words);
    assertEquals("", result.out());
  }

  private static JsonObject json(Result result) {
    return JsonParser.parseString(result.out()).getAsJsonObject();
  }

  /** For each object of an array, some of its fields with spaces between them. */
  private static List<String> fields(JsonObject parent, String array, String names) {
    return parent.getAsJsonArray(array).asList().stream()
        .map(JsonElement::getAsJsonObject)
        .map(row -> List.of(names.split(" ")).stream().map(name -> row.get(name).getAsString()))
        .map(values -> String.join(" ", values.toList()))
        .toList();
  }
}
