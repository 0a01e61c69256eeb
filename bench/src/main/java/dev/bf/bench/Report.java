package dev.bf.bench;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** The results as Markdown. */
record Report(List<Race> races, List<Contender> field, List<Row> rows) {
  private static final String NONE = "–";

  /** The headline of each row, then the ratios, run times and compile times of each program. */
  String markdown() {
    List<Contender> compilers =
        field.stream()
            .filter(contender -> races.stream().anyMatch(r -> r.timing(contender).compile() > 0))
            .toList();
    return String.join(
        "\n",
        "Ratios are the best rival's time over ours. In the mean each is capped at 10.\n",
        headlines(),
        "Ratios for each program.\n",
        perProgram(rows, Row::id, race -> row -> ratio(race, row)),
        "Seconds to run. A dash is a failure, the time limit, or a cell size that a peer lacks.\n",
        perProgram(field, Contender::name, race -> it -> seconds(race.timing(it), Timing::run)),
        "Seconds to compile and build. Our translation is timed inside the benchmark's JVM, and a"
            + " peer's build when it entered the cache. The others compile as they run.\n",
        perProgram(
            compilers, Contender::name, race -> it -> seconds(race.timing(it), Timing::compile)));
  }

  private String headlines() {
    List<List<String>> lines = new ArrayList<>();
    Map<String, List<Race>> folders =
        races.stream()
            .collect(groupingBy(race -> race.program().folder(), LinkedHashMap::new, toList()));
    for (Row row : rows) {
      lines.add(headline(row, "", races));
      if (folders.size() > 1) {
        folders.forEach((name, some) -> lines.add(headline(row, ", " + name, some)));
      }
    }
    return table(List.of("What", "Against", "Geometric mean", "Worst", "Programs"), lines);
  }

  private static List<String> headline(Row row, String part, List<Race> races) {
    String what = "`" + row.ours().name() + "`" + part;
    List<Race> counted = races.stream().filter(race -> race.ratio(row).isPresent()).toList();
    if (counted.isEmpty()) {
      return List.of(what, row.against(), NONE, NONE, "0");
    }
    double logs =
        counted.stream()
            .mapToDouble(race -> Math.log(Math.min(Row.CAP, race.ratio(row).orElseThrow())))
            .sum();
    Race worst =
        Collections.min(counted, Comparator.comparingDouble(race -> race.ratio(row).orElseThrow()));
    return List.of(
        what,
        row.against(),
        times(Math.exp(logs / counted.size())),
        ratio(worst, row) + " (" + worst.program().name() + ")",
        Integer.toString(counted.size()));
  }

  private <T> String perProgram(
      List<T> columns, Function<T, String> title, Function<Race, Function<T, String>> cell) {
    List<String> header = new ArrayList<>(List.of("Program"));
    columns.stream().map(title).forEach(name -> header.add("`" + name + "`"));
    List<List<String>> lines = new ArrayList<>();
    for (Race race : races) {
      List<String> line = new ArrayList<>();
      line.add(race.program().name());
      columns.stream().map(cell.apply(race)).forEach(line::add);
      lines.add(line);
    }
    return table(header, lines);
  }

  private static String ratio(Race race, Row row) {
    return race.ratio(row).isPresent() ? times(race.ratio(row).orElseThrow()) : NONE;
  }

  private static String seconds(Timing timing, Function<Timing, Double> part) {
    return timing.counts() ? seconds(part.apply(timing)) : NONE;
  }

  static String seconds(double value) {
    return String.format(Locale.ROOT, value < 1 ? "%.3f" : "%.2f", value);
  }

  static String times(double ratio) {
    return String.format(Locale.ROOT, ratio < Row.CAP ? "%.2f×" : "%.0f×", ratio);
  }

  static String table(List<String> header, List<List<String>> lines) {
    StringBuilder text = new StringBuilder("| " + String.join(" | ", header) + " |\n");
    text.append("|---".repeat(header.size())).append("|\n");
    lines.forEach(line -> text.append("| ").append(String.join(" | ", line)).append(" |\n"));
    return text.toString();
  }
}
