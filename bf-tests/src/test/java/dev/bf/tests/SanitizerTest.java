package dev.bf.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bf.chain.Case;
import dev.bf.chain.Chain;
import dev.bf.opt.Level;
import dev.bf.testkit.ChainContractTest;
import dev.bf.testkit.Requirements;
import dev.bf.testkit.fuzz.ChainCheck;
import dev.bf.testkit.fuzz.Generator;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Generated C draws no warning, and trips neither the address nor the undefined-behaviour check.
 */
class SanitizerTest {
  private static final String SANITIZE = "-fsanitize=address,undefined";

  @ParameterizedTest
  @ValueSource(strings = {"gcc", "clang"})
  void generatedCIsClean(String compiler) throws Exception {
    Requirements.compiler(compiler, List.of(SANITIZE));
    Chain chain =
        Chain.ofTarget(
            new CompiledBy(compiler),
            List.of(
                "-O1",
                "-std=c99",
                "-Wall",
                "-Wextra",
                "-Werror",
                SANITIZE,
                "-fno-sanitize-recover=all"));

    for (long seed : new long[] {99, 103, 107}) {
      assertEquals(
          Optional.empty(), new ChainCheck(new Generator(), chain, Level.O2).check(seed, 30));
    }
    for (Case regression : ChainContractTest.regressions()) {
      if (regression.name().matches("scan-(long|strides).*|cell..-.*multiply.*|tape-grows.*")) {
        ChainContractTest.assertPasses(chain, regression, Level.O2);
      }
    }
  }
}
