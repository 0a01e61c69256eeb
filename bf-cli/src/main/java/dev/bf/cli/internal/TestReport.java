package dev.bf.cli.internal;

import com.google.common.base.CharMatcher;
import com.google.common.xml.XmlEscapers;
import dev.bf.lab.suite.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The results of {@code bf test}, in each of its formats. */
final class TestReport {
  private static final int INDENT = 6;

  private final List<Entry> entries = new ArrayList<>();
  private final List<String> untested = new ArrayList<>();

  void add(String file, List<Verdict> verdicts) {
    if (verdicts.isEmpty()) {
      untested.add(file);
    }
    for (Verdict verdict : verdicts) {
      double seconds = Units.seconds(verdict.time());
      entries.add(
          new Entry(file, verdict.files().name(), verdict.passed(), verdict.message(), seconds));
    }
  }

  boolean isEmpty() {
    return entries.isEmpty();
  }

  /** One line for a program that passes, and the story of each case that has one. */
  static String text(String file, List<Verdict> verdicts) {
    StringBuilder text = new StringBuilder();
    String previous = "";
    for (Verdict verdict : verdicts) {
      if (!verdict.message().isEmpty()) {
        text.append(verdict.passed() ? "note  " : "FAIL  ")
            .append(printable(file + ", " + verdict.files().name() + ".out"))
            .append(
                verdict.message().equals(previous)
                    ? ": the same\n"
                    : "\n" + verdict.message().indent(INDENT));
        previous = verdict.message();
      }
    }
    if (!verdicts.isEmpty() && verdicts.stream().allMatch(Verdict::passed)) {
      String count = verdicts.size() == 1 ? "" : ", " + Units.count(verdicts.size()) + " cases";
      text.append("ok    ").append(printable(file)).append(count).append('\n');
    }
    return text.toString();
  }

  private static String printable(String name) {
    return CharMatcher.javaIsoControl().replaceFrom(name, '?');
  }

  String summary() {
    Totals totals = data();
    String others = untested.size() == 1 ? " program has no case" : " programs have no case";
    return isEmpty()
        ? ""
        : ("\n" + Units.count(totals.passed()) + " passed, ")
            + (Units.count(totals.failed()) + " failed")
            + (untested.isEmpty() ? "" : "; " + Units.count(untested.size()) + others)
            + "\n";
  }

  Totals data() {
    int passed = (int) entries.stream().filter(Entry::passed).count();
    return new Totals(passed, entries.size() - passed, entries, untested);
  }

  /** One suite, in which a program is a class. */
  String junit() {
    StringBuilder xml = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml.append(
        element(
            "<testsuite name=\"bf test\" tests=\"%s\" failures=\"%s\" errors=\"0\" time=\"%s\">\n",
            entries.size(),
            data().failed(),
            time(entries.stream().mapToDouble(Entry::seconds).sum())));
    for (Entry entry : entries) {
      xml.append(
          element(
              "  <testcase classname=\"%s\" name=\"%s\" time=\"%s\">",
              entry.file(), entry.name(), time(entry.seconds())));
      if (!entry.passed()) {
        String headline = entry.message().lines().findFirst().orElse("");
        xml.append(element("<failure message=\"%s\">%s</failure>", headline, entry.message()));
      }
      xml.append("</testcase>\n");
    }
    return xml.append("</testsuite>").toString();
  }

  private static String time(double seconds) {
    return String.format(Locale.ROOT, "%.3f", seconds);
  }

  private static String element(String pattern, Object... values) {
    Object[] escaped = new Object[values.length];
    for (int index = 0; index < values.length; index++) {
      escaped[index] = XmlEscapers.xmlAttributeEscaper().escape(values[index].toString());
    }
    return pattern.formatted(escaped);
  }

  record Totals(int passed, int failed, List<Entry> cases, List<String> untested) {}

  record Entry(String file, String name, boolean passed, String message, double seconds) {}
}
