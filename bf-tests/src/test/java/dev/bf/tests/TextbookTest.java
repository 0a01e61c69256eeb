package dev.bf.tests;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bf.api.Brainfuck;
import dev.bf.chain.Build;
import dev.bf.chain.Chain;
import dev.bf.chain.ChainException;
import dev.bf.ir.Source;
import dev.bf.opt.Level;
import dev.bf.spi.BackendException;
import dev.bf.testkit.Requirements;
import dev.bf.testkit.fuzz.ChainCheck;
import dev.bf.testkit.fuzz.Generator;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The plain translations of {@code -X style=textbook}. */
class TextbookTest {
  private static final Duration LIMIT = Duration.ofMinutes(2);

  @Test
  void writesALineForEachCommandOrEachRun() {
    assertEquals("  ptr++;\n  ptr++;\n  (*ptr)--;\n", body("c", Level.O0, ">>-"));
    assertEquals(
        "  while (*ptr) {\n    ptr += 3;\n    *ptr -= 2;\n  }\n", body("c", Level.O1, "[>>>--]"));
    assertEquals("    ptr--;\n    tape[ptr] += 2;\n", body("java", Level.O1, "<++"));
  }

  @Test
  void refusesWhatCannotBeOneFunction() {
    String deep = "[".repeat(1000) + "]".repeat(1000);
    assertThrows(BackendException.class, () -> body("c", Level.O0, deep));
  }

  @ParameterizedTest
  @ValueSource(strings = {"c", "java"})
  void agreesWithTheReferenceAtEveryLevel(String target) {
    Chain chain = new InTextbookStyle(target.equals("c") ? c() : new WarmJavac());
    for (int round = 0; round < 6; round++) {
      ChainCheck check = new ChainCheck(new Generator(), chain, Level.values()[2 - round % 4 % 3]);
      // These seeds pick every size of cell and every end of input.
      assertEquals(Optional.empty(), check.check(7L * round, 3));
    }
  }

  @Test
  void aUsersOwnPrologueAndEpilogueServeMandelbrot() throws Exception {
    Brainfuck bf =
        textbook(Brainfuck.builder())
            .template("prologue", "#include <stdio.h>\nchar m[30000], *ptr = m;\nint main() {\n")
            .template("epilogue", "}\n")
            .level(Level.O1)
            .build();
    Requirements.tool("cc");
    Chain chain = Chain.ofTarget(Chains.backend("c"), List.of("-O1"));
    try (Build build = chain.build(bf, bf.read(Examples.FOLDER.resolve("mandelbrot.bf")), LIMIT)) {
      assertArrayEquals(
          Files.readAllBytes(Examples.FOLDER.resolve("mandelbrot.out")),
          build.run(new byte[0], LIMIT).output());
    }
  }

  private static Chain c() {
    Requirements.tool("cc");
    return Chain.ofTarget(Chains.backend("c"), List.of());
  }

  private static String body(String target, Level level, String code) {
    Brainfuck bf =
        textbook(Brainfuck.builder())
            .template("prologue", "")
            .template("epilogue", "")
            .level(level)
            .build();
    return new String(bf.compile(bf.source(code), target), StandardCharsets.UTF_8);
  }

  private static Brainfuck.Builder textbook(Brainfuck.Builder builder) {
    return builder.backendOption("style", "textbook");
  }

  private record InTextbookStyle(Chain chain) implements Chain {
    @Override
    public String name() {
      return chain.name();
    }

    @Override
    public Build build(Brainfuck settings, Source source, Duration limit)
        throws ChainException, IOException, InterruptedException {
      return chain.build(textbook(settings.toBuilder()).build(), source, limit);
    }
  }
}
