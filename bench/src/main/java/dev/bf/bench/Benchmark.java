package dev.bf.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bf.chain.Case;
import dev.bf.chain.ChainException;
import dev.bf.ir.TapeKind;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The benchmark's command. Progress goes to standard error, and Markdown to standard output. */
@Command(
    name = "bench/run",
    sortOptions = false,
    showDefaultValues = true,
    description = "Times bf beside the peers that are on the PATH, and checks every output.")
public final class Benchmark implements Callable<Integer> {
  private final Path checkout = Path.of(System.getProperty("bf.checkout", "")).toAbsolutePath();
  private final Path launcher = checkout.resolve("bench/target/installed/bin/bf");
  private final Path examples = checkout.resolve("examples");
  private final PrintWriter out = new PrintWriter(System.out, true, UTF_8);
  private boolean failed;

  @Option(
      names = "--corpus",
      split = ",",
      paramLabel = "DIR",
      description = "Folders of programs, each with its cases.tsv. Each gets a mean of its own.")
  private List<Path> folders =
      Stream.of("corpus", "frontier").map(checkout.resolveSibling("shared")::resolve).toList();

  @Option(
      names = "--baseline",
      paramLabel = "LAUNCHER",
      description = "Another bf, such as a release. Each row of ours gets a second against it.")
  private @Nullable Path baseline;

  @Option(names = "--rows", split = ",", paramLabel = "ROW", description = "What to measure.")
  private List<String> rowIds =
      List.of(
          "elf",
          "c",
          "java",
          "js",
          "wasm",
          "wasm-elf",
          "bounded",
          "ring",
          "bf",
          "jvm",
          "limits",
          "native-limits",
          "light",
          "start-up",
          "scaling",
          "library",
          "features");

  @Option(
      names = "--programs",
      split = ",",
      paramLabel = "NAME",
      description = "These in place of the heavy programs.")
  private Set<String> programNames = Set.of();

  @Option(names = "--large", paramLabel = "NAME", description = "The program of the scaling row.")
  private String large = "LostKng";

  @Option(
      names = "--samples",
      split = ",",
      paramLabel = "NAME",
      description = "The programs of the features row, which must suit the default machine.")
  private List<String> samples = List.of("Hello", "LostKng", "Mandelbrot");

  @Option(names = "--runs", paramLabel = "N", description = "Take the best of so many runs.")
  private int runs = 3;

  @Option(names = "--time-limit", paramLabel = "SECONDS", description = "The limit on each run.")
  private int timeLimit = 20;

  @Option(
      names = "--cache",
      paramLabel = "DIR",
      description = "Where the peers' builds and failures are kept. Delete it to try them again.")
  private Path cache = checkout.resolve("bench/target/peers");

  @Option(
      names = "--chart",
      paramLabel = "FILE",
      description = "Draw the first rows' ratios as SVG.")
  private @Nullable Path chart;

  @Option(names = "--build-peers", description = "Only fill the cache with the peers' builds.")
  private boolean buildPeers;

  @SuppressWarnings("UnusedVariable") // picocli reads it.
  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  private boolean help;

  private Benchmark() {}

