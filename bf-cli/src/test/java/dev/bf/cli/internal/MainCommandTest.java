package dev.bf.cli.internal;

import static dev.bf.cli.internal.Result.run;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.bf.api.Brainfuck;
import dev.bf.ir.IrText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MainCommandTest {
  private static final String CAT = ",[.[-],]";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"auto", "jvm", "interpreter"})
  void runsAFileOnStandardInput(String engine) throws IOException {
    assertEquals(new Result(0, "héllo", ""), run("héllo", "--engine=" + engine, file("a.bf", CAT)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--", "-", "-h", "--help", "targets", "@file", ""})
  void codeMayLookLikeAnything(String code) {
    assertEquals(new Result(0, "", ""), run("", "--max-steps", "9", "-e", code));
  }

  @Test
  void theMachineIsAsAsked() {
    assertEquals("B", run("B", "-e", ",,.").out());
    assertEquals("\0", run("B", "--eof=zero", "-e", ",,.").out());
    String printsIf256IsNotZero = "+".repeat(256) + "[,.[-]]";
    assertEquals("", run("y", "-e", printsIf256IsNotZero).out());
    assertEquals("y", run("y", "--cell-size", "16", "-e", printsIf256IsNotZero).out());
    assertEquals("y", run("y", "--dialect=whitefuck", "-e", "\t\t\t \t\t").out());
  }

  @Test
  void aTapeWithEdgesHasThirtyThousandCellsUnlessToldOtherwise() {
    String toTheLast = ",>" + ">".repeat(29_998) + ".>.";
    assertEquals("\0A", run("A", "--tape=ring", "-e", toTheLast).out());
    assertEquals("A", run("A", "--tape-size=2", "--tape=ring", "--io=utf-8", "-e", ",>>.").out());
    Result bounded = run("A", "--tape=bounded", "-e", toTheLast);
    bounded.assertFailed(3, "tape exhausted: the program used a cell outside 0 to 29999");
    assertEquals("\0", bounded.out());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --max-output=3  | ,.....  | AAA | output limit
          --max-output=2  | ,[.]    | AA  | output limit
          --max-steps=50  | ,.[>,+] | A   | step limit
          --timeout=0.2   | ,.[]    | A   | time limit
          --max-cpu=1000  | ,.[]    | A   | cpu limit
          --tape-size=100 | ,.[>+]  | A   | tape exhausted
          """)
  void aStoppedRunKeepsItsOutput(String option, String code, String output, String reason) {
    for (String engine : List.of("auto", "jvm", "interpreter")) {
      Result result = run("A", "--engine=" + engine, option, "-e", code);
      result.assertFailed(3, reason);
      assertEquals(output, result.out());
      assertTrue(result.err().contains(option.substring(0, option.indexOf('='))), result.err());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -O2                                  | no program
          -e + a.bf                            | not both
          -e + -e +                            | once
          a.bf b.bf                            | unexpected argument: 'b.bf'
          --frobnicate a.bf                    | --frobnicate
          --cell-size=7 a.bf                   | 8, 16, 32 or 64
          --cell-size=big a.bf                 | 8, 16, 32 or 64
          --eof=never a.bf                     | minus-one
          --dialect=cow a.bf                   | whitefuck
          --tape-size=0 a.bf                   | --tape-size
          --tape=round a.bf                    | endless, bounded or ring
          --tape=ring --tape-size=200000000 a  | 134217728
          --io=utf-16 a.bf                     | bytes or utf-8
          --tape-size=99999999999 a.bf         | --tape-size
          -O3 a.bf                             | -O2
          -O1 --passes=compaction a.bf         | one of them
          --passes=magic a.bf                  | compaction
          --dump-ir=magic a.bf                 | compaction
          --engine=steam a.bf                  | interpreter
          --max-cpu=0 a.bf                     | more than zero
          --target=c --stats=- a.bf            | apply to a run
          --engine=native --debug a.bf         | cannot debug
          --timeout=soon a.bf                  | 'soon' is not a number
          --max-steps=1.5 a.bf                 | not a whole number
          --timeout=0 a.bf                     | --timeout
          --timeout=NaN a.bf                   | --timeout
          --max-steps=-1 a.bf                  | --max-steps
          -g a.bf                              | -g needs --target
          --target=cobol a.bf                  | c, elf, java, js, pe, wasm
          --target=c --max-steps=5 a.bf        | --target
          --target=c --bang a.bf               | --target
          --target=c --engine=jvm a.bf         | --target
          --target=c -X magic=1 -e + -o -      | magic
          -o a.out a.bf                        | --target
          -X a=b a.bf                          | --target
          --target=c -X magic a.bf             | -X NAME=VALUE, not magic
          --plugins=a.jar targets              | 'targets' goes before its options
          --cell-size=16 check a.bf            | 'check' goes before its options
          targets --format=xml                 | json
          """)
  void wrongUsageIsOneLine(String arguments, String words) {
    Result result = run("", arguments.split(" "));
    result.assertFailed(2, words);
    assertEquals("", result.out());
  }

  @Test
  void aFileThatCannotBeUsedIsOneLine() throws IOException {
    String missing = folder.resolve("absent/a.bf").toString();
    run("", missing).assertFailed(1, "cannot read " + missing);
    run("", folder.toString()).assertFailed(1, "cannot read " + folder);
    run("", "--target=c", "-e", "+", "-o", missing).assertFailed(1, "cannot write " + missing);
    run("", "--target=c", "-e", "+", "-o", folder.toString()).assertFailed(1, "cannot write");
    run("", "--target=c", "--templates", missing, "-e", "+").assertFailed(1, missing);
    String source = file("a.c", "+");
    run("", "--target=c", source, "-o", source).assertFailed(1, "overwrite");
    run("", "--dump-ir", source, "-o", source).assertFailed(1, "overwrite");
    assertEquals("+", Files.readString(Path.of(source)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"c", "elf", "java", "js", "pe", "wasm"})
  void aTemplateThatTheTargetLacksIsRefused(String target) throws IOException {
    file("banner.mustache", "text");
    run("", "--target=" + target, "--templates=" + folder, "-e", "+", "-o", "-")
        .assertFailed(1, "template");
  }

  @ParameterizedTest
  @ValueSource(strings = {"java", "js", "pe", "wasm"})
  void aTargetWithoutDebugInformationRefusesIt(String target) {
    run("", "-g", "--target=" + target, "-e", "+", "-o", "-")
        .assertFailed(2, "the " + target + " target has no debug information");
  }

  @Test
  void aWrongValueOfABackendsOptionIsWrongUsage() {
    run("", "--target=elf", "-X", "simd=mmx", "-e", "+", "-o", "-").assertFailed(2, "simd");
  }

  @Test
  void allUnmatchedBracketsAreShownBeforeAnythingHappens() throws IOException {
    String source = file("a.bf", "+.]\n [");
    String errors =
        """
        FILE:1:3: error: ']' has no matching '['
          +.]
            ^
        FILE:2:2: error: '[' has no matching ']'
           [
           ^
        """
            .replace("FILE", source);
    assertEquals(new Result(1, "", errors), run("", source));
    String output = file("a.c", "old");
    assertEquals(new Result(1, "", errors), run("", "--target=c", source, "-o", output));
    assertEquals("old", Files.readString(Path.of(output)));
  }

  @Test
  void compilesFromStandardInputToStandardOutput() throws IOException {
    Path output = folder.resolve("out.js");
    assertEquals(new Result(0, "", ""), run(CAT, "--target=js", "-", "-o", output.toString()));
    assertEquals(new Result(0, Files.readString(output), ""), run(CAT, "--target=js", "-", "-o-"));
  }

  @Test
  void bangSeparatesTheInput() {
    assertEquals("a!b", run("unused", "--bang", "-e", CAT + "!a!b").out());
    assertEquals("ab", run(CAT + "!ab", "--bang", "-").out());
    assertEquals("used", run("used", "--bang", "-e", CAT).out());
    assertEquals("used", run("used", "-e", CAT + "!ab").out());
  }

  @Test
  void debugShowsTheTape() {
    String dump = "<code>:1:6: pointer 1, cells -7 to 9: 0 0 0 0 0 0 0 255 [3] 0 0 0 0 0 0 0 0\n";
    assertEquals(new Result(0, "", dump), run("", "--debug", "-e", "->+++#+"));
    assertEquals(new Result(0, "", ""), run("", "-e", "->+++#+"));
  }

  @Test
  void theDumpParsesBackAndNothingRuns() throws IOException {
    String source = file("a.bf", "+++[]");
    assertEquals(4, statements(run("", "--dump-ir=parse", source)));
    assertEquals(4, statements(run("", "-O0", "--dump-ir", source)));
    assertEquals(2, statements(run("", "-O1", "--dump-ir=compaction", source)));
    String all = run("", "--dump-ir=all", source).out();
    assertEquals(
        Brainfuck.create().passNames().stream().map(pass -> "; after " + pass).toList(),
        all.lines().filter(line -> line.startsWith("; after ")).toList());
  }

  @Test
  void passTimesGoToStandardError() {
    Result result = run("A", "--time-passes", "--passes=compaction", "-e", ",.");
    assertEquals("A", result.out());
    assertTrue(result.err().matches("compaction +\\d+\\.\\d\\d ms\\R"), result.err());
  }

  @Test
  void targetsAreListedDespiteABrokenPlugin() throws IOException {
    String jar = file("broken.jar", "no zip");
    Result result = run("", "targets", "--format=json", "--plugins", jar);
    result.assertFailed(0, "warning: " + jar);
    List<String> names = new ArrayList<>();
    for (JsonElement target : JsonParser.parseString(result.out()).getAsJsonArray()) {
      names.add(target.getAsJsonObject().get("name").getAsString());
      assertTrue(Files.exists(Path.of(target.getAsJsonObject().get("origin").getAsString())));
    }
    assertEquals(List.of("c", "elf", "java", "js", "pe", "wasm"), names);
  }

  @Test
  void helpAndVersionGoToStandardOutput() {
    assertTrue(run("", "--help").out().contains("  targets "));
    assertFalse(run("", "targets", "--help").out().contains("--engine"));
    assertTrue(run("", "--version").out().startsWith("bf "));
  }

  private static int statements(Result dump) {
    return IrText.parse(dump.out()).procedures().get(0).size();
  }

  private String file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }
}
