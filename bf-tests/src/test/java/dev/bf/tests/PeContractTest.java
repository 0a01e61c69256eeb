package dev.bf.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.condition.OS.LINUX;

import dev.bf.chain.Executable;
import dev.bf.chain.Run;
import dev.bf.ir.Machine;
import dev.bf.ir.Source;
import dev.bf.opt.Level;
import dev.bf.spi.Backend;
import dev.bf.testkit.BackendContractTest;
import dev.bf.testkit.Requirements;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;

/** The rules that the runtime decides. With -Dpe=all, also those of the code that elf shares. */
class PeContractTest extends BackendContractTest {
  private static final Set<String> SHARED_WITH_ELF =
      Set.of(
          "passesARegressionAtEachLevel",
          "agreesWithTheReferenceOnGeneratedPrograms",
          "agreesWithTheReferenceOnUnusualMachines");

  /** Writes 102,000 bytes, which is more than a pipe holds, and then computes for ever. */
  private static final String FLOOD_THEN_SILENCE =
      "++++[>++++++++++[>++++++++++[>-[.-]<-]<-]<-]+[>+<]";

  @Override
  protected Backend backend() {
    return Chains.backend("pe");
  }

  @BeforeEach
  void choose(TestInfo test) {
    String name = test.getTestMethod().orElseThrow().getName();
    assumeTrue(!SHARED_WITH_ELF.contains(name) || "all".equals(System.getProperty("pe")));
    assumeFalse(
        name.equals("flushesEachLineToATerminal"),
        "Wine's console adds escape sequences: see aConsoleShowsAnUnfinishedLine");
    assumeFalse(name.equals("namesAndCommentsStayText"), "no file on Windows can have that name");
  }

  @Test
  @EnabledOnOs(LINUX)
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aConsoleShowsAnUnfinishedLine() throws Exception {
    Requirements.tool("script");
    try (Executable program = build("+".repeat('@') + "...[>+<]")) {
      String line = "'" + String.join("' '", program.command()) + "'";
      ProcessBuilder terminal = new ProcessBuilder("script", "-qfc", line, "/dev/null");
      InputStream screen = program.workspace().start(terminal).getInputStream();
      StringBuilder shown = new StringBuilder();
      while (shown.indexOf("@@@") < 0) {
        int next = screen.read();
        assertTrue(next >= 0, shown::toString);
        shown.append((char) next);
      }
    }
  }

  /** Wine turns SIGINT into Ctrl+C. */
  @Test
  @EnabledOnOs(LINUX)
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void ctrlCKeepsOutputThatIsNotYetTaken() throws Exception {
    try (Executable program = build(FLOOD_THEN_SILENCE)) {
      Process process = program.workspace().start(new ProcessBuilder(program.command()));
      assertEquals(255, process.getInputStream().read());
      Thread.sleep(500);
      new ProcessBuilder("/bin/sh", "-c", "kill -s INT " + process.pid()).start().waitFor();
      Thread.sleep(300);
      assertEquals(400 * 255 - 1, process.getInputStream().readAllBytes().length);
      assertEquals(0x3A, process.waitFor(), "the low byte of STATUS_CONTROL_C_EXIT");
    }
  }

  @Test
  @EnabledOnOs(LINUX)
  void objdumpFindsOneLibraryAndAddressRandomisation() throws Exception {
    Requirements.tool("x86_64-w64-mingw32-objdump");
    try (Executable program = build(",[.>,]")) {
      List<String> command = List.of("x86_64-w64-mingw32-objdump", "-xd", "test.exe");
      Run run = program.workspace().runTool(command, Duration.ofMinutes(1));
      String dump = new String(run.output(), UTF_8);
      assertEquals("", run.errors());
      assertEquals(
          List.of("\tDLL Name: KERNEL32.dll"),
          dump.lines()
              .filter(line -> line.matches(".*(DLL Name|\\(bad\\)|[Ww]arning).*"))
              .toList());
      assertTrue(dump.contains("DYNAMIC_BASE") && dump.contains("HIGH_ENTROPY_VA"), dump);
    }
  }

  /** Wine 8 moves no program by itself, so the file is made to ask for another address. */
  @Test
  void runsAtAnotherAddress() throws Exception {
    try (Executable program = build(",[.[-],]")) {
      Path exe = program.workspace().folder().resolve("test.exe");
      ByteBuffer file = ByteBuffer.wrap(Files.readAllBytes(exe)).order(ByteOrder.LITTLE_ENDIAN);
      int imageBase = file.getInt(0x3C) + 48;
      Files.write(exe, file.putLong(imageBase, 0x7FF6_1234_0000L).array());
      Run run = program.run("a\r\n\032b\n".getBytes(UTF_8), Duration.ofMinutes(1));
      assertEquals("a\r\n\032b\n", new String(run.output(), UTF_8), run::summary);
    }
  }

  private Executable build(String code) throws Exception {
    return executable(new Source("test.bf", code), Machine.DEFAULT, Level.O1);
  }
}
