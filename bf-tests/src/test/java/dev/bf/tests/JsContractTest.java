package dev.bf.tests;

import dev.bf.spi.Backend;
import dev.bf.testkit.BackendContractTest;
import dev.bf.testkit.Promise;
import java.util.EnumSet;
import java.util.Set;

class JsContractTest extends BackendContractTest {
  @Override
  protected Backend backend() {
    return Chains.backend("js");
  }

  @Override
  protected Set<Promise> promises() {
    return EnumSet.of(Promise.PROMPT_TERMINAL);
  }
}
