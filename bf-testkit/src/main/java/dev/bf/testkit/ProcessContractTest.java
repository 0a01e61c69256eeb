package dev.bf.testkit;

import static dev.bf.testkit.Watched.errors;
import static dev.bf.testkit.Watched.send;
import static dev.bf.testkit.Watched.signal;
import static dev.bf.testkit.Watched.start;
import static dev.bf.testkit.Watched.startOnTerminal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.condition.OS.LINUX;

import dev.bf.chain.Executable;
import dev.bf.chain.Run;
import dev.bf.ir.CellSize;
import dev.bf.ir.Machine;
import dev.bf.ir.Source;
import dev.bf.opt.Level;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Adds what a program owes to the world around it: flushing, pipes, exit statuses and names. */
public abstract class ProcessContractTest extends ChainContractTest {
  /** How long a program is watched to see that it does not end. */
  private static final long WATCH_MILLIS = 300;

  /** Writes A before a read and B after it, and then computes for ever. */
  private static final String SILENT = "+".repeat('A') + ".>,<+.[>+<]";

  /** Writes the bytes from 1 to 255, again and again. */
  private static final String FLOOD = "+[>+[.+]<]";

  /**
   * Runs a command with no signal ignored, as some are in a build in the background. It then tells
   * a death by a signal from an exit with 128 more, which Java cannot.
   */
  private static final String[] PARENT = {
    "perl",
    "-e",
    "$SIG{$_} = 'DEFAULT' for qw(HUP INT TERM); exec @ARGV unless fork; wait; print STDERR $?",
    "--"
  };

  /** For subclasses. */
  protected ProcessContractTest() {}

  /** Makes a source ready to run as a process of its own. */
  protected abstract Executable executable(Source source, Machine machine, Level level)
      throws Exception;

  /** What the programs promise beyond the common rules. The tests of the others are skipped. */
  protected Set<Promise> promises() {
    return Set.of();
  }

  @Test
  void flushesBeforeEachReadThatMayBlock() throws Exception {
    watch(
        "output is flushed before each read that may block",
        "+++.,.,.",
        Level.O2,
        executable -> {
          Process process = start(executable);
          assertEquals(3, process.getInputStream().read());
          for (byte value : new byte[] {'a', 'b'}) {
            send(process, value);
            assertEquals(value, process.getInputStream().read());
          }
          assertEquals(0, process.waitFor());
        });
  }

  @Test
  void flushesBeforeALoopThatIsKnownToBeEndless() throws Exception {
    watch(
        "output is flushed before a loop that is known to be endless, which then never ends",
        "+++.[]",
        Level.O2,
        executable -> {
          Process process = start(executable);
          assertEquals(3, process.getInputStream().read());
          assertFalse(process.waitFor(WATCH_MILLIS, MILLISECONDS));
        });
  }

  @Test
  @EnabledOnOs(LINUX)
  void flushesEachLineToATerminal() throws Exception {
    Requirements.tool("script");
    watch(
        "a terminal gets each line as it ends",
        "+".repeat('A') + ".>++++++++++.[>+<]",
        Level.O1,
        executable -> assertEquals('A', startOnTerminal(executable).getInputStream().read()));
  }

  @Test
  @EnabledOnOs(LINUX)
  void showsAnUnfinishedLineOnATerminal() throws Exception {
    require(Promise.PROMPT_TERMINAL, "script");
    watch(
        "a terminal shows all output, even if a flood of it is followed by silence",
        "+".repeat('A') + ">++++[>-[<<.>>-]<-]<+.[>+<]",
        Level.O1,
        executable -> {
          String expected = "A".repeat(4 * 255) + "B";
          byte[] shown = startOnTerminal(executable).getInputStream().readNBytes(expected.length());
          assertEquals(expected, new String(shown, UTF_8));
        });
  }

