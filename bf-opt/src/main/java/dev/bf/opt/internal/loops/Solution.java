package dev.bf.opt.internal.loops;

import dev.bf.ir.Statement;

/** Better code for all loops of one {@link LoopKey}. */
interface Solution {
  /** The code for one of them, with its spans. */
  Statement codeFor(Statement.Loop loop);
}
