package dev.bf.tests;

import dev.bf.api.Engine;
import dev.bf.chain.Chain;
import dev.bf.chain.Executable;
import dev.bf.ir.Machine;
import dev.bf.ir.Source;
import dev.bf.opt.Level;
import dev.bf.testkit.ProcessContractTest;
import dev.bf.testkit.Promise;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * The conformance suite on an engine: in this JVM, and under {@code bf} where it needs a process.
 */
abstract class EngineContract extends ProcessContractTest {
  private final Engine engine;

  EngineContract(Engine engine) {
    this.engine = engine;
  }

  @Override
  protected Chain chain() {
    return Chain.ofEngine(engine);
  }

  @Override
  protected Executable executable(Source source, Machine machine, Level level) throws IOException {
    List<String> bf = Chains.java("dev.bf.cli.Main", "--engine=" + engine.label(), "-" + level);
    return Executable.ofCommandLine(bf, source, machine);
  }

  @Override
  protected Set<Promise> promises() {
    return EnumSet.allOf(Promise.class);
  }
}
