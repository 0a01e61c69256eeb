package dev.bf.tests;

import dev.bf.api.Engine;
import dev.bf.chain.Chain;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The native engine as the JVM's child, as it runs where the launcher cannot hand over to it. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class NativeContractTest extends EngineContract {
  NativeContractTest() {
    super(Engine.NATIVE);
  }

  @Override
  protected Chain chain() {
    return Chain.ofTarget(Chains.backend("elf"));
  }
}
