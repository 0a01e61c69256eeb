package dev.bf.bench;

import dev.bf.chain.Build;
import dev.bf.chain.Case;
import dev.bf.chain.ChainException;
import java.io.IOException;
import java.time.Duration;

/** A way to run a program: one of ours, or a peer. */
interface Contender {
  /** How long any compiler may take. */
  Duration BUILD_LIMIT = Duration.ofMinutes(5);

  String name();

  /** Whether a program is meant for it. Others are left out of its rows. */
  default boolean suits(Case program) throws IOException {
    return true;
  }

  Build build(Case program) throws ChainException, IOException, InterruptedException;

  /** Hears that a build of the program gave no right output. */
  default void failed(Case program, String reason) throws IOException {}
}
