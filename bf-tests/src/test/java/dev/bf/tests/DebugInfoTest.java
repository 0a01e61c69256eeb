package dev.bf.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.condition.OS.LINUX;

import dev.bf.api.Brainfuck;
import dev.bf.chain.Case;
import dev.bf.chain.Run;
import dev.bf.chain.Workspace;
import dev.bf.ir.Source;
import dev.bf.opt.Level;
import dev.bf.testkit.ChainContractTest;
import dev.bf.testkit.Requirements;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code -g} writes, as the tools that read it see it. */
@EnabledOnOs(LINUX)
class DebugInfoTest {
  private static final String CODE =
      """
      Counts down from each byte
      ,[
        >+<
        .
        é😀 >[
          -.
        ]<
        [.-]>[.-]<,
      ]
      +.
      """;

  private static final String ODD_NAME = "\"q\" \\ \n#error x ??/ é.b";
  private static final Brainfuck BF = Brainfuck.builder().level(Level.O1).debugInfo(true).build();

  private Workspace workspace;

  @BeforeEach
  void open() throws IOException {
    workspace = Workspace.create();
  }

  @AfterEach
  void close() throws IOException {
    workspace.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"elf", "c"})
  void gdbBreaksAtALineAndStepsOn(String target) throws Exception {
    Files.writeString(workspace.folder().resolve("file.b"), CODE);
    Files.writeString(workspace.folder().resolve("in"), "\1");
    build(BF, new Source("file.b", CODE), target);
    List<String> gdb = new ArrayList<>(List.of("gdb", "-nx", "-batch", "program"));
    for (String command :
        List.of("break file.b:4", "break file.b:10", "run <in >out", "next", "continue")) {
      gdb.addAll(List.of("-ex", command));
    }
    String session = run(gdb).replace("\r", "");
    assertEquals(List.of("4", "5", "10"), matches("(?m)^(\\d+)\t", session), session);
    assertTrue(session.contains("file.b:10\n10\t+.\n"), session);
  }

  @Test
  void loopsAreNamedByTheirPositions() throws Exception {
    build(BF, new Source("file.b", CODE), "elf");
    assertEquals(
        "bf_streams bf_system main loop_2_2 loop_5_7 loop_8_3 loop_8_8 loop_2_2 main _start",
        String.join(" ", matches(" t (\\w+)", tool("nm", "-n", "program"))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"elf", "c"})
  void aFilesNameStaysText(String target) throws Exception {
    build(BF, new Source(ODD_NAME, CODE), target);
    Requirements.tool("readelf");
    Run run = workspace.runTool(List.of("readelf", "-aw", "program"), Duration.ofMinutes(1));
    assertEquals("", run.errors());
    // A C compiler keeps the folder and the last part of a name apart.
    String file = new String(Files.readAllBytes(workspace.folder().resolve("program")), UTF_8);
    assertTrue(
        file.contains(ODD_NAME.substring(0, ODD_NAME.indexOf('/'))) && file.contains(" é.b\0"));
  }

  @Test
  void theCodeIsTheSame() throws Exception {
    for (Case known : ChainContractTest.regressions()) {
      Brainfuck plain = Brainfuck.builder().machine(known.machine()).build();
      Brainfuck debug = plain.toBuilder().debugInfo(true).build();
      assertArrayEquals(
          loaded(plain.compile(known.source(), "elf")),
          loaded(debug.compile(known.source(), "elf")),
          known.name());
      assertEquals(
          new String(plain.compile(known.source(), "c"), UTF_8),
          new String(debug.compile(known.source(), "c"), UTF_8).replaceAll("(?m)^#line .*\n", ""),
          known.name());
    }
  }

  @Test
  void theRuntimeOfCKeepsItsOwnLines() {
    List<String> lines =
        new String(BF.compile(new Source("a.b", CODE), "c"), UTF_8).lines().toList();
    int back = lines.indexOf("  return p;");
    assertEquals("#line " + (back + 1) + " \"a.c\"", lines.get(back - 1));
  }

  @Test
  void aUsersTemplatesMayLayOutLinesInAnyWay() throws Exception {
    String sections =
        "{{#loop}}while ({{cell}}) { {{body}} }{{/loop}}{{#write}}put(\\\n{{value}});{{/write}}";
    build(BF.toBuilder().template("statements", sections).build(), new Source("a.b", CODE), "c");
    Run run = workspace.run(List.of("./program"), new byte[] {2}, Duration.ofMinutes(1));
    assertArrayEquals(new byte[] {2, 0, 2, 1, 1}, run.output());
  }

  /** The program headers and all that they load, of which the code comes last in the file. */
  private static byte[] loaded(byte[] elf) {
    ByteBuffer file = ByteBuffer.wrap(elf).order(ByteOrder.LITTLE_ENDIAN);
    int segments = (int) file.getLong(32);
    int code = segments + file.getShort(54);
    return Arrays.copyOfRange(
        elf, segments, (int) (file.getLong(code + 8) + file.getLong(code + 32)));
  }

  private void build(Brainfuck bf, Source source, String target) throws Exception {
    bf.compile(source, target, workspace.folder().resolve(target.equals("c") ? "a.c" : "program"));
    if (target.equals("c")) {
      tool("cc", "-g", "-std=c99", "-Wall", "-Werror", "a.c", "-o", "program");
    }
  }

  private String tool(String... command) throws Exception {
    return run(List.of(command));
  }

  private String run(List<String> command) throws Exception {
    Requirements.tool(command.get(0));
    return new String(workspace.runTool(command, Duration.ofMinutes(1)).output(), UTF_8);
  }

  private static List<String> matches(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
