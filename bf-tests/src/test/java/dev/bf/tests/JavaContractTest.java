package dev.bf.tests;

import dev.bf.chain.Chain;
import dev.bf.spi.Backend;
import dev.bf.testkit.BackendContractTest;
import dev.bf.testkit.Promise;
import java.util.EnumSet;
import java.util.Set;

class JavaContractTest extends BackendContractTest {
  @Override
  protected Backend backend() {
    return Chains.backend("java");
  }

  @Override
  protected Chain chain() {
    return new WarmJavac();
  }

  @Override
  protected Set<Promise> promises() {
    return EnumSet.allOf(Promise.class);
  }
}
