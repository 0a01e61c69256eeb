package dev.bf.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import dev.bf.api.Brainfuck;
import dev.bf.api.Engine;
import dev.bf.api.LoadedProgram;
import dev.bf.chain.Case;
import dev.bf.chain.Chain;
import dev.bf.chain.ChainException;
import dev.bf.chain.ChainException.Reason;
import dev.bf.chain.Executable;
import dev.bf.chain.Run;
import dev.bf.chain.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The costs apart from running a program: starting, and compiling a large source. */
record Overheads(Path launcher, Path examples, int runs) {
  static final List<String> HEADER = List.of("What", "Seconds", "Against", "Seconds", "Cost");

  /** Runs this short are noisy, and cheap to repeat. */
  private static final int START_UP_REPEATS = 5;

  private static final int COPIES = 10;

  /** Hello world against a JVM that runs an empty {@code main}. */
  List<String> startUp() throws ChainException, IOException, InterruptedException {
    Path hello = examples.resolve("hello.bf");
    Brainfuck bf = Brainfuck.create();
    byte[] greeting =
        LoadedProgram.of(bf.optimize(bf.read(hello)), Engine.INTERPRETER).run("").output();
    try (Workspace workspace = Workspace.create()) {
      Files.writeString(
          workspace.folder().resolve("Empty.java"),
          "class Empty { public static void main(String[] args) {} }",
          UTF_8);
      workspace.runTool(List.of("javac", "Empty.java"), Contender.BUILD_LIMIT);
      List<String> ours = List.of(launcher.toString(), hello.toString());
      check(workspace.runTool(ours, Contender.BUILD_LIMIT), greeting);
      List<String> empty = List.of("java", "-cp", ".", "Empty");
      double[] best = bestOf(workspace, START_UP_REPEATS * runs, ours, empty);
      return line("`bf` on hello world", "a JVM with an empty `main`", best);
    }
  }

  /** An empty program as wasm under Node, against the same as an executable. */
  List<String> nodeStartUp() throws ChainException, IOException, InterruptedException {
    try (Executable wasm = emptyProgram("wasm");
        Executable elf = emptyProgram("elf")) {
      double[] best =
          bestOf(wasm.workspace(), START_UP_REPEATS * runs, wasm.command(), elf.command());
      return line("an empty program as `wasm` under Node", "the same as `elf`", best);
    }
  }

  private static Executable emptyProgram(String target)
      throws ChainException, IOException, InterruptedException {
    Brainfuck bf = Brainfuck.create();
    return Chain.ofTarget(bf.targets().get(target).backend())
        .build(bf, bf.source(""), Contender.BUILD_LIMIT);
  }

  /** Ten copies of a program against one, compiled to ELF by a JVM with 1 GB of heap. */
  List<String> scaling(Case program) throws ChainException, IOException, InterruptedException {
    String small = program.source().text();
    // The input skips all copies but the last, so the output can be checked.
    String large = (",[" + small + "]").repeat(COPIES - 1) + small;
    try (Workspace workspace = Workspace.create()) {
      double[] best =
          bestOf(
              workspace,
              runs,
              compile(workspace, "large", large, program),
              compile(workspace, "small", small, program));
      byte[] input = Bytes.concat(new byte[COPIES - 1], program.input());
      check(workspace.run(List.of("./large"), input, Contender.BUILD_LIMIT), program.output());
      check(
          workspace.run(List.of("./small"), program.input(), Contender.BUILD_LIMIT),
          program.output());
      return line(
          "compiling " + megabytes(large) + " to ELF in 1 GB of heap",
          "compiling " + megabytes(small),
          best);
    }
  }

  private List<String> compile(Workspace workspace, String name, String code, Case program)
      throws IOException {
    Files.writeString(workspace.folder().resolve(name + ".b"), code);
    return List.of(
        "env",
        "BF_START=jvm",
        "BF_JAVA_OPTS=-Xmx1g",
        launcher.toString(),
        "--target=elf",
        "--cell-size=" + program.machine().cellSize().bits(),
        "--eof=" + program.machine().eof().label(),
        name + ".b");
  }

  private static double[] bestOf(
      Workspace workspace, int rounds, List<String> first, List<String> second)
      throws ChainException, IOException, InterruptedException {
    double[] best = {Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY};
    for (int turn = 0; turn < 2 * rounds; turn++) {
      Run run = workspace.runTool(turn % 2 == 0 ? first : second, Contender.BUILD_LIMIT);
      best[turn % 2] = Math.min(best[turn % 2], Timing.seconds(run.time()));
    }
    return best;
  }

  private static void check(Run run, byte[] expected) throws ChainException {
    if (!run.succeeded() || !Arrays.equals(run.output(), expected)) {
      throw new ChainException(Reason.FAILED, "wrong output, with " + run.summary());
    }
  }

  private static List<String> line(String what, String against, double[] best) {
    return List.of(
        what,
        Report.seconds(best[0]),
        against,
        Report.seconds(best[1]),
        Report.times(best[0] / best[1]));
  }

  private static String megabytes(String code) {
    return String.format(Locale.ROOT, "%.1f MB", code.length() / 1e6);
  }
}
