package dev.bf.tests.source;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bf.api.Engine;
import dev.bf.api.Limits;
import dev.bf.api.LoadedProgram;
import dev.bf.api.NativeProgram;
import dev.bf.api.RunResult;
import dev.bf.ir.CellSize;
import dev.bf.testkit.Requirements;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The source targets, wasm and the engines agree with the interpreter on every kind of node. */
class RandomIrTest {
  private static final long SEED = Long.getLong("bf.seed", 1);

  @ParameterizedTest
  @CsvSource({
    "java, 8",
    "java, 16",
    "java, 32",
    "java, 64",
    "js, 8",
    "js, 16",
    "js, 32",
    "js, 64",
    "wasm, 8",
    "wasm, 16",
    "wasm, 32",
    "wasm, 64"
  })
  void agreesWithTheInterpreter(String target, int bits) throws Exception {
    Workout sample = Workout.of(SEED, CellSize.ofBits(bits), 150);
    try (Emitted emitted = new Emitted(target, "Sample", sample.program())) {
      assertArrayEquals(sample.output().orElseThrow(), emitted.output(sample.input()));
    }
  }

  @ParameterizedTest
  @EnumSource
  void theJvmEngineTakesTheSameStepsToTheSameOutput(CellSize size) {
    takesTheSameStepsToTheSameOutput(Engine.JVM, size);
  }

  @ParameterizedTest
  @EnumSource
  void theNativeEngineTakesTheSameStepsToTheSameOutput(CellSize size) {
    assumeTrue(NativeProgram.isSupported());
    takesTheSameStepsToTheSameOutput(Engine.NATIVE, size);
  }

  private static void takesTheSameStepsToTheSameOutput(Engine engine, CellSize size) {
    Workout sample = Workout.of(SEED + 2, size, 150);
    LoadedProgram expected = LoadedProgram.of(sample.program(), Engine.INTERPRETER);
    LoadedProgram actual = LoadedProgram.of(sample.program(), engine);
    RunResult whole = expected.run(sample.input());
    for (int part = 0; part <= 100; part++) {
      for (Limits limits :
          List.of(
              Limits.NONE.withSteps(whole.steps() * part / 100),
              Limits.NONE.withOutput(whole.outputBytes() * part / 100))) {
        RunResult right = expected.run(sample.input(), limits);
        RunResult result = actual.run(sample.input(), limits);
        assertEquals(right.toString(), result.toString());
        assertArrayEquals(right.output(), result.output());
      }
    }
  }

  /** Emulated processors take the paths that this machine's own does not. */
  @ParameterizedTest
  @CsvSource({
    "aarch64-linux-gnu-gcc, 8, qemu-aarch64",
    "aarch64-linux-gnu-gcc, 16, qemu-aarch64",
    "aarch64-linux-gnu-gcc, 64, qemu-aarch64",
    "x86_64-linux-gnu-gcc, 8, qemu-x86_64 -cpu Nehalem",
    "x86_64-linux-gnu-gcc, 32, qemu-x86_64 -cpu Nehalem"
  })
  void scansInCUseNeonAndSse2(String compiler, int bits, String emulator) throws Exception {
    List<String> run = new ArrayList<>(List.of(emulator.split(" ")));
    Requirements.tool(compiler);
    Requirements.tool(run.get(0));
    Workout sample = Workout.of(SEED + 3, CellSize.ofBits(bits), 60);
    try (Emitted emitted = new Emitted("c", "sample", sample.program())) {
      emitted.succeed(
          List.of(compiler, "-O1", "-Wall", "-Wextra", "-static", "sample.c", "-o", "sample"),
          new byte[0]);
      run.add("./sample");
      assertArrayEquals(sample.output().orElseThrow(), emitted.succeed(run, sample.input()));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "gcc, 8, -O2",
    "gcc, 16, -fsanitize=address -fsanitize=undefined",
    "gcc, 32, -O1 -DBF_PORTABLE",
    "clang, 8, -fsanitize=address -fsanitize=undefined",
    "clang, 16, -O1",
    "clang, 32, -O2",
    "gcc, 64, -O2",
    "clang, 64, -O1"
  })
  void buildsAsCleanC99(String compiler, int bits, String flags) throws Exception {
    Requirements.compiler(compiler, List.of(flags.split(" ")));
    Workout sample = Workout.of(SEED + 1, CellSize.ofBits(bits), 90);
    try (Emitted emitted = new Emitted("c", "sample", sample.program())) {
      List<String> command = new ArrayList<>(List.of(compiler, "sample.c", "-o", "sample"));
      command.addAll(List.of("-std=c99", "-pedantic", "-Wall", "-Wextra"));
      command.addAll(List.of(flags.split(" ")));
      emitted.succeed(command, new byte[0]);
      String executable = emitted.file().resolveSibling("sample").toString();
      assertArrayEquals(
          sample.output().orElseThrow(), emitted.succeed(List.of(executable), sample.input()));
    }
  }
}
