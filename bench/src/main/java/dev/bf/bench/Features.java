package dev.bf.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bf.api.Brainfuck;
import dev.bf.api.Engine;
import dev.bf.api.LoadedProgram;
import dev.bf.api.RunResult;
import dev.bf.chain.Case;
import dev.bf.chain.ChainException;
import dev.bf.chain.ChainException.Reason;
import dev.bf.chain.Run;
import dev.bf.chain.Workspace;
import dev.bf.ir.Source;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.script.ScriptEngine;
import javax.script.ScriptEngineManager;
import javax.script.ScriptException;

/** The seconds that each feature takes on a few programs, by command and through the library. */
record Features(Path launcher, Path examples, List<Case> programs, int runs) {
  private static final Brainfuck BF = Brainfuck.create();
  private static final String FILE = "program.b";
  private static final List<String> TARGETS = List.of("elf", "c", "java", "js", "wasm");
  private static final List<String> RUNNERS = List.of("", "--engine=jvm", "--engine=interpreter");
  private static final List<String> TOOLS =
      List.of(
          "--dump-ir",
          "convert --to=whitefuck",
          "convert --to=ook",
          "fmt",
          "fmt --minify",
          "test --timeout=600",
          "check",
          "check --run",
          "profile",
          "profile -O1",
          "compare --chains=elf,jvm -O2 --input=-",
          "compare --chains=elf -O2 --input=- --expect=program.out --chain=OWN",
          "bootstrap bf2elf.bf --chains=elf --input=- --sample",
          "--target=pe",
          "--target=elf -g",
          "--target=c -g",
          "--target=c -O1 -Xstyle=textbook");

  /** One use of a feature, which is timed. */
  private interface Use {
    Duration time(Case program) throws ChainException, IOException, InterruptedException;
  }

  /** One call of the library, which returns whether its result is right. */
  private interface Call {
    boolean isRight(Source source, Case program) throws IOException, ScriptException;
  }

  String markdown() throws ChainException, IOException, InterruptedException {
    List<List<String>> lines = new ArrayList<>();
    for (String options : RUNNERS) {
      lines.add(command(options, true));
    }
    for (String target : TARGETS) {
      lines.add(command("--target=" + target, false));
    }
    for (String options : TOOLS) {
      lines.add(command(options, false));
    }
    for (Engine engine : List.of(Engine.JVM, Engine.INTERPRETER)) {
      lines.add(
          call(
              "LoadedProgram.of(optimize(source), " + engine + ").run(input)",
              (source, program) -> {
                RunResult result =
                    LoadedProgram.of(BF.optimize(source), engine).run(program.input());
                return result.finished() && Arrays.equals(result.output(), program.output());
              }));
    }
    lines.add(call("ScriptEngine.eval(code)", Features::evaluates));
    for (String target : TARGETS) {
      lines.add(
          call(
              "compile(source, \"" + target + "\")",
              (source, program) -> BF.compile(source, target).length > 0));
    }
    List<String> header = new ArrayList<>(List.of("Seconds"));
    programs.forEach(program -> header.add(program.name()));
    return Report.table(header, lines);
  }

  private List<String> command(String options, boolean writesOutput)
      throws ChainException, IOException, InterruptedException {
    List<String> words = new ArrayList<>(List.of(launcher.toString()));
    words.addAll(options.isEmpty() ? List.of() : List.of(options.split(" ")));
    words.replaceAll(word -> word.replace("=OWN", "=own='" + launcher + "' {source}"));
    words.add(FILE);
    return line(
        ("bf " + options).strip() + " FILE",
        program -> {
          try (Workspace workspace = Workspace.create()) {
            Files.writeString(workspace.folder().resolve(FILE), program.source().text());
            Files.write(workspace.folder().resolve("program.in"), program.input());
            Files.write(workspace.folder().resolve("program.out"), program.output());
            Files.copy(examples.resolve("bf2elf.bf"), workspace.folder().resolve("bf2elf.bf"));
            Run run = workspace.run(words, program.input(), Contender.BUILD_LIMIT);
            check(
                run.succeeded() && (!writesOutput || Arrays.equals(run.output(), program.output())),
                "bf " + options + " on " + program + ": " + run.summary());
            return run.time();
          }
        });
  }

  private List<String> call(String what, Call call)
      throws ChainException, IOException, InterruptedException {
    return line(
        what,
        program -> {
          Source source = program.source();
          long start = System.nanoTime();
          try {
            check(call.isRight(source, program), what + " is wrong on " + program);
          } catch (ScriptException e) {
            throw new ChainException(Reason.FAILED, what + " on " + program + ": " + e);
          }
          return Duration.ofNanos(System.nanoTime() - start);
        });
  }

  private static boolean evaluates(Source source, Case program)
      throws IOException, ScriptException {
    ScriptEngine engine = new ScriptEngineManager().getEngineByName("brainfuck");
    StringWriter output = new StringWriter();
    engine.getContext().setReader(new StringReader(new String(program.input(), UTF_8)));
    engine.getContext().setWriter(output);
    engine.eval(source.text());
    return output.toString().equals(new String(program.output(), UTF_8));
  }

  private List<String> line(String what, Use use)
      throws ChainException, IOException, InterruptedException {
    List<String> line = new ArrayList<>(List.of("`" + what + "`"));
    for (Case program : programs) {
      double best = Double.POSITIVE_INFINITY;
      for (int round = 0; round < runs; round++) {
        best = Math.min(best, Timing.seconds(use.time(program)));
      }
      line.add(Report.seconds(best));
    }
    System.err.println(String.join(" ", line));
    return line;
  }

  private static void check(boolean right, String failure) throws ChainException {
    if (!right) {
      throw new ChainException(Reason.FAILED, failure);
    }
  }
}
