package dev.bf.lab.experiment;

import dev.bf.api.Brainfuck;
import dev.bf.api.ConfigurationException;
import dev.bf.api.Engine;
import dev.bf.api.InstalledBackend;
import dev.bf.chain.Chain;
import dev.bf.chain.TargetChain;
import java.util.ArrayList;
import java.util.List;

/** Chooses the chains of an {@link Experiment}. */
public final class Chains {
  private Chains() {}

  /** The engines that run in this process, then every installed target. */
  public static List<Chain> all(Brainfuck compiler) {
    List<Chain> chains = new ArrayList<>();
    chains.add(Chain.ofEngine(Engine.INTERPRETER));
    chains.add(Chain.ofEngine(Engine.JVM));
    for (InstalledBackend installed : compiler.targets().installed()) {
      chains.add(Chain.ofTarget(installed.backend()));
    }
    return List.copyOf(chains);
  }

  /**
   * The chains with these names, in this order.
   *
   * @throws ConfigurationException if a name is unknown; the message lists those there are
   */
  public static List<Chain> named(List<Chain> chains, List<String> names) {
    List<String> known = chains.stream().map(Chain::name).toList();
    for (String name : names) {
      if (!known.contains(name)) {
        throw new ConfigurationException(
            "unknown chain '" + name + "'; the chains are " + String.join(", ", known));
      }
    }
    return names.stream().distinct().map(name -> chains.get(known.indexOf(name))).toList();
  }

  /** The same chains, but one target's own compiler gets these flags in place of its usual ones. */
  public static List<Chain> withFlags(List<Chain> chains, String target, List<String> flags) {
    return chains.stream()
        .map(
            chain ->
                chain instanceof TargetChain built && built.name().equals(target)
                    ? Chain.ofTarget(built.backend(), flags)
                    : chain)
        .toList();
  }
}