  /** Exits with 1 if anything of ours fails, and with 2 on wrong usage. */
  public static void main(String[] args) {
    System.exit(new CommandLine(new Benchmark()).execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    checkUsage(runs > 0 && timeLimit > 0, "--runs and --time-limit must be positive");
    List<Case> cases = new ArrayList<>();
    for (Path folder : folders) {
      checkUsage(Files.exists(folder.resolve("cases.tsv")), folder + " has no cases.tsv");
      cases.addAll(Case.readAll(folder));
    }
    programNames.forEach(name -> find(cases, name));
    List<Row> rows = new ArrayList<>(rows());
    Set<String> unknown = new HashSet<>(rowIds);
    rows.forEach(row -> unknown.remove(row.id()));
    unknown.removeAll(Set.of("light", "start-up", "scaling", "library", "features"));
    checkUsage(unknown.isEmpty(), "unknown rows: " + unknown);
    rows.removeIf(row -> !rowIds.contains(row.id()));
    if (baseline != null) {
      rows.addAll(against(baseline.toAbsolutePath(), rows));
    }
    if (!rows.isEmpty()) {
      List<Race> races = race(cases.stream().filter(this::isChosen).toList(), rows);
      if (chart != null) {
        Files.writeString(chart, Chart.svg(races, rows));
      }
    }
    if (rowIds.contains("light")) {
      Contender ours = new OurCommand("bf FILE", launcher, List.of());
      race(
          cases.stream().filter(program -> program.column("weight").equals("light")).toList(),
          List.of(new Row("light", ours, "tritium's JIT, on light programs", peers(Peer.TRITIUM))));
    }
    if (!buildPeers) {
      try {
        measureTheRest(cases);
      } catch (ChainException e) {
        failed = true;
        System.err.println(e.getMessage());
      }
    }
    return failed ? 1 : 0;
  }

  private List<Row> rows() {
    Contender elf = new OurTarget("elf");
    Contender wasm = new OurTarget("wasm");
    Contender jvm = new OurCommand("bf --engine=jvm", launcher, List.of("--engine=jvm"));
    List<String> limits =
        List.of("--engine=jvm", "--timeout=3600", "--max-steps=" + Long.MAX_VALUE / 2);
    List<Contender> jits = peers(Peer.TRITIUM, Peer.HPBF, Peer.HPBF_STATIC);
    List<Contender> c = peers(Peer.TRITIUM_GCC, Peer.TRITIUM_CLANG);
    List<Contender> java = peers(Peer.BF2JAVA);
    return List.of(
        new Row(
            "elf",
            elf,
            "tritium's JIT, hpbf's JIT, tritium's C",
            Stream.concat(jits.stream(), c.stream()).toList()),
        new Row("c", new OurTarget("c"), "tritium's C under gcc or clang `-O3`", c),
        new Row("java", new OurTarget("java"), "bf2java", java),
        new Row("js", new OurTarget("js"), "bf2asmjs", peers(Peer.BF2ASMJS)),
        new Row("wasm", wasm, "`brainf__k`", peers(Peer.BRAINF_K)),
        new Row("wasm-elf", wasm, "our `elf`", List.of(elf)),
        new Row("bounded", new OnFiniteTape(TapeKind.BOUNDED), "the two JITs", jits),
        new Row("ring", new OnFiniteTape(TapeKind.RING), "the two JITs", jits),
        new Row("bf", new OurCommand("bf FILE", launcher, List.of()), "the two JITs", jits),
        new Row("jvm", jvm, "bf2java, less its `javac` time", java),
        new Row(
            "limits",
            new OurCommand("bf --engine=jvm, limited", launcher, limits),
            "the same without limits",
            List.of(jvm)),
        new Row("native-limits", new LimitedNative("native, limited"), "our `elf`", List.of(elf)));
  }

  private static List<Row> against(Path baseline, List<Row> rows) {
    List<Row> more = new ArrayList<>();
    for (Row row : rows) {
      Contender earlier =
          switch (row.id()) {
            case "elf", "c", "java", "js", "wasm" -> new EarlierTarget(baseline, row.id());
            case "bf" -> new OurCommand("baseline bf", baseline, List.of());
            case "jvm" -> new OurCommand("baseline jvm", baseline, List.of("--engine=jvm"));
            default -> null;
          };
      if (earlier != null) {
        more.add(new Row(row.id() + "-baseline", row.ours(), "the baseline", List.of(earlier)));
      }
    }
    return more;
  }

  private List<Contender> peers(Peer... peers) {
    return Stream.of(peers)
        .map(peer -> new CachedPeer(peer, cache))
        .filter(CachedPeer::isInstalled)
        .map(Contender.class::cast)
        .toList();
  }

  private boolean isChosen(Case program) {
    return programNames.isEmpty()
        ? program.column("weight").equals("heavy")
        : programNames.contains(program.name());
  }

  private List<Race> race(List<Case> programs, List<Row> rows)
      throws IOException, InterruptedException {
    List<Contender> field =
        Stream.concat(
                rows.stream().map(Row::ours), rows.stream().flatMap(row -> row.rivals().stream()))
            .distinct()
            .filter(contender -> !buildPeers || contender instanceof CachedPeer)
            .toList();
    List<Race> races = new ArrayList<>();
    for (Case program : programs) {
      Race race =
          Race.run(program, field, rows, buildPeers ? 0 : runs, Duration.ofSeconds(timeLimit));
      races.add(race);
      System.err.println(program.name());
      for (Contender contender : field) {
        Timing timing = race.timing(contender);
        failed |=
            !timing.counts()
                && race.suits(contender)
                && rows.stream().anyMatch(row -> row.ours().equals(contender));
        String result = timing.failure().orElse(Report.seconds(timing.run()) + " s");
        System.err.println("  " + contender.name() + ": " + result);
      }
    }
    if (!buildPeers) {
      out.println(new Report(races, field, rows).markdown());
    }
    return races;
  }

  private void measureTheRest(List<Case> cases)
      throws ChainException, IOException, InterruptedException {
    Overheads overheads = new Overheads(launcher, examples, runs);
    List<List<String>> lines = new ArrayList<>();
    if (rowIds.contains("start-up")) {
      lines.add(overheads.startUp());
      lines.add(overheads.nodeStartUp());
    }
    if (rowIds.contains("scaling")) {
      lines.add(overheads.scaling(find(cases, large)));
    }
    if (!lines.isEmpty()) {
      out.println(Report.table(Overheads.HEADER, lines));
    }
    if (rowIds.contains("library")) {
      Embedding embedding = new Embedding(examples);
      out.println(Report.table(Embedding.HEADER, embedding.measure()));
    }
    if (rowIds.contains("features")) {
      List<Case> programs = samples.stream().map(name -> find(cases, name)).toList();
      out.println(new Features(launcher, examples, programs, runs).markdown());
    }
  }

  private Case find(List<Case> cases, String name) {
    List<Case> found = cases.stream().filter(program -> program.name().equals(name)).toList();
    checkUsage(!found.isEmpty(), "there is no program called " + name);
    return found.get(0);
  }

  private void checkUsage(boolean right, String message) {
    if (!right) {
      throw new ParameterException(new CommandLine(this), message);
    }
  }
}
