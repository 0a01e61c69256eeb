package dev.bf.chain;

import dev.bf.api.Brainfuck;
import dev.bf.api.Engine;
import dev.bf.ir.CellSize;
import dev.bf.ir.Feature;
import dev.bf.ir.Source;
import dev.bf.spi.Backend;
import dev.bf.spi.Toolchain;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/**
 * One way from a source to its output: a target with its toolchain, or an engine in this process.
 *
 * <pre>{@code
 * try (Build build = Chain.ofTarget(backend).build(bf, source, limit)) {
 *   Run run = build.run(input, limit);
 * }
 * }</pre>
 */
public interface Chain {
  /** The chain through a backend, built with its toolchain's own flags. */
  static TargetChain ofTarget(Backend backend) {
    return ofTarget(backend, backend.toolchain().map(Toolchain::defaultFlags).orElse(List.of()));
  }

  /** The chain through a backend, built with these flags. */
  static TargetChain ofTarget(Backend backend, List<String> flags) {
    return new TargetChain(backend, flags);
  }

  /** The chain through an engine that runs in this process: the JVM engine or the interpreter. */
  static Chain ofEngine(Engine engine) {
    return new EngineChain(engine);
  }

  /** The name of the target or engine. */
  String name();

  /** Whether the level makes a difference. */
  default boolean hasLevels() {
    return true;
  }

  /** What the target's own compiler is given. */
  default List<String> flags() {
    return List.of();
  }

  /** The cells that this chain can run. */
  default Set<CellSize> cellSizes() {
    return Set.of(CellSize.values());
  }

  /** The optional parts of the IR that this chain can run. */
  default Set<Feature> features() {
    return Set.of(Feature.values());
  }

  /**
   * Makes a source ready to run.
   *
   * @param settings the machine, the level and all else that decides the translation
   * @param limit how long the toolchain may take
   * @throws ChainException if this chain cannot do it, though others may
   * @throws dev.bf.ir.SourceException if the source has errors
   */
  Build build(Brainfuck settings, Source source, Duration limit)
      throws ChainException, IOException, InterruptedException;
}
