package dev.bf.lower;

import dev.bf.ir.Expression;
import dev.bf.ir.Lowered;
import dev.bf.ir.Program;
import dev.bf.ir.Statement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.ToIntFunction;

/**
 * Splits a program into procedures that are small and shallow enough to be a target's functions.
 *
 * <p>It works from the inside out, so inner loops stay whole. A temporary's definition and its uses
 * always stay in one procedure, and the limits yield to that. The size limit holds as long as no
 * temporary lives across more than a quarter of it. Procedures that are never called are dropped.
 */
final class Splitter {
  static final int MIN_SIZE = 16;

  private final int maxSize;
  private final int maxDepth;
  private final ToIntFunction<Statement> weight;

  /** The finished procedures, callees first. Until the end, calls hold indices into this list. */
  private final List<List<Statement>> finished = new ArrayList<>();

  /** Where each of the given procedures is in that list. */
  private final int[] places;

  private Splitter(int procedureCount, int maxSize, int maxDepth, ToIntFunction<Statement> weight) {
    this.maxSize = maxSize;
    this.maxDepth = maxDepth;
    this.weight = weight;
    places = new int[procedureCount];
  }

  static Program split(
      Program program, int maxSize, int maxDepth, ToIntFunction<Statement> weight) {
    Splitter splitter = new Splitter(program.procedures().size(), maxSize, maxDepth, weight);
    BitSet called = called(program);
    // A huge program's equal procedures are one object, and become one function.
    IdentityHashMap<List<Statement>, Integer> done = new IdentityHashMap<>();
    for (int index = called.length() - 1; index > 0; index = called.previousSetBit(index - 1)) {
      splitter.places[index] = done.computeIfAbsent(program.procedures().get(index), splitter::add);
    }
    splitter.add(program.procedures().get(0));
    Collections.reverse(splitter.finished);
    return program.withProcedures(splitter.finished).mapProcedures(splitter::renumber);
  }

  static int callDepth(Program program) {
    int[] depths = new int[program.procedures().size()];
    for (int index = depths.length - 1; index >= 0; index--) {
      int caller = index;
      depths[caller] = 1;
      forEachCallee(
          program.procedures().get(caller),
          callee -> depths[caller] = Math.max(depths[caller], 1 + depths[callee]));
    }
    return depths[0];
  }

  private static BitSet called(Program program) {
    BitSet called = new BitSet();
    called.set(0);
    for (int index = 0; index >= 0; index = called.nextSetBit(index + 1)) {
      forEachCallee(program.procedures().get(index), called::set);
    }
    return called;
  }

  private static void forEachCallee(List<Statement> block, IntConsumer action) {
    for (Statement statement : block) {
      if (statement instanceof Statement.Call call) {
        action.accept(call.procedure());
      }
      for (List<Statement> inner : statement.blocks()) {
        forEachCallee(inner, action);
      }
    }
  }

  private int add(List<Statement> procedure) {
    return finish(fit(procedure, maxSize, maxDepth));
  }

  /** The block, with its contents moved behind calls if it is too large or too deep. */
  private Run fit(List<Statement> block, int sizeLimit, int depthLimit) {
    List<Run> chunks = new ArrayList<>();
    Run unit = new Run();
    for (int index = block.size() - 1; index >= 0; index--) {
      prepend(block.get(index), unit);
      if (unit.needed.isEmpty()) {
        pack(unit, chunks);
        unit = new Run();
      }
    }
    // What is left in the unit uses an outer block's temporaries, and has to stay.
    Run fitted = join(chunks, unit);
    if (!chunks.isEmpty() && (fitted.size > sizeLimit || fitted.depth > depthLimit)) {
      do {
        chunks = outline(chunks);
        fitted = join(chunks, unit);
      } while (fitted.size > sizeLimit && fitted.reversed.size() > unit.reversed.size() + 1);
    }
    return fitted;
  }

  private void prepend(Statement statement, Run run) {
    if (statement instanceof Statement.Let let) {
      run.needed.clear(let.index());
    }
    for (Expression expression : statement.effects().reads()) {
      expression.addTemporariesTo(run.needed);
    }
    run.size += weight.applyAsInt(statement);
    if (statement instanceof Statement.Call call) {
      run.reversed.add(new Statement.Call(places[call.procedure()], call.span()));
    } else if (statement.blocks().isEmpty()) {
      run.reversed.add(statement);
    } else {
      boolean twoArms = statement instanceof Statement.If branch && !branch.otherwise().isEmpty();
      int sizeLimit = (maxSize - maxSize / 4) / (twoArms ? 2 : 1);
      // Locals and exits belong to one function, so an unrolled walk stays whole.
      boolean whole = statement instanceof Lowered;
      run.reversed.add(
          statement.mapBlocks(
              block ->
                  nest(
                      whole
                          ? fit(block, Integer.MAX_VALUE, Integer.MAX_VALUE)
                          : fit(block, sizeLimit, maxDepth - 1),
                      run)));
    }
  }

  private static List<Statement> nest(Run inner, Run outer) {
    outer.size += inner.size;
    outer.depth = Math.max(outer.depth, inner.depth + 1);
    outer.needed.or(inner.needed);
    return inner.statements();
  }

  /** Puts a unit, which needs no temporary, before the chunks, which are listed last to first. */
  private void pack(Run unit, List<Run> chunks) {
    if (chunks.isEmpty() || chunks.get(chunks.size() - 1).size + unit.size > maxSize) {
      chunks.add(unit);
    } else {
      chunks.get(chunks.size() - 1).prepend(unit);
    }
  }

  /** Makes each chunk a procedure, and packs the calls to them. */
  private List<Run> outline(List<Run> chunks) {
    List<Run> calls = new ArrayList<>();
    for (Run chunk : chunks) {
      Statement first = chunk.reversed.get(chunk.reversed.size() - 1);
      Statement call = new Statement.Call(finish(chunk), first.span());
      Run unit = new Run();
      unit.reversed.add(call);
      unit.size = weight.applyAsInt(call);
      pack(unit, calls);
    }
    return calls;
  }

  private static Run join(List<Run> chunks, Run first) {
    Run joined = new Run();
    for (Run chunk : chunks) {
      joined.prepend(chunk);
    }
    joined.prepend(first);
    joined.needed.or(first.needed);
    return joined;
  }

  private int finish(Run body) {
    finished.add(List.copyOf(body.statements()));
    return finished.size() - 1;
  }

  private List<Statement> renumber(List<Statement> block) {
    List<Statement> result = new ArrayList<>(block.size());
    for (Statement statement : block) {
      result.add(
          statement instanceof Statement.Call call
              ? new Statement.Call(finished.size() - 1 - call.procedure(), call.span())
              : statement.mapBlocks(this::renumber));
    }
    return result;
  }

  /** Consecutive statements, gathered from last to first. */
  private static final class Run {
    private final List<Statement> reversed = new ArrayList<>();

    /** The temporaries that they use but do not define. */
    private final BitSet needed = new BitSet(0);

    private long size;
    private int depth;

    void prepend(Run earlier) {
      reversed.addAll(earlier.reversed);
      size += earlier.size;
      depth = Math.max(depth, earlier.depth);
    }

    List<Statement> statements() {
      List<Statement> statements = new ArrayList<>(reversed);
      Collections.reverse(statements);
      return statements;
    }
  }
}
