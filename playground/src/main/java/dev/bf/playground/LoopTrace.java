package dev.bf.playground;

import dev.bf.ir.Feature;
import dev.bf.ir.PassListener;
import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.lab.profile.LoopWork;
import dev.bf.opt.Optimizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A program that writes, in place of its output, the number of a loop whenever that goes round. So
 * it is profiled as compiled code, where an interpreter would take many times as long as the run.
 *
 * <p>A number is written in base 128, highest digit first, with 128 added to all but the last.
 */
final class LoopTrace {
  private static final int BASE = 128;

  private final List<Loop> loops = new ArrayList<>();
  private final Program program;

  LoopTrace(Translation translation) {
    // Scans stay loops, so that their strides are counted.
    program =
        Optimizer.at(translation.level())
            .keepingLoopsApart()
            .optimize(translation.parse(), Set.of(Feature.PRINT, Feature.MARKS), PassListener.NONE)
            .mapProcedures(this::trace);
  }

  Program program() {
    return program;
  }

  /** The loops, by their numbers. */
  List<Loop> loops() {
    return loops;
  }

  private List<Statement> trace(List<Statement> block) {
    List<Statement> traced = new ArrayList<>();
    for (Statement statement : block) {
      if (statement instanceof Statement.Loop loop) {
        List<Statement> body = new ArrayList<>();
        body.add(new Statement.Print(spell(loops.size()), loop.span()));
        loops.add(new Loop(loop.span(), LoopWork.of(loop)));
        body.addAll(trace(loop.body()));
        traced.add(new Statement.Loop(loop.offset(), body, loop.span()));
      } else if (!(statement instanceof Statement.Write || statement instanceof Statement.Print)) {
        traced.add(statement.mapBlocks(this::trace));
      }
    }
    return traced;
  }

  private static String spell(int number) {
    StringBuilder digits = new StringBuilder().append((char) (number % BASE));
    for (int rest = number / BASE; rest > 0; rest /= BASE) {
      digits.insert(0, (char) (BASE + rest % BASE));
    }
    return digits.toString();
  }

  /** A loop, and the work of one round of it. */
  record Loop(Span span, double work) {}
}
