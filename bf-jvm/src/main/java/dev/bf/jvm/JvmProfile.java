package dev.bf.jvm;

import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers the counters of a profiled run: for each loop its entries, then its iterations. */
final class JvmProfile {
  static final JvmProfile NONE = new JvmProfile();

  /** The copies that passes make of a loop share their counters. */
  private final Map<Site, Integer> sites = new HashMap<>();

  private final List<Statement> loops = new ArrayList<>();

  static JvmProfile of(Program program) {
    JvmProfile profile = new JvmProfile();
    program.forEachStatement(profile::add);
    return profile;
  }

  private void add(Statement statement) {
    if ((statement.repeats() || statement instanceof Statement.Scan)
        && sites.putIfAbsent(Site.of(statement), counters()) == null) {
      loops.add(statement);
    }
  }

  int counters() {
    return 2 * sites.size();
  }

  int entries(Statement loop) {
    return sites.getOrDefault(Site.of(loop), 0);
  }

  int iterations(Statement loop) {
    return entries(loop) + 1;
  }

  List<Statement> loops() {
    return List.copyOf(loops);
  }

  private record Site(Span span, boolean scan) {
    static Site of(Statement loop) {
      return new Site(loop.span(), loop instanceof Statement.Scan);
    }
  }
}
