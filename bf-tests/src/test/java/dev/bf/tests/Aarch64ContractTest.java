package dev.bf.tests;

import dev.bf.api.Brainfuck;
import dev.bf.chain.Chain;
import dev.bf.chain.Executable;
import dev.bf.chain.TargetChain;
import dev.bf.ir.Machine;
import dev.bf.ir.Source;
import dev.bf.opt.Level;
import dev.bf.testkit.ProcessContractTest;
import dev.bf.testkit.Promise;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;

/** On another processor this runs under qemu. */
class Aarch64ContractTest extends ProcessContractTest {
  @Override
  protected TargetChain chain() {
    return Chain.ofTarget(new ForAarch64());
  }

  @Override
  protected Executable executable(Source source, Machine machine, Level level) throws Exception {
    requireTools(chain());
    return chain()
        .build(
            Brainfuck.builder().machine(machine).level(level).build(),
            source,
            Duration.ofMinutes(1));
  }

  @Override
  protected Set<Promise> promises() {
    return EnumSet.allOf(Promise.class);
  }
}
