package dev.bf.lab.experiment;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bf.api.Brainfuck;
import dev.bf.chain.Build;
import dev.bf.chain.Chain;
import dev.bf.chain.ChainException;
import dev.bf.chain.Run;
import dev.bf.ir.Source;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;

/** A chain whose runs are told in advance, or whose build fails if there is a failure. */
record ScriptedChain(String name, ChainException failure, List<Run> runs) implements Chain {
  static Chain of(String name, Run... runs) {
    return new ScriptedChain(name, null, List.of(runs));
  }

  static Chain failing(String name, ChainException.Reason reason) {
    return new ScriptedChain(name, new ChainException(reason, "no luck"), List.of());
  }

  static Run writing(String output, int millis) {
    return new Run(
        Run.Ending.EXITED, 0, output.getBytes(ISO_8859_1), "", Duration.ofMillis(millis));
  }

  @Override
  public Build build(Brainfuck settings, Source source, Duration limit) throws ChainException {
    if (failure != null) {
      throw failure;
    }
    Iterator<Run> next = runs.iterator();
    return new Build() {
      @Override
      public Costs costs() {
        return new Costs(Duration.ZERO, Duration.ZERO, 0, 0);
      }

      @Override
      public Run run(byte[] input, Duration runLimit) {
        return next.next();
      }

      @Override
      public void close() {}
    };
  }
}
