package dev.bf.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.ir.CellSize;
import dev.bf.ir.Encoding;
import dev.bf.ir.Machine;
import dev.bf.ir.Program;
import dev.bf.ir.TapeKind;
import dev.bf.opt.Level;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BrainfuckTest {
  private final Brainfuck bf = Brainfuck.builder().backend(new EchoBackend()).build();

  @TempDir Path folder;

  @Test
  void runsInOneLine() {
    assertEquals("ih", bf.run(",>,.<.", "hi").text());
  }

  @Test
  void laterChangesToTheBuilderDoNotReachTheCompiler() {
    Brainfuck.Builder builder = Brainfuck.builder();
    Brainfuck built = builder.build();
    builder.machine(Machine.DEFAULT.withCellSize(CellSize.BITS_16));
    built.toBuilder().machine(Machine.DEFAULT.withCellSize(CellSize.BITS_32));
    assertEquals(Machine.DEFAULT, built.machine());
  }

  @Test
  void aBackendOfTheCoreWritesUtf8AndIsRefusedTheRest() {
    Brainfuck text = bf.toBuilder().machine(Machine.DEFAULT.withIo(Encoding.UTF_8)).build();
    Brainfuck ring = bf.toBuilder().machine(Machine.DEFAULT.withTape(TapeKind.RING, 9)).build();
    assertDoesNotThrow(() -> text.compile(bf.source("-[.-]"), "echo"));
    assertEquals(
        "the echo target cannot read UTF-8",
        assertThrows(ConfigurationException.class, () -> text.compile(bf.source(",."), "echo"))
            .getMessage());
    assertEquals(
        "the echo target has no ring tape",
        assertThrows(ConfigurationException.class, () -> ring.compile(bf.source("+"), "echo"))
            .getMessage());
  }

  @Test
  void repeatsStayApartWithoutCompaction() {
    assertEquals(3, statements(bf.parse(bf.source("+++"))));
    assertEquals(3, statements(bf.toBuilder().level(Level.O0).build().optimize(bf.source("+++"))));
    assertEquals(1, statements(bf.toBuilder().level(Level.O1).build().optimize(bf.source("+++"))));
  }

  @Test
  void theListenerSeesEachNamedPass() {
    List<String> passes = List.of("compaction", "compaction");
    List<String> seen = new ArrayList<>();
    bf.toBuilder()
        .passes(passes)
        .listener((pass, result, nanos) -> seen.add(pass))
        .build()
        .load("");
    assertEquals(passes, seen);
  }

  @Test
  void theBackendGetsNamesOptionsAndTemplates() throws IOException {
    Files.writeString(folder.resolve("prologue.mustache"), "\uFEFFhé");
    Brainfuck custom = bf.toBuilder().backendOption("colour", "red").templates(folder).build();
    Path output = folder.resolve("My.Out.txt");
    custom.compile(custom.source("src/a.bf", "+"), "echo", output);
    assertEquals("a.bf My.Out {colour=red} {prologue=hé}", Files.readString(output, UTF_8));
  }

  @Test
  void anOutputIsNamedAfterItsSource() {
    assertEquals("a.b.txt", bf.outputName(bf.source("x.y/a.b.bf", ""), "echo"));
    assertEquals(".hidden.txt", bf.outputName(bf.source(".hidden", ""), "echo"));
    assertEquals("out.txt", bf.outputName(bf.source(""), "echo"));
  }

  @Test
  void theSourceIsNeverOverwritten() throws IOException {
    Path file = Files.writeString(folder.resolve("a.bf"), "+");
    assertThrows(IOException.class, () -> bf.compile(bf.read(file), "echo", file));
    assertEquals("+", Files.readString(file));
  }

  @Test
  void refusalsListWhatThereIs() {
    assertRefused("echo", () -> bf.compile(bf.source(""), "ecco"));
    assertRefused("compaction", () -> bf.toBuilder().passes(List.of("compression")));
    Brainfuck misspelt = bf.toBuilder().backendOption("color", "red").build();
    assertRefused("colour", () -> misspelt.compile(bf.source(""), "echo"));
  }

  @Test
  void straightCodeIsInterpretedAndProbesRuleOutNativeCode() {
    Program loop = bf.optimize(bf.source(",[.,]"));
    assertEquals(Engine.INTERPRETER, EngineChoice.fastest(bf.optimize(bf.source(",+.")), false));
    assertEquals(Engine.JVM, EngineChoice.fastest(loop, true));
    assertEquals(
        NativeProgram.isSupported() ? Engine.NATIVE : Engine.JVM,
        EngineChoice.fastest(loop, false));
    assertRefused("jvm", () -> EngineChoice.check(Engine.NATIVE, true));
  }

  private static void assertRefused(String suggestion, Runnable action) {
    String message = assertThrows(ConfigurationException.class, action::run).getMessage();
    assertTrue(message.contains(suggestion), message);
  }

  private static int statements(Program program) {
    return program.procedures().get(0).size();
  }
}
