package dev.bf.bench;

import static com.google.common.xml.XmlEscapers.xmlContentEscaper;

import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;

/**
 * The ratios as an SVG: a line for each program, with a dot for each row on a logarithmic scale.
 */
final class Chart {
  private static final int WIDTH = 760;
  private static final int LEFT = 150;
  private static final int RIGHT = WIDTH - 30;
  private static final int LINE = 14;
  private static final List<Double> TICKS = List.of(0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 25.0, 100.0);
  private static final List<String> COLOURS = List.of("#0969da", "#e16f24", "#1a7f37", "#8250df");

  private final StringBuilder svg = new StringBuilder();

  private Chart() {}

  /** Draws the first four rows, with the programs in the order of their ratios in the first. */
  static String svg(List<Race> races, List<Row> rows) {
    Row first = rows.get(0);
    List<Race> sorted =
        races.stream()
            .filter(race -> race.ratio(first).isPresent())
            .sorted(Comparator.comparingDouble(race -> -race.ratio(first).orElseThrow()))
            .toList();
    return new Chart().draw(sorted, rows.subList(0, Math.min(rows.size(), COLOURS.size())));
  }

  private String draw(List<Race> races, List<Row> rows) {
    int top = (rows.size() + 3) * LINE;
    int bottom = top + races.size() * LINE;
    svg.append(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %s %s' width='%1$s' font-family='sans-serif' font-size='11'>\n"
            .formatted(WIDTH, bottom + LINE));
    svg.append("<rect width='100%' height='100%' fill='white'/>\n");
    for (double tick : TICKS) {
      line(x(tick), top - LINE / 2, x(tick), bottom - LINE / 2, tick == 1 ? "#24292f" : "#d0d7de");
      text(x(tick), top - LINE, "middle", (tick + "×").replace(".0", ""));
    }
    for (int index = 0; index < rows.size(); index++) {
      Row row = rows.get(index);
      int y = (index + 1) * LINE;
      dot(LEFT, y, COLOURS.get(index));
      text(
          LEFT + 10,
          y,
          "start",
          row.ours().name() + ": times as fast as the best of " + row.against());
    }
    int y = top;
    for (Race race : races) {
      line(LEFT, y, RIGHT, y, "#eaeef2");
      text(LEFT - 10, y, "end", race.program().name());
      for (int index = rows.size() - 1; index >= 0; index--) {
        OptionalDouble ratio = race.ratio(rows.get(index));
        if (ratio.isPresent()) {
          dot(x(ratio.getAsDouble()), y, COLOURS.get(index));
        }
      }
      y += LINE;
    }
    return svg.append("</svg>\n").toString();
  }

  /** A ratio that is off the scale stands at its end. */
  private static int x(double ratio) {
    double least = TICKS.get(0);
    double share = Math.log(ratio / least) / Math.log(TICKS.get(TICKS.size() - 1) / least);
    return LEFT + (int) Math.round(Math.max(0, Math.min(1, share)) * (RIGHT - LEFT));
  }

  private void line(int x1, int y1, int x2, int y2, String colour) {
    svg.append("<path d='M%s %sL%s %s' stroke='%s'/>\n".formatted(x1, y1, x2, y2, colour));
  }

  private void dot(int x, int y, String colour) {
    svg.append("<circle cx='%s' cy='%s' r='4' fill='%s'/>\n".formatted(x, y, colour));
  }

  private void text(int x, int y, String anchor, String text) {
    svg.append(
        "<text x='%s' y='%s' text-anchor='%s'>%s</text>\n"
            .formatted(x, y + 4, anchor, xmlContentEscaper().escape(text)));
  }
}
