package dev.bf.bench;

import dev.bf.api.Brainfuck;
import dev.bf.chain.Case;
import dev.bf.chain.Chain;
import dev.bf.chain.ChainException;
import dev.bf.chain.Executable;
import dev.bf.ir.Program;
import dev.bf.spi.Backend;
import dev.bf.spi.BackendContext;
import dev.bf.spi.Target;
import dev.bf.spi.Toolchain;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A program compiled by another build of bf, and then built and run as ours would be. */
record EarlierTarget(Path launcher, String target) implements Contender {
  @Override
  public String name() {
    return "baseline " + target;
  }

  @Override
  public Executable build(Case program) throws ChainException, IOException, InterruptedException {
    List<String> bf = List.of(launcher.toString(), "--target=" + target, "-o", "-");
    byte[] code;
    try (Executable compiler = Executable.ofCommandLine(bf, program.source(), program.machine())) {
      code = compiler.workspace().runTool(compiler.command(), BUILD_LIMIT).output();
    }
    Brainfuck ours = Brainfuck.create();
    Backend compiled = new Compiled(ours.targets().get(target).backend(), () -> code);
    return Chain.ofTarget(compiled).build(ours, ours.source(program + ".b", ""), BUILD_LIMIT);
  }

  private record Compiled(Backend ours, Supplier<byte[]> code) implements Backend {
    @Override
    public int spiVersion() {
      return SPI_VERSION;
    }

    @Override
    public Target target() {
      return ours.target();
    }

    @Override
    public void emit(Program program, BackendContext context, OutputStream out) throws IOException {
      out.write(code.get());
    }

    @Override
    public Optional<Toolchain> toolchain() {
      return ours.toolchain();
    }
  }
}
