package dev.bf.lab.experiment;

import dev.bf.chain.Build;
import dev.bf.opt.Level;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * One program's run through many chains.
 *
 * @param rows one for each chain at each level
 * @param output what was expected, or else what most rows wrote, or the first among equals; null if
 *     none finished
 */
public record Comparison(List<Row> rows, @Nullable Fingerprint output) {
  /** Copies the list. */
  public Comparison {
    rows = List.copyOf(rows);
  }

  /** The rows that wrote other bytes, or failed. A missing tool or a time limit is no failure. */
  public List<Row> failures() {
    return rows.stream()
        .filter(row -> row.status() == Status.DIFFERS || row.status() == Status.FAILED)
        .toList();
  }

  /** How many times faster a row ran than the slowest; empty unless its output is right. */
  public OptionalDouble speedUp(Row row) {
    return rows.stream()
        .filter(other -> other.status() == Status.OK && row.status() == Status.OK)
        .mapToDouble(other -> other.runNanos() / row.runNanos())
        .max();
  }

  /**
   * One chain at one level.
   *
   * @param chain the name of the target or engine
   * @param level how far the program was optimised; null if the chain has no levels
   * @param flags what the target's own compiler was given
   * @param status how it went
   * @param note what went wrong, in a line; empty if nothing did
   * @param costs what the build took; null if there is none
   * @param runTime the median time of the runs; null unless they finished
   * @param output what the runs wrote; null unless they finished
   */
  public record Row(
      String chain,
      @Nullable Level level,
      List<String> flags,
      Status status,
      String note,
      Build.@Nullable Costs costs,
      @Nullable Duration runTime,
      @Nullable Fingerprint output) {
    /** Copies the list. */
    public Row {
      flags = List.copyOf(flags);
    }

    /** The chain and the level, such as {@code elf -O2}. */
    public String name() {
      return name(chain, level);
    }

    static String name(String chain, @Nullable Level level) {
      return level == null ? chain : chain + " -" + level;
    }

    private double runNanos() {
      return runTime == null ? Double.NaN : Math.max(1, runTime.toNanos());
    }
  }

  /** How a row went. */
  public enum Status {
    /** It wrote the right output. */
    OK,
    /** It finished, but wrote other bytes. */
    DIFFERS,
    /** It could not be built, or ended with an error. */
    FAILED,
    /** This machine lacks what builds or runs it. */
    MISSING_TOOL,
    /** Its build or a run was stopped. */
    TIME_LIMIT
  }
}
