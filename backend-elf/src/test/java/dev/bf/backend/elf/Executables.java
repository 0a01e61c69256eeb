package dev.bf.backend.elf;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.chain.Run;
import dev.bf.chain.Workspace;
import dev.bf.ir.BufferIo;
import dev.bf.ir.Execution;
import dev.bf.ir.Interpreter;
import dev.bf.ir.PassListener;
import dev.bf.ir.Program;
import dev.bf.ir.Verifier;
import dev.bf.spi.BackendContext;
import dev.bf.testkit.Requirements;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Compiles IR into a scratch folder, and runs it there. */
final class Executables implements AutoCloseable {
  static final String AARCH64 = "aarch64";
  static final byte[] INPUT = {7, 0, -1, 100, 1, -128};

  private final Workspace workspace;
  private int count;

  Executables() throws IOException {
    requireHost();
    workspace = Workspace.create();
  }

  static void requireHost() {
    Requirements.check(
        System.getProperty("os.name").equals("Linux")
            && System.getProperty("os.arch").equals("amd64"),
        "x86-64 Linux");
  }

  /** The flavour is a value of {@code simd}, or {@link #AARCH64}. */
  String compile(Program program, String flavour) throws IOException {
    Verifier.verify(program);
    Path file = workspace.folder().resolve("program" + count++);
    try (OutputStream out = Files.newOutputStream(file)) {
      BackendContext context =
          new BackendContext(
              "a.bf",
              "a",
              Map.of(flavour.equals(AARCH64) ? "arch" : "simd", flavour),
              Map.of(),
              PassListener.NONE);
      new ElfBackend().emit(program, context, out);
    }
    assertTrue(file.toFile().setExecutable(true));
    return file.toString();
  }

  Run run(String... command) throws Exception {
    return workspace.run(List.of(command), INPUT, Duration.ofMinutes(1));
  }

  /** Checks a program's output, when started through some command, against the interpreter's. */
  void assertAgrees(Program program, String flavour, String what, String... launcher)
      throws Exception {
    BufferIo expected = new BufferIo(INPUT);
    Execution reference = Interpreter.of(program).start(expected);
    assertEquals(Execution.Stop.FINISHED, reference.resume(Long.MAX_VALUE), what);
    List<String> command = new ArrayList<>(List.of(launcher));
    command.add(compile(program, flavour));
    Run run = run(command.toArray(String[]::new));
    assertTrue(run.succeeded(), () -> what + ": " + run.summary());
    assertArrayEquals(expected.output(), run.output(), what);
  }

  void assertAgreesOnAarch64(Program program, String what) throws Exception {
    Requirements.tool("qemu-aarch64");
    assertAgrees(program, AARCH64, what + " on AArch64", "qemu-aarch64");
  }

  /** The second is skipped without qemu, so this comes last in a test. */
  void assertAgreesOnBoth(Program program, String what) throws Exception {
    assertAgrees(program, "auto", what);
    assertAgreesOnAarch64(program, what);
  }

  @Override
  public void close() throws IOException {
    workspace.close();
  }
}
