package dev.bf.tests;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.bf.chain.Case;
import dev.bf.chain.Chain;
import dev.bf.opt.Level;
import dev.bf.testkit.ChainContractTest;
import dev.bf.testkit.Requirements;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Other people's real programs on every target and engine: a few, or all with -Dcorpus=all. */
class CorpusTest {
  /** Hand-written and generated ones, at each cell size, that are quick to build and to run. */
  private static final String QUICK =
      "Beer,Golden,Life,numwarp,Factor,Prime,Euler1,squaresums,bfcl,brainunfuck-fib";

  @TestFactory
  Stream<DynamicTest> givesTheExpectedOutput() throws IOException {
    Set<String> names = Set.of(System.getProperty("corpus", QUICK).split(","));
    List<Case> programs =
        Case.readAll(Requirements.shared("corpus")).stream()
            .filter(program -> names.contains("all") || names.contains(program.name()))
            .toList();
    List<Chain> chains = Chains.chosen();
    assertTrue(names.contains("all") || programs.size() == names.size(), "unknown name: " + names);
    assertFalse(chains.isEmpty(), "no such chain");
    return chains.stream()
        .flatMap(
            chain ->
                programs.stream()
                    .map(
                        program ->
                            dynamicTest(
                                program + " on " + chain.name(),
                                () -> ChainContractTest.assertPasses(chain, program, Level.O2))));
  }

  @ParameterizedTest
  @CsvSource({"gcc, -O2", "gcc, -O3", "clang, -O2", "clang, -O3"})
  void largeProgramsSurviveTheCCompiler(String compiler, String level) throws Exception {
    Chain chain = Chain.ofTarget(new CompiledBy(compiler), List.of(level));
    ChainContractTest.assertPasses(chain, find("frontier", "bfs-bridge"), Level.O2);
    ChainContractTest.assertPasses(chain, find("corpus", "bfcl"), Level.O2);
  }

  private static Case find(String folder, String name) throws IOException {
    return Case.readAll(Requirements.shared(folder)).stream()
        .filter(program -> program.name().equals(name))
        .findAny()
        .orElseThrow();
  }
}
