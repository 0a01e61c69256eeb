package dev.bf.tests.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bf.ir.Failure;
import dev.bf.ir.Machine;
import dev.bf.ir.Source;
import dev.bf.ir.parse.Parser;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsSourceTest {
  private static final String SHIFT = ",[+.[-],]";

  @Test
  void offersRunWhereNodeIsAbsent() throws Exception {
    assertEquals(
        "98,99|2\n",
        evaluate(
            SHIFT,
            """
            const page = vm.createContext({});
            vm.runInContext(fs.readFileSync("out.js", "utf8"), page);
            console.log(vm.runInContext(`
              const written = [];
              const write = (bytes) => written.push(bytes.join());
              const chunks = [Uint8Array.of(97, 98), null];
              run({ read: () => chunks.shift(), write });
              const bytes = [1, -1];
              run({ read: () => bytes.shift(), write });
              written.join("|")`, page));
            """));
  }

  @Test
  void exportsRunAndThrowsOnceTheOutputIsWritten() throws Exception {
    assertEquals(
        "1\nRangeError: tape exhausted: the program went more than 1000 cells from its start;"
            + " raise --tape-size\n",
        evaluate(
            "+.[>+]",
            """
            try {
              require("./out.js").run({ write: (bytes) => console.log(bytes.join()) });
            } catch (error) {
              console.log(String(error));
            }
            """));
  }

  @Test
  void saysWhatHelpsIfThereIsNoRoomForTheTape() throws Exception {
    assertEquals(
        Failure.NO_MEMORY.message() + "\n",
        evaluate(
            SHIFT,
            """
            const { run } = require("./out.js");
            globalThis.Uint8Array = new Proxy(Uint8Array, {
              construct: (real, [length]) => new real(length === 1 << 16 || !length ? length : -1),
            });
            try {
              run();
            } catch (error) {
              console.log(error.message);
            }
            """));
  }

  @Test
  void runsInAFolderOfEsModules() throws Exception {
    try (Emitted emitted = emit(SHIFT)) {
      Files.writeString(emitted.file().resolveSibling("package.json"), "{\"type\": \"module\"}");
      assertEquals("IBM", new String(emitted.output("HAL".getBytes(UTF_8)), UTF_8));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"commonjs", "module"})
  void runsFromStandardInput(String type) throws Exception {
    try (Emitted emitted = emit("+++.,.")) {
      List<String> node = List.of("node", "--input-type=" + type);
      assertArrayEquals(
          new byte[] {3, 3}, emitted.succeed(node, Files.readAllBytes(emitted.file())));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      main.cjs | require("./out.js").run
      main.js  | (await import("./out.js"), globalThis.run)
      """)
  void onlyDefinesRunWhenLoadedInAFolderOfEsModules(String main, String run) throws Exception {
    try (Emitted emitted = emit("+++.")) {
      String canRequire = evaluate("", "console.log(process.features.require_module)");
      assumeTrue(
          main.endsWith(".js") || canRequire.equals("true\n"), "this Node cannot require it");
      Files.writeString(emitted.file().resolveSibling("package.json"), "{\"type\": \"module\"}");
      Files.writeString(
          emitted.file().resolveSibling(main),
          run + "({ write: (bytes) => console.log(bytes.join()) });");
      for (String start : List.of(main, "--eval=import('./" + main + "')")) {
        byte[] output = emitted.succeed(List.of("node", "--no-warnings", start), new byte[0]);
        assertEquals("3\n", new String(output, UTF_8), start);
      }
    }
  }

  private static String evaluate(String code, String script) throws Exception {
    try (Emitted emitted = emit(code)) {
      return new String(emitted.succeed(List.of("node", "-e", script), new byte[0]), UTF_8);
    }
  }

  private static Emitted emit(String code) throws IOException {
    Machine machine = Machine.DEFAULT.withTapeSize(1000);
    return new Emitted("js", "out", Parser.parse(new Source("test.bf", code), machine));
  }
}
