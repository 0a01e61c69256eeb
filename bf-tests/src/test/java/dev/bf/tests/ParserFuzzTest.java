package dev.bf.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.api.Brainfuck;
import dev.bf.chain.Run;
import dev.bf.chain.Workspace;
import dev.bf.ir.Dialect;
import dev.bf.ir.IrText;
import dev.bf.ir.Machine;
import dev.bf.ir.Program;
import dev.bf.ir.Source;
import dev.bf.ir.SourceException;
import dev.bf.ir.Verifier;
import dev.bf.ir.parse.Parser;
import dev.bf.lab.text.SourceTools;
import dev.bf.testkit.fuzz.Generator;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs Jazzer on our parsers: whatever the text, the answer is a program or a diagnostic. It makes
 * a fixed number of tries, or goes on for as long as {@code -Dfuzz.seconds} says.
 */
class ParserFuzzTest {
  private static final int SECONDS = Integer.getInteger("fuzz.seconds", 0);

  @ParameterizedTest
  @ValueSource(classes = {Dialects.class, Ir.class, SavedFiles.class})
  void neverCrashes(Class<?> target) throws Exception {
    try (Workspace workspace = Workspace.create()) {
      Path seeds = Files.createDirectory(workspace.folder().resolve("seeds"));
      for (int seed = 0; seed < 50; seed++) {
        Machine machine = Generator.machine(seed);
        String code = new Generator().generate(seed, machine, 1).get(0).trial().code();
        Brainfuck bf = Brainfuck.builder().machine(machine).build();
        String text = target == Ir.class ? IrText.print(bf.optimize(bf.source(code))) : code;
        Files.writeString(seeds.resolve("seed" + seed), text);
      }
      List<String> jazzer =
          Chains.java(
              "com.code_intelligence.jazzer.Jazzer",
              "--target_class=" + target.getName(),
              "--instrumentation_includes=dev.bf.ir.**"
                  + File.pathSeparator
                  + "dev.bf.lab.**"
                  + File.pathSeparator
                  + "dev.bf.api.**",
              "-timeout=60",
              SECONDS > 0 ? "-max_total_time=" + SECONDS : "-runs=10000",
              SECONDS > 0 ? "-seed=0" : "-seed=1",
              "seeds");

      Run run = workspace.run(jazzer, new byte[0], Duration.ofSeconds(SECONDS + 180));

      assertTrue(run.succeeded(), run::errors);
      List<String> done = run.errors().lines().filter(line -> line.startsWith("Done ")).toList();
      assertEquals(1, done.size(), run::errors);
      System.out.println(target.getSimpleName() + ": " + done.get(0));
    }
  }

  /** Jazzer's entry to the dialects. */
  public static final class Dialects {
    public static void fuzzerTestOneInput(byte[] bytes) {
      for (Dialect dialect : Dialect.values()) {
        Source source = new Source("fuzz", new String(bytes, UTF_8), dialect);
        Parser.Options options = new Parser.Options(bytes.length % 2 == 0, bytes.length % 3 == 0);
        try {
          Verifier.verify(Parser.parse(source, Machine.DEFAULT, options));
        } catch (SourceException e) {
          assertTrue(e.getMessage().startsWith("fuzz:"), e::getMessage);
        }
      }
    }
  }

  /** Jazzer's entry to what reads a file as bytes, and to the tools that rewrite it. */
  public static final class SavedFiles {
    private static final Brainfuck BF = Brainfuck.create();

    public static void fuzzerTestOneInput(byte[] bytes) {
      try {
        BF.readWithInput("fuzz.bf", new ByteArrayInputStream(bytes));
        Source source = read(bytes);
        SourceTools.warnings(source, Machine.DEFAULT);
        byte[] formatted = BF.edit("fuzz.bf", bytes, SourceTools::format);
        assertEquals(SourceTools.minify(source), SourceTools.minify(read(formatted)));
        assertArrayEquals(formatted, BF.edit("fuzz.bf", formatted, SourceTools::format));
      } catch (SourceException e) {
        assertTrue(e.getMessage().startsWith("fuzz.bf:"), e::getMessage);
      } catch (IOException e) {
        assertTrue(e.getMessage().matches(".* not valid UTF-(16|32).E"), e::getMessage);
      }
    }

    private static Source read(byte[] bytes) throws IOException {
      return BF.read("fuzz.bf", new ByteArrayInputStream(bytes));
    }
  }

  /** Jazzer's entry to the IR's text form. What parses must also print and parse back. */
  public static final class Ir {
    public static void fuzzerTestOneInput(byte[] bytes) {
      Program program;
      try {
        program = IrText.parse(new String(bytes, UTF_8));
      } catch (SourceException e) {
        return;
      }
      String text = IrText.print(program);
      assertEquals(text, IrText.print(IrText.parse(text)));
    }
  }
}
