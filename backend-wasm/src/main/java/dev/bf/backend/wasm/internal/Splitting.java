package dev.bf.backend.wasm.internal;

import dev.bf.ir.Program;
import dev.bf.ir.Statement;
import dev.bf.spi.Splitter;
import java.util.List;

/** Decides how large the procedures are that become a module's functions. */
final class Splitting {
  /** Small functions are optimised sooner, and only where they are hot. */
  private static final int SMALL_NODES = 500;

  /** Even if all of them are scans, these fit the 7 MiB that engines allow a function. */
  private static final int LARGE_NODES = 20_000;

  /** A module cannot ask for more stack, and Node's has room for about 9,000 calls. */
  private static final int MAX_CALL_CHAIN = 2_500;

  private Splitting() {}

  /** Splits into small procedures, unless a deep nest would then be too long a chain of calls. */
  static Program split(Program program) {
    Program small = Splitter.split(program, SMALL_NODES, Program.MAX_DEPTH);
    return longestChain(small.procedures()) <= MAX_CALL_CHAIN
        ? small
        : Splitter.split(program, LARGE_NODES, Program.MAX_DEPTH);
  }

  private static int longestChain(List<List<Statement>> procedures) {
    int[] chains = new int[procedures.size()];
    for (int index = chains.length - 1; index >= 0; index--) {
      chains[index] = longestChain(procedures.get(index), chains);
    }
    return chains[0];
  }

  private static int longestChain(List<Statement> block, int[] chains) {
    int longest = 0;
    for (Statement statement : block) {
      if (statement instanceof Statement.Call call) {
        longest = Math.max(longest, 1 + chains[call.procedure()]);
      }
      for (List<Statement> inner : statement.blocks()) {
        longest = Math.max(longest, longestChain(inner, chains));
      }
    }
    return longest;
  }
}
