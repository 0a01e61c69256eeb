package dev.bf.bench;

import dev.bf.api.Brainfuck;
import dev.bf.api.Limits;
import dev.bf.api.StopReason;
import dev.bf.chain.Case;
import dev.bf.chain.Chain;
import dev.bf.chain.ChainException;
import dev.bf.chain.Executable;
import dev.bf.ir.TapeKind;
import java.io.IOException;

/** Our native code on a bounded tape or a ring of the usual size, for the programs that fit it. */
record OnFiniteTape(TapeKind tape) implements Contender {
  @Override
  public String name() {
    return "elf --tape=" + tape.label();
  }

  @Override
  public boolean suits(Case program) throws IOException {
    StopReason stop =
        compiler(program, TapeKind.BOUNDED)
            .load(program.source())
            .run(program.input(), Limits.NONE.withTime(BUILD_LIMIT))
            .stop();
    return stop != StopReason.TAPE_EXHAUSTED;
  }

  @Override
  public Executable build(Case program) throws ChainException, IOException, InterruptedException {
    Brainfuck bf = compiler(program, tape);
    return Chain.ofTarget(bf.targets().get("elf").backend())
        .build(bf, program.source(), BUILD_LIMIT);
  }

  private static Brainfuck compiler(Case program, TapeKind kind) {
    return Brainfuck.builder()
        .machine(program.machine().withTape(kind, kind.defaultSize()))
        .build();
  }
}
