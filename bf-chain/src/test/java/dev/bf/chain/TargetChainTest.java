package dev.bf.chain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.condition.OS.WINDOWS;

import dev.bf.api.Brainfuck;
import dev.bf.ir.CellSize;
import dev.bf.ir.Machine;
import dev.bf.ir.Program;
import dev.bf.ir.Source;
import dev.bf.spi.Backend;
import dev.bf.spi.BackendContext;
import dev.bf.spi.Target;
import dev.bf.spi.Toolchain;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;

class TargetChainTest {
  private static final Duration LIMIT = Duration.ofMinutes(1);
  private static final String SCRIPT = "#!/bin/sh\necho hi\n";

  @Test
  void aTargetWithoutTheCellsIsOnlyMissing() {
    Machine widest = Machine.DEFAULT.withCellSize(CellSize.BITS_64);
    Brainfuck bf = Brainfuck.builder().machine(widest).build();
    Chain chain = Chain.ofTarget(new ScriptBackend(output -> List.of(), SCRIPT));
    ChainException failure =
        assertThrows(ChainException.class, () -> chain.build(bf, bf.source(""), LIMIT));
    assertEquals(ChainException.Reason.MISSING_TOOL, failure.reason());
    assertEquals("script has no 64-bit cells", failure.getMessage());
  }

  @Test
  @DisabledOnOs(WINDOWS)
  void anExecutableForAnotherMachineIsNotRun() {
    String forVax = "\177ELF" + "\0".repeat(14) + "\113\0";
    for (String header : List.of(forVax, "MZ")) {
      Chain chain = Chain.ofTarget(new ScriptBackend(output -> List.of(output.toString()), header));
      ChainException failure =
          assertThrows(
              ChainException.class,
              () -> chain.build(Brainfuck.create(), new Source("a.bf", ""), LIMIT));
      assertEquals(ChainException.Reason.MISSING_TOOL, failure.reason());
    }
  }

  @Test
  @DisabledOnOs(WINDOWS)
  void aScriptRunsByARelativePathAndNothingIsBuilt() throws Exception {
    try (Build build = build(output -> List.of("./" + output.getFileName()))) {
      assertEquals("hi\n", new String(build.run(new byte[0], LIMIT).output(), UTF_8));
      assertEquals(SCRIPT.length(), build.costs().emittedBytes());
      assertEquals(0, build.costs().builtBytes());
    }
  }

  @Test
  void aBrokenToolchainFailsInOneLine() {
    assertFails(
        "the script toolchain failed: java.lang.IllegalStateException: oops",
        output -> {
          throw new IllegalStateException("oops");
        });
    assertFails("the script toolchain names no command", output -> List.of());
  }

  @Test
  void aBackendThatCannotNameItsFlagsIsLeftOut() {
    Toolchain broken =
        new Toolchain() {
          @Override
          public List<String> defaultFlags() {
            throw new IllegalStateException("oops");
          }

          @Override
          public List<String> run(Path output) {
            return List.of(output.toString());
          }
        };

    Brainfuck bf = Brainfuck.builder().backend(new ScriptBackend(broken, SCRIPT)).build();

    assertEquals(1, bf.targets().problems().size());
  }

  private static void assertFails(String message, Toolchain toolchain) {
    ChainException failure = assertThrows(ChainException.class, () -> build(toolchain));
    assertEquals(ChainException.Reason.FAILED, failure.reason());
    assertEquals(message, failure.getMessage());
  }

  private static Build build(Toolchain toolchain) throws Exception {
    return Chain.ofTarget(new ScriptBackend(toolchain, SCRIPT))
        .build(Brainfuck.create(), new Source("a.bf", ""), LIMIT);
  }

  private record ScriptBackend(Toolchain tools, String text) implements Backend {
    @Override
    public int spiVersion() {
      return SPI_VERSION;
    }

    @Override
    public Target target() {
      return new Target("script", "a greeting", ".sh", true);
    }

    @Override
    public void emit(Program program, BackendContext context, OutputStream out) throws IOException {
      out.write(text.getBytes(UTF_8));
    }

    @Override
    public Optional<Toolchain> toolchain() {
      return Optional.of(tools);
    }
  }
}
