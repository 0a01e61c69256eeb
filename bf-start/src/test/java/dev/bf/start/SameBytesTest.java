package dev.bf.start;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bf.api.Brainfuck;
import dev.bf.chain.Case;
import dev.bf.ir.Encoding;
import dev.bf.ir.Machine;
import dev.bf.ir.TapeKind;
import dev.bf.opt.Level;
import dev.bf.testkit.Requirements;
import dev.bf.testkit.fuzz.Generator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The native start must compile each program itself, to the bytes that the JVM gives. */
class SameBytesTest {
  private static final Brainfuck BF = Brainfuck.create();

  private static Path executable;

  @TempDir Path folder;

  @BeforeAll
  static void findExecutable() throws IOException {
    Path libexec = Files.createDirectories(Path.of("target", "libexec"));
    try (Stream<Path> files = Files.list(libexec)) {
      executable = files.findAny().orElse(null);
    }
    Requirements.check(executable != null, "a build with cc on Linux");
    BF.targets();
  }

  @ParameterizedTest
  @ValueSource(strings = {"corpus", "frontier"})
  void realPrograms(String name) throws Exception {
    Path programs = Requirements.shared(name);
    for (Case program : Case.readAll(programs)) {
      assertSameBytes(
          programs.resolve(program.name() + ".b"), program.machine(), Level.O2, program);
    }
  }

  @Test
  void generatedPrograms() throws Exception {
    Generator generator = new Generator();
    for (int seed = 0; seed < Integer.getInteger("bf.start.programs", 500); seed++) {
      Machine plain = Generator.machine(seed);
      String code = generator.generate(seed, plain, 1).get(0).trial().code();
      Machine machine =
          new Machine(
              plain.cellSize(),
              plain.eof(),
              seed % 7 == 0 ? TapeKind.values()[seed / 7 % 3] : plain.tape(),
              plain.tapeSize(),
              seed % 11 == 0 ? Encoding.UTF_8 : plain.io());
      Level level = seed % 13 == 0 ? Level.values()[seed / 13 % 2] : Level.O2;
      Path file = Files.writeString(folder.resolve(seed + ".b"), code);
      assertSameBytes(file, machine, level, machine + " at " + level + ": " + code);
      Files.delete(file);
    }
  }

  private void assertSameBytes(Path file, Machine machine, Level level, Object description)
      throws IOException, InterruptedException {
    Path output = folder.resolve("out");
    List<String> command =
        List.of(
            executable.toString(),
            "no-launcher",
            "--target=elf",
            "--cell-size=" + machine.cellSize().bits(),
            "--eof=" + machine.eof().label(),
            "--tape=" + machine.tape().label(),
            "--tape-size=" + machine.tapeSize(),
            "--io=" + machine.io().label(),
            "-" + level,
            file.toString(),
            "-o",
            output.toString());
    Process process = new ProcessBuilder(command).start();
    Brainfuck bf = BF.toBuilder().machine(machine).level(level).build();
    byte[] expected = bf.compile(bf.read(file), "elf");
    assertEquals(0, process.waitFor(), () -> "left to the JVM: " + description);
    assertArrayEquals(expected, Files.readAllBytes(output), description::toString);
    Files.delete(output);
  }
}
