package dev.bf.backend.elf;

import static dev.bf.backend.elf.Executables.INPUT;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.api.Brainfuck;
import dev.bf.ir.BufferIo;
import dev.bf.ir.CellSize;
import dev.bf.ir.Execution;
import dev.bf.ir.Interpreter;
import dev.bf.ir.Machine;
import dev.bf.ir.Program;
import dev.bf.spi.HostedBackend.Ending;
import dev.bf.spi.HostedBackend.Finding;
import dev.bf.testkit.Requirements;
import dev.bf.testkit.fuzz.Trial;
import dev.bf.testkit.fuzz.WalkTrials;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Hosted executables for both processors, with a file of messages in place of the host. */
@Timeout(120)
class HostedTest {
  private static final long STEPS = 1L << 40;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void countsTheInterpretersSteps(boolean aarch64) throws Exception {
    assertSameSteps(ScanTest.allShapes(CellSize.BITS_8, 1), INPUT, STEPS, aarch64);
    assertSameSteps(ScanTest.allShapes(CellSize.BITS_32, -1), INPUT, STEPS, aarch64);
    Brainfuck bf = Brainfuck.create();
    Trial walks = WalkTrials.of(1, Machine.DEFAULT, 40).trial();
    assertSameSteps(
        bf.optimize(bf.source(walks.code())), walks.input().getBytes(ISO_8859_1), STEPS, aarch64);
    for (int seed = 0; seed < 40; seed++) {
      Program program = CodeGenerationTest.randomProgram(new Random(seed * 0x9E3779B97F4A7C15L));
      assertSameSteps(program, INPUT, 3000, aarch64);
    }
  }

  private void assertSameSteps(Program program, byte[] input, long limit, boolean aarch64)
      throws Exception {
    Execution reference = Interpreter.of(program).start(new BufferIo(input));
    Execution.Stop stop = reference.resume(limit);
    if (stop == Execution.Stop.FINISHED || stop == Execution.Stop.OUT_OF_STEPS) {
      ByteBuffer findings = run(program, input, limit, STEPS, 0, aarch64);
      long stride = findings.getLong(Finding.SCAN_STRIDE.position());
      long cutShort = stride == 0 ? 0 : findings.getLong(Finding.SCAN_DISTANCE.position()) / stride;
      long left = findings.getLong(Finding.STEPS_LEFT.position()) - Math.abs(cutShort);
      assertEquals(
          stop == Execution.Stop.FINISHED ? limit - reference.steps() : -1, Math.max(-1, left));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void saysWhyAndWhereItStopped(boolean aarch64) throws Exception {
    assertStops(Ending.OUT_OF_STEPS, ",[>+[.]]", 5, 0, aarch64);
    assertStops(Ending.OUT_OF_OUTPUT, ",[>+[.]]", STEPS, 0, aarch64);
    assertStops(Ending.HANG, ",[.+[]]", STEPS, 0, aarch64);
    assertStops(Ending.OUT_OF_CPU, ",>,+[[>]+[<]>[>]<-<[<]>]", STEPS, 200_000, aarch64);
    assertStops(Ending.OUT_OF_TAPE, ",[.+[>+]]", STEPS, 0, aarch64);
    ByteBuffer scan = assertStops(Ending.OUT_OF_TAPE, ",[.+[-<+]]", STEPS, 0, aarch64);
    assertEquals(1, scan.getLong(Finding.SCAN_STRIDE.position()));
    assertTrue(scan.getLong(Finding.SCAN_DISTANCE.position()) < -1000);
    assertTrue(scan.getLong(Finding.LOWEST_BYTE.position()) < -1000);
  }

  /** Each program stops within its loop at index 4. */
  private ByteBuffer assertStops(
      Ending ending, String code, long steps, long micros, boolean aarch64) throws Exception {
    Brainfuck bf = Brainfuck.builder().machine(Machine.DEFAULT.withTapeSize(1000)).build();
    ByteBuffer findings = run(bf.optimize(bf.source(code)), INPUT, steps, 100, micros, aarch64);
    assertEquals(ending.ordinal(), findings.getLong(Finding.ENDING.position()), code);
    long loop = findings.getLong(Finding.LOOP_START.position());
    assertTrue(loop == 4 || (ending == Ending.OUT_OF_CPU && loop > 4), code + " at " + loop);
    return findings;
  }

  private ByteBuffer run(
      Program program, byte[] input, long steps, long output, long micros, boolean aarch64)
      throws Exception {
    Executables.requireHost();
    if (aarch64) {
      Requirements.tool("qemu-aarch64");
    }
    ByteBuffer messages = ByteBuffer.allocate(128 + 2 * input.length).order(LITTLE_ENDIAN);
    messages.putLong(40).putLong(steps).putLong(output).putLong(-1).putLong(0).putLong(micros);
    for (int at = 0; at < input.length; at += 4096) {
      int length = Math.min(4096, input.length - at);
      messages.putLong(length).put(input, at, length);
    }
    Path script = Files.write(folder.resolve("messages"), messages.array());
    Path file = Files.createTempFile(folder, "program", "");
    try (OutputStream out = Files.newOutputStream(file)) {
      ElfBackend.emitHosted(program, aarch64, out);
    }
    assertTrue(file.toFile().setExecutable(true));
    Process process =
        new ProcessBuilder(aarch64 ? List.of("qemu-aarch64", "" + file) : List.of("" + file))
            .redirectInput(script.toFile())
            .redirectOutput(Redirect.DISCARD)
            .start();
    try {
      assertEquals(0, process.waitFor());
      return ByteBuffer.wrap(process.getErrorStream().readAllBytes()).order(LITTLE_ENDIAN);
    } finally {
      process.destroyForcibly();
    }
  }
}
