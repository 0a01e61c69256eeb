package dev.bf.tests;

import dev.bf.api.Brainfuck;
import dev.bf.api.Engine;
import dev.bf.chain.Chain;
import dev.bf.spi.Backend;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The built-in targets and engines, found by name as a user finds them. */
final class Chains {
  private static final Brainfuck BF = Brainfuck.create();

  private Chains() {}

  static Backend backend(String target) {
    return BF.targets().get(target).backend();
  }

  /**
   * Every target and in-process engine, or those that {@code -Dchains=a,b} names, as {@code
   * aarch64} has to be.
   */
  static List<Chain> chosen() {
    List<Chain> all =
        Stream.concat(
                BF.targets().installed().stream()
                    .map(
                        it ->
                            it.name().equals("java")
                                ? new WarmJavac()
                                : Chain.ofTarget(it.backend())),
                Stream.of(Engine.JVM, Engine.INTERPRETER).map(Chain::ofEngine))
            .toList();
    String names = System.getProperty("chains");
    return names == null
        ? all
        : Stream.concat(all.stream(), Stream.of(Chain.ofTarget(new ForAarch64())))
            .filter(chain -> List.of(names.split(",")).contains(chain.name()))
            .toList();
  }

  /** The command that starts a class of this test's class path in a new JVM. */
  static List<String> java(String mainClass, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-XX:+UseSerialGC");
    command.add("-cp");
    command.add(System.getProperty("java.class.path"));
    command.add(mainClass);
    command.addAll(List.of(arguments));
    return command;
  }
}
