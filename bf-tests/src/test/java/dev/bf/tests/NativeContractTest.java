package dev.bf.tests;

import dev.bf.api.Engine;
import dev.bf.chain.Chain;
import dev.bf.testkit.ChainContractTest;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The native engine as the JVM's child, as it runs where the launcher cannot hand over to it. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class NativeContractTest extends EngineContract {
  @RegisterExtension
  static final ExecutionCondition ONLY_PROCESSES =
      context ->
          context
                  .getTestMethod()
                  .filter(it -> it.getDeclaringClass() == ChainContractTest.class)
                  .isPresent()
              ? ConditionEvaluationResult.disabled("ElfContractTest runs this on the same code")
              : ConditionEvaluationResult.enabled(null);

  NativeContractTest() {
    super(Engine.NATIVE);
  }

  @Override
  protected Chain chain() {
    return Chain.ofTarget(Chains.backend("elf"));
  }
}
