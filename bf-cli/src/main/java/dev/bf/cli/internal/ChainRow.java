package dev.bf.cli.internal;

import dev.bf.chain.Build;
import dev.bf.lab.experiment.Comparison;
import dev.bf.lab.experiment.Fingerprint;
import dev.bf.opt.Level;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** A row of a comparison, flat for JSON and tables. What a chain does not have is null. */
record ChainRow(
    String chain,
    @Nullable Level level,
    String flags,
    String status,
    String note,
    @Nullable Double translateSeconds,
    @Nullable Double buildSeconds,
    @Nullable Double runSeconds,
    @Nullable Long emittedBytes,
    @Nullable Long builtBytes,
    @Nullable Double speedUp,
    @Nullable Long outputBytes,
    @Nullable String outputSha256) {

  static List<ChainRow> of(Comparison comparison) {
    return comparison.rows().stream().map(row -> of(row, comparison.speedUp(row))).toList();
  }

  private static ChainRow of(Comparison.Row row, OptionalDouble speedUp) {
    Build.Costs costs = row.costs() == null ? Build.Costs.NONE : row.costs();
    Fingerprint output = row.output();
    return new ChainRow(
        row.chain(),
        row.level(),
        String.join(" ", row.flags()),
        Units.label(row.status()),
        row.note(),
        seconds(costs.translation()),
        seconds(costs.toolchain()),
        row.runTime() == null ? null : Units.seconds(row.runTime()),
        size(costs.emittedBytes()),
        size(costs.builtBytes()),
        speedUp.isPresent() ? speedUp.getAsDouble() : null,
        output == null ? null : Long.valueOf(output.size()),
        output == null ? null : output.sha256());
  }

  private static @Nullable Double seconds(Duration time) {
    return time.isZero() ? null : Units.seconds(time);
  }

  private static @Nullable Long size(long bytes) {
    return bytes == 0 ? null : bytes;
  }
}
