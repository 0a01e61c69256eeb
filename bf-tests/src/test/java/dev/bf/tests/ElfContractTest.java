package dev.bf.tests;

import dev.bf.spi.Backend;
import dev.bf.testkit.BackendContractTest;
import dev.bf.testkit.Promise;
import java.util.EnumSet;
import java.util.Set;

class ElfContractTest extends BackendContractTest {
  @Override
  protected Backend backend() {
    return Chains.backend("elf");
  }

  @Override
  protected Set<Promise> promises() {
    return EnumSet.allOf(Promise.class);
  }
}
