package dev.bf.tests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.api.Brainfuck;
import dev.bf.api.Engine;
import dev.bf.api.Limits;
import dev.bf.api.LoadedProgram;
import dev.bf.api.OutputFile;
import dev.bf.api.RunResult;
import dev.bf.chain.Workspace;
import dev.bf.ir.Machine;
import dev.bf.ir.Source;
import dev.bf.lab.experiment.Bootstrap;
import dev.bf.lab.experiment.Chains;
import dev.bf.lab.experiment.Experiment;
import dev.bf.lab.text.SourceTools;
import dev.bf.opt.Level;
import dev.bf.testkit.Requirements;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExamplesTest {
  private static final Path EXAMPLES = Path.of("..", "examples").toAbsolutePath();
  private static final Brainfuck BF = Brainfuck.create();
  private static final Duration LIMIT = Duration.ofMinutes(2);
  private static final String ALL_BYTES_BUT_ZERO =
      IntStream.range(1, 256).mapToObj(Character::toString).collect(joining());

  static List<Path> programs() throws IOException {
    try (Stream<Path> files = Files.list(EXAMPLES)) {
      return files.filter(file -> file.toString().matches(".*\\.(bf|wf)")).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("programs")
  void earnsNoWarning(Path file) throws IOException {
    assertEquals(List.of(), SourceTools.warnings(BF.read(file), Machine.DEFAULT));
  }

  @Test
  void hello() throws IOException {
    assertEquals("Hello, World!\n", run("hello.bf", ""));
  }

  @Test
  void mouton() throws IOException {
    assertEquals("ceci n'est pas un mouton!\n", run("mouton.wf", ""));
  }

  @Test
  void cat() throws IOException {
    assertEquals(ALL_BYTES_BUT_ZERO, run("cat.bf", ALL_BYTES_BUT_ZERO));
  }

  @Test
  void rot13() throws IOException {
    String expected =
        ALL_BYTES_BUT_ZERO
            .replace("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "NOPQRSTUVWXYZABCDEFGHIJKLM")
            .replace("abcdefghijklmnopqrstuvwxyz", "nopqrstuvwxyzabcdefghijklm");
    assertEquals(expected, run("rot13.bf", ALL_BYTES_BUT_ZERO));
  }

  @Test
  void primes() throws IOException {
    String expected =
        IntStream.range(2, 100)
            .filter(number -> BigInteger.valueOf(number).isProbablePrime(64))
            .mapToObj(prime -> prime + "\n")
            .collect(joining());
    assertEquals(expected, run("primes.bf", ""));
  }

  @Test
  void sierpinski() throws IOException {
    StringBuilder expected = new StringBuilder();
    for (int row = 0; row < 32; row++) {
      expected.append(" ".repeat(31 - row));
      for (int column = 0; column <= row; column++) {
        expected.append((column & row) == column ? " *" : "  ");
      }
      expected.append('\n');
    }
    assertEquals(expected.toString(), run("sierpinski.bf", ""));
  }

  @Test
  void mandelbrot() throws IOException {
    String shades = "   ..,,::;;--==++**ooxx%%%%&&&&#";
    StringBuilder expected = new StringBuilder();
    for (int row = -16; row <= 16; row++) {
      for (int column = -59; column < 20; column++) {
        expected.append(shades.charAt(rounds(column * 146, row * 292, shades.length() - 1)));
      }
      expected.append('\n');
    }
    assertEquals(expected.toString(), run("mandelbrot.bf", ""));
  }

  /** The same sums in Java, with twelve bits after the point. */
  private static int rounds(int a, int b, int most) {
    int x = a;
    int y = b;
    int rounds = 0;
    for (; rounds < most && square(x) + square(y) < 4 << 12; rounds++) {
      int nextX = square(x) - square(y) + a;
      y = square(x + y) - square(x) - square(y) + b;
      x = nextX;
    }
    return rounds;
  }

  private static int square(int number) {
    return (number * number) >> 12;
  }

  @Test
  void mandelbrotIsWhatItsGeneratorWrites() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command = List.of(java, EXAMPLES.resolve("MandelbrotGenerator.java").toString());
    try (Workspace workspace = Workspace.create()) {
      String written = new String(workspace.runTool(command, LIMIT).output(), ISO_8859_1);
      assertEquals(
          SourceTools.format(BF.source(written)),
          Files.readString(EXAMPLES.resolve("mandelbrot.bf")));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"[", "]", "][", "[[]", "[]]]+[", "+[>+[<"})
  void bf2elfRefusesUnmatchedBrackets(String code) throws IOException {
    assertEquals("unmatched bracket\n", run("bf2elf.bf", code));
  }

  @Test
  void bf2cReachesItsFixedPointThroughCc() throws Exception {
    Requirements.tool("cc");
    Experiment experiment =
        new Experiment(
            BF,
            Chains.named(Chains.all(BF), List.of("interpreter")),
            List.of(Level.O2),
            LIMIT,
            step -> {});
    Bootstrap.Options options =
        new Bootstrap.Options(null, example("rot13.bf"), ALL_BYTES_BUT_ZERO.getBytes(ISO_8859_1));
    Bootstrap result = experiment.bootstrap(example("bf2c.bf"), options);
    assertEquals(List.of(), result.problems());
    assertTrue(result.isFixedPoint());
    assertEquals(3, result.samples().size());
  }

  @Nested
  @EnabledOnOs(value = OS.LINUX, architectures = "amd64")
  class WhatBf2elfWrites {
    @Test
    void isAFixedPoint() throws Exception {
      Experiment experiment =
          new Experiment(
              BF,
              Chains.named(Chains.all(BF), List.of("interpreter", "elf")),
              List.of(Level.O2),
              LIMIT,
              step -> {});
      Bootstrap.Options options =
          new Bootstrap.Options(null, example("rot13.bf"), ALL_BYTES_BUT_ZERO.getBytes(ISO_8859_1));
      Bootstrap result = experiment.bootstrap(example("bf2elf.bf"), options);
      assertEquals(List.of(), result.problems());
      assertTrue(result.isFixedPoint());
      assertEquals(
          Arrays.asList("interpreter -O2", "elf -O2", null, null),
          result.samples().stream().map(Bootstrap.Sample::chain).toList());
    }

    @Test
    void splitsLongRuns() throws Exception {
      String code = "+".repeat(321) + ">".repeat(512) + "." + "<".repeat(256) + ".";
      assertEquals("\0\0A", compileAndRun(code + "<".repeat(256) + "."));
    }

    @Test
    void jumpsFurtherThanTwoBytesReach() throws Exception {
      String loop = "[>" + "+-".repeat(4100) + "+.<-]";
      assertEquals("\1\2", compileAndRun(loop + "++" + loop));
    }

    @Test
    void drawsTheCorpusMandelbrot() throws Exception {
      Path corpus = Requirements.shared("corpus");
      assertEquals(
          Files.readString(corpus.resolve("Mandelbrot.out"), ISO_8859_1),
          compileAndRun(Files.readString(corpus.resolve("Mandelbrot.b"), ISO_8859_1)));
    }

    private String compileAndRun(String code) throws Exception {
      byte[] executable = run("bf2elf.bf", code).getBytes(ISO_8859_1);
      try (Workspace workspace = Workspace.create()) {
        Path file = workspace.folder().resolve("program");
        OutputFile.write(file, true, out -> out.write(executable));
        return new String(workspace.runTool(List.of(file.toString()), LIMIT).output(), ISO_8859_1);
      }
    }
  }

  private static Source example(String name) throws IOException {
    return BF.read(EXAMPLES.resolve(name));
  }

  private static String run(String name, String input) throws IOException {
    RunResult result =
        LoadedProgram.of(BF.optimize(example(name)), Engine.JVM)
            .run(input.getBytes(ISO_8859_1), Limits.NONE.withTime(LIMIT));
    assertTrue(result.finished(), result.toString());
    return new String(result.output(), ISO_8859_1);
  }
}
