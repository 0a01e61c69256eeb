package dev.bf.tests;

import dev.bf.chain.Case;
import dev.bf.testkit.Requirements;
import dev.bf.testkit.fuzz.RealLoops;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The project's example programs, as raw material for generated ones. */
final class Examples {
  static final Path FOLDER = Path.of("../examples");

  private Examples() {}

  /** The text of each Brainfuck example, in a fixed order. */
  static List<String> texts() throws IOException {
    List<String> texts = new ArrayList<>();
    try (Stream<Path> files = Files.list(FOLDER)) {
      for (Path file : files.filter(it -> it.toString().endsWith(".bf")).sorted().toList()) {
        texts.add(Files.readString(file));
      }
    }
    return texts;
  }

  /** The loops of these programs of the corpus and the frontier, or of all if none is named. */
  static RealLoops realLoops(String... names) throws IOException {
    RealLoops loops = new RealLoops();
    for (String folder : List.of("corpus", "frontier")) {
      for (Case program : Case.readAll(Requirements.shared(folder))) {
        if (names.length == 0 || List.of(names).contains(program.name())) {
          loops.watch(program.source(), program.machine(), program.input());
        }
      }
    }
    return loops;
  }
}