  @Test
  @EnabledOnOs(LINUX)
  void aSlowTerminalGetsEachByteOnce() throws Exception {
    require(Promise.PROMPT_TERMINAL, "script");
    watch(
        "a terminal gets each byte once, however long it keeps the program waiting",
        "+[>" + "+".repeat(' ') + ">" + "+".repeat(95) + "[<.+>-]<[-]<]",
        Level.O1,
        executable -> {
          InputStream shown = startOnTerminal(executable).getInputStream();
          for (int index = 0; index < 200_000; index++) {
            assertEquals(' ' + index % 95, shown.read(), "byte " + index);
            if (index % 100_000 == 0) {
              Thread.sleep(WATCH_MILLIS);
            }
          }
        });
  }

  @ParameterizedTest
  @CsvSource({"HUP, 1", "INT, 2", "TERM, 15"})
  @EnabledOnOs(LINUX)
  void aSignalEndsTheProgramAfterItsOutput(String name, String number) throws Exception {
    require(Promise.OUTPUT_SURVIVES_SIGNALS, "perl");
    watch(
        "on SIG" + name + " the output so far is written, and the program dies by that signal",
        SILENT,
        Level.O1,
        executable -> {
          Process parent = start(executable, PARENT);
          awaitSilence(parent);
          signal(parent.children().findAny().orElseThrow(), name);
          assertEquals("B", new String(parent.getInputStream().readAllBytes(), UTF_8));
          assertEquals(number, errors(parent), "standard error, then the wait status");
        });
  }

  @Test
  @EnabledOnOs(LINUX)
  void aSignalInTheMiddleOfAWriteRepeatsNothing() throws Exception {
    require(Promise.OUTPUT_SURVIVES_SIGNALS, "perl");
    watch(
        "on a signal, each byte of the output so far is written once",
        FLOOD,
        Level.O1,
        executable -> {
          Process parent = start(executable, PARENT);
          // Taking a part of the pipe's contents leaves a write half done.
          int taken = parent.getInputStream().readNBytes(255 * 100).length;
          Thread.sleep(WATCH_MILLIS);
          signal(parent.children().findAny().orElseThrow(), "TERM");
          byte[] rest = parent.getInputStream().readAllBytes();
          assertTrue(rest.length > 0, "the output ended early");
          for (int index = 0; index < rest.length; index++) {
            assertEquals((byte) (index % 255 + 1), rest[index], "byte " + (taken + index));
          }
          assertEquals("15", errors(parent), "standard error, then the wait status");
        });
  }

  @Test
  @EnabledOnOs(LINUX)
  void aSignalEndsAProgramThatNobodyReads() throws Exception {
    require(Promise.OUTPUT_SURVIVES_SIGNALS, "perl");
    watch(
        "a signal ends the program even if nobody takes its output",
        FLOOD,
        Level.O1,
        executable -> {
          Process parent = start(executable, PARENT);
          assertEquals(1, parent.getInputStream().read());
          Thread.sleep(WATCH_MILLIS);
          signal(parent.children().findAny().orElseThrow(), "TERM");
          assertEquals("15", errors(parent), "standard error, then the wait status");
        });
  }

