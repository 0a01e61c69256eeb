package dev.bf.backend.elf;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.chain.Run;
import dev.bf.ir.IrText;
import dev.bf.ir.Machine;
import dev.bf.ir.PassListener;
import dev.bf.ir.Program;
import dev.bf.ir.Source;
import dev.bf.ir.parse.Parser;
import dev.bf.spi.BackendContext;
import dev.bf.spi.OptionException;
import dev.bf.testkit.Requirements;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The file, and the runtime under conditions that only a native program meets. */
class ExecutableTest {
  private Executables executables;

  @BeforeEach
  void open() throws Exception {
    executables = new Executables();
  }

  @AfterEach
  void close() throws Exception {
    if (executables != null) {
      executables.close();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", Executables.AARCH64})
  void readelfAcceptsItAndNothingIsBothWritableAndExecutable(String flavour) throws Exception {
    Requirements.tool("readelf");
    Run run =
        executables.run("readelf", "--all", "--wide", executables.compile(parse("+."), flavour));
    assertEquals("", run.errors());
    assertTrue(text(run).contains(" R E "), text(run));
    assertTrue(text(run).contains("GNU_STACK"), text(run));
    assertFalse(text(run).contains("WE "), text(run));
  }

  /** Rosetta for Linux refuses one that has none. */
  @Test
  void everyLoadedSegmentHasBytesInTheFile() throws Exception {
    Requirements.tool("readelf");
    Run run = executables.run("readelf", "--segments", "--wide", compile(""));
    List<String> loads = text(run).lines().filter(line -> line.startsWith("  LOAD")).toList();
    assertEquals(3, loads.size(), text(run));
    for (String load : loads) {
      assertTrue(Long.decode(load.strip().split(" +", -1)[4]) > 0, load);
    }
  }

  @Test
  void aTapeThatCannotBeReservedIsReported() throws Exception {
    Run run = shell("ulimit -v 20000; exec \"$0\"", compile("+."));
    assertEquals(3, run.status());
    assertTrue(run.errors().contains("lower --tape-size"), run.errors());
  }

  @Test
  void aClosedPipeIsQuietEvenIfItsSignalIsIgnored() throws Exception {
    Run run = shell("trap '' PIPE; { \"$0\"; echo $? >&2; } | head -c 1", compile("+[.]"), "head");
    assertEquals("141\n", run.errors());
  }

  @Test
  void aLimitOnFileSizeIsAFailedWrite() throws Exception {
    Run run = shell("ulimit -f 1; exec \"$0\" > full", compile("+[.]"));
    assertEquals(1, run.status());
    assertEquals("cannot write the output\n", run.errors());
  }

  @Test
  void aFailedReadIsAnError() throws Exception {
    Run run = shell("exec \"$0\" < .", compile("+.,"));
    assertEquals(1, run.status());
    assertEquals("\1", text(run));
    assertEquals("cannot read the input\n", run.errors());
  }

  /** The output is appended to the input, so a second read of the file would get it. */
  @Test
  void theEndOfTheInputIsFinal() throws Exception {
    Run run = shell(": > both; \"$0\" < both >> both; cat both", compile(",+.+,."), "cat");
    assertEquals("\1\2", text(run));
  }

  @Test
  void nonBlockingPipesLoseNothing() throws Exception {
    String nonBlocking =
        "perl -MFcntl -e 'fcntl($_, F_SETFL, O_NONBLOCK) for STDIN, STDOUT; exec @ARGV' \"$0\"";
    String script = "{ sleep 0.2; seq 99999; } | " + nonBlocking + " | { sleep 0.5; cksum; }";
    Run run =
        shell(script + "; seq 99999 | cksum", compile(",[.[-],]"), "perl", "sleep", "seq", "cksum");
    String[] sums = text(run).split("\n");
    assertEquals(sums[1], sums[0]);
  }

  @Test
  void theDeepestNestingRuns() throws Exception {
    String code = "+" + "[".repeat(Parser.MAX_NESTING) + ".-" + "]".repeat(Parser.MAX_NESTING);
    assertEquals("\1", text(executables.run(compile(code))));
  }

  @Test
  void movesThatTouchNothingCannotAddUpToAJumpOverTheGuard() throws Exception {
    String text =
        """
        machine 32 zero 10
        procedure 0 {
          write 65
          call 1
          call 1
          call 1
          [0] = 1
        }
        procedure 1 {
          move 134217728
          move 134217728
        }
        """;
    Run run = executables.run(executables.compile(IrText.parse(text), "auto"));
    assertEquals(3, run.status(), run.summary());
    assertEquals("A", text(run));
  }

  @Test
  void anUnknownInstructionSetIsRefused() {
    assertThrows(OptionException.class, () -> executables.compile(parse(""), "mmx"));
  }

  @Test
  void anUnknownProcessorIsRefusedAndSoIsSse2OnAarch64() {
    for (Map<String, String> options :
        List.of(Map.of("arch", "mips"), Map.of("arch", "aarch64", "simd", "sse2"))) {
      BackendContext context =
          new BackendContext("a.bf", "a", options, Map.of(), PassListener.NONE);
      assertThrows(
          OptionException.class,
          () -> new ElfBackend().emit(parse(""), context, OutputStream.nullOutputStream()));
    }
  }

  private static Program parse(String code) {
    return Parser.parse(new Source("a.bf", code), Machine.DEFAULT);
  }

  private String compile(String code) throws Exception {
    return executables.compile(parse(code), "auto");
  }

  private Run shell(String script, String executable, String... tools) throws Exception {
    Requirements.tool("sh");
    List.of(tools).forEach(Requirements::tool);
    return executables.run("sh", "-c", script, executable);
  }

  private static String text(Run run) {
    return new String(run.output(), StandardCharsets.ISO_8859_1);
  }
}
