package dev.bf.lower;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bf.ir.IrText;
import dev.bf.ir.Program;
import dev.bf.ir.Verifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the files in {@code passes/}. Each describes a target in a comment, as calls on {@link
 * Lowering}, and holds the IR before and, below {@code ; becomes}, the IR after.
 */
class PassFilesTest {
  private static final String TARGET = "; target: ";
  private static final String BECOMES = "; becomes\n";

  static List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/passes"))) {
      return files.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("files")
  void rewrites(Path file) throws Exception {
    String text = Files.readString(file);
    String before = text.substring(0, text.indexOf(BECOMES));
    Program after =
        target(text).apply(IrText.parse(before), (pass, result, nanos) -> Verifier.verify(result));
    String printed = IrText.print(after);
    assertEquals(after, IrText.parse(printed));
    String actual = before + BECOMES + printed.substring(printed.indexOf("procedure 0"));
    if (Boolean.getBoolean("golden.update")) {
      Files.writeString(file, actual);
    } else {
      assertEquals(text, actual, "if the new IR is right, run with -Dgolden.update=true");
    }
  }

  @Test
  void everyPassHasAFile() throws Exception {
    Set<String> tested = new TreeSet<>();
    for (Path file : files()) {
      target(Files.readString(file))
          .apply(IrText.parse("procedure 0 {}"), (pass, result, nanos) -> tested.add(pass));
    }
    assertEquals(new TreeSet<>(Lowering.passNames()), tested);
  }

  private static Lowering target(String text) throws ReflectiveOperationException {
    String line = text.lines().filter(each -> each.startsWith(TARGET)).findFirst().orElseThrow();
    Lowering lowering = new Lowering();
    for (String call : line.substring(TARGET.length()).split(", ")) {
      String[] words = call.split(" ");
      Object[] numbers = Stream.of(words).skip(1).map(Integer::valueOf).toArray();
      Class<?>[] types = Stream.of(numbers).map(number -> int.class).toArray(Class[]::new);
      Lowering.class.getMethod(words[0], types).invoke(lowering, numbers);
    }
    return lowering;
  }
}