  @Test
  @EnabledOnOs(LINUX)
  void anIgnoredSignalStaysIgnored() throws Exception {
    require(Promise.OUTPUT_SURVIVES_SIGNALS, "nohup");
    watch(
        "a signal that the program inherits as ignored stays ignored",
        SILENT,
        Level.O1,
        executable -> {
          Process process = start(executable, "nohup");
          awaitSilence(process);
          signal(process.toHandle(), "HUP");
          assertFalse(process.waitFor(WATCH_MILLIS, MILLISECONDS), "SIGHUP ended it under nohup");
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"O1", "O2"})
  void endlessLoopsStayEndless(Level level) throws Exception {
    List<String> loops = List.of("[]", "[--]", "[>+<]", "[[-]+]");
    // The byte that is written before the second read shows that the program has started.
    watch(
        "an endless loop stays endless",
        choice(loops, ".,") + ".",
        level,
        executable -> {
          for (int index = 0; index < loops.size(); index++) {
            Process process = start(executable);
            send(process, choose(index));
            assertEquals(1, process.getInputStream().read());
            process.getOutputStream().close();
            assertFalse(process.waitFor(WATCH_MILLIS, MILLISECONDS), loops.get(index));
            executable.workspace().killAll();
          }
        });
  }

  @Test
  void aClosedPipeEndsTheProgramQuietly() throws Exception {
    watch(
        "a closed pipe ends the program quietly, with status 141 or SIGPIPE",
        "+[.]",
        Level.O2,
        executable -> {
          Process process = start(executable);
          assertEquals(1, process.getInputStream().read());
          process.getInputStream().close();
          assertEquals("", errors(process));
          assertEquals(141, process.waitFor());
        });
  }

  @Test
  @EnabledOnOs(LINUX)
  void aFullDiskIsAnError() throws Exception {
    List<String> writers = List.of(".[-]", "[.]");
    watch(
        "a failed write ends the program with status 1 and one line on standard error",
        choice(writers, ""),
        Level.O2,
        executable -> {
          for (int index = 0; index < writers.size(); index++) {
            ProcessBuilder builder = new ProcessBuilder(executable.command());
            Process process =
                executable.workspace().start(builder.redirectOutput(new File("/dev/full")));
            send(process, choose(index));
            process.getOutputStream().close();
            String errors = errors(process);
            assertEquals(1, errors.lines().count(), errors);
            assertEquals(1, process.waitFor(), errors);
          }
        });
  }

  @Test
  void aSlowReaderLosesNothing() throws Exception {
    byte[] bytes = new byte[500_000];
    Random random = new Random(1);
    for (int index = 0; index < bytes.length; index++) {
      bytes[index] = (byte) random.nextInt(1, 256);
    }
    watch(
        "a slow reader loses nothing",
        ",[.[-],]",
        Level.O2,
        executable -> {
          Path input = Files.write(executable.workspace().folder().resolve("bytes"), bytes);
          ProcessBuilder builder = new ProcessBuilder(executable.command());
          Process process = executable.workspace().start(builder.redirectInput(input.toFile()));
          assertFalse(process.waitFor(WATCH_MILLIS, MILLISECONDS), "the pipe should be full");
          assertArrayEquals(bytes, process.getInputStream().readAllBytes());
          assertEquals(0, process.waitFor());
        });
  }

  @Test
  void anExhaustedTapeNamesTheOptionThatHelps() throws Exception {
    Source source = new Source("walk.bf", "+.[>+]");
    try (Executable executable = executable(source, smallTape(CellSize.BITS_8), Level.O2)) {
      Run run = executable.run(new byte[0], LIMIT);

      assertExhausted(run, "a walk");
      assertTrue(run.errors().contains("--tape-size"), run.errors());
      assertArrayEquals(new byte[] {1}, run.output());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"99 bottles", "class", "System", "-it's $HOME `x` %s {{x}} ${y}", "привет 世界"})
  void anyFileNameWorks(String stem) throws Exception {
    Requirements.check(
        Charset.forName(System.getProperty("sun.jnu.encoding")).newEncoder().canEncode(stem),
        "a UTF-8 locale");
    assertNameWorks(stem + ".bf");
  }

  @Test
  @EnabledOnOs(LINUX)
  void namesAndCommentsStayText() throws Exception {
    assertNameWorks("\"quoted\" \\u000a \\ \n#error x ??\\.bf");
  }

  private void assertNameWorks(String name) throws Exception {
    Source source = new Source(name, "*/ \"\"\" ''' \\u000a {{x}} ,+. \\");
    try (Executable executable = executable(source, Machine.DEFAULT, Level.O2)) {
      Run run = executable.run(new byte[] {'a'}, LIMIT);

      assertTrue(run.succeeded(), run::summary);
      assertEquals("b", new String(run.output(), UTF_8));
    }
  }

  private void watch(String rule, String code, Level level, ThrowingConsumer<Executable> test)
      throws Exception {
    Watched.check(rule, executable(new Source("test.bf", code), Machine.DEFAULT, level), test);
  }

  private void require(Promise promise, String tool) {
    assumeTrue(promises().contains(promise), promise + " is not among the promises()");
    Requirements.tool(tool);
  }

  /** Lets {@link #SILENT} get past its last write, of which nothing outside it can learn. */
  private static void awaitSilence(Process process) throws IOException, InterruptedException {
    assertEquals('A', process.getInputStream().read());
    send(process, (byte) 1);
    Thread.sleep(2 * WATCH_MILLIS);
  }
}
