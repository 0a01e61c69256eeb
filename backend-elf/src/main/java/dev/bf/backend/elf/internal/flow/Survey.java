package dev.bf.backend.elf.internal.flow;

import dev.bf.ir.Effects;
import dev.bf.ir.Expression;
import dev.bf.ir.Lowered;
import dev.bf.ir.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Makes a {@link BlockPlan} of a procedure, in one walk. */
final class Survey {
  /** Where a temporary was given its value: the depth of the block, and which of its lets. */
  private record Definition(int depth, int let) {}

  private final Scope<Definition> temporaries = new Scope<>();
  private final List<BlockPlan> open = new ArrayList<>();
  private final Mapping.Extent extent;

  private Survey(Mapping.Extent extent) {
    this.extent = extent;
  }

  /** The block of a procedure, whose offsets, moves and calls are added to an extent. */
  static BlockPlan of(List<Statement> procedure, Mapping.Extent extent) {
    return new Survey(extent).block(procedure, List.of());
  }

  /** A loop's tests count as part of its body, since they too run many times. */
  private BlockPlan block(List<Statement> statements, List<Expression> tests) {
    BlockPlan block = new BlockPlan(statements);
    List<BlockPlan> inner = new ArrayList<>(0);
    Effects[] effects = new Effects[statements.size()];
    int lets = 0;
    int scope = temporaries.enter();
    open.add(block);
    block.wanted[effects.length] = read(tests);
    for (int i = 0; i < effects.length; i++) {
      Statement statement = statements.get(i);
      effects[i] = statement.effects();
      block.wanted[i] = statement(statement, effects[i], block, inner);
      if (effects[i].writes() instanceof Expression.Temporary temporary) {
        if (lets == block.uses.length) {
          block.uses = Arrays.copyOf(block.uses, 2 * lets + 4);
        }
        temporaries.define(temporary.index(), new Definition(open.size() - 1, lets++));
      }
    }
    open.remove(open.size() - 1);
    temporaries.leave(scope);
    block.inner = inner.toArray(block.inner);
    propagateWanted(block, effects);
    return block;
  }

  /** Notes a statement in its block, and returns the cells that it reads. */
  private long statement(
      Statement statement, Effects effects, BlockPlan block, List<BlockPlan> inner) {
    boolean repeats = statement.repeats();
    long wanted = repeats ? 0 : read(effects.reads());
    for (List<Statement> statements : statement.blocks()) {
      BlockPlan child = block(statements, repeats ? effects.reads() : List.of());
      inner.add(child);
      block.hasLoops |= repeats || child.hasLoops;
      block.hasCalls |= child.hasCalls;
      block.isQuiet &= child.isQuiet;
      // No copy of a cell outlives a loop's first test.
      wanted |= child.wanted[repeats ? statements.size() : 0];
    }
    if (effects.writes() instanceof Expression.Cell cell) {
      extent.touch(cell.offset());
    }
    block.isQuiet &=
        !repeats
            && (effects.isPure()
                || statement instanceof Statement.Move
                || statement instanceof Lowered.Leave);
    extent.move(effects.distance());
    block.moves |= effects.distance() != 0;
    if (statement instanceof Statement.Scan scan) {
      extent.move(scan.stride());
    } else if (statement instanceof Statement.Call call) {
      extent.callees.add(call.procedure());
      block.hasCalls = true;
    }
    return wanted;
  }

  private static void propagateWanted(BlockPlan block, Effects[] effects) {
    for (int i = effects.length - 1; i >= 0; i--) {
      Statement statement = block.statements.get(i);
      long later = Long.rotateLeft(block.wanted[i + 1], effects[i].distance());
      if (effects[i].writes() instanceof Expression.Cell cell) {
        later &= ~(1L << cell.offset());
      }
      // What follows a leave runs only if the pointer has stayed.
      boolean lost = effects[i].pointer().isLost() && !(statement instanceof Lowered.Leave);
      block.wanted[i] |= lost || statement.repeats() ? 0 : later;
    }
  }

  private long read(List<Expression> expressions) {
    long cells = 0;
    for (int i = 0; i < expressions.size(); i++) {
      Expression expression = expressions.get(i);
      if (expression instanceof Expression.Cell cell) {
        extent.touch(cell.offset());
        cells |= 1L << cell.offset();
      } else if (expression instanceof Expression.Temporary temporary) {
        use(temporary.index());
      } else {
        cells |= read(expression.operands());
      }
    }
    return cells;
  }

  private void use(int index) {
    Definition definition = temporaries.get(index);
    open.get(definition.depth()).uses[definition.let()]++;
    if (definition.depth() + 1 < open.size()) {
      BlockPlan borrower = open.get(definition.depth() + 1);
      if (borrower.borrowed.isEmpty()) {
        borrower.borrowed = new ArrayList<>();
      }
      borrower.borrowed.add(index);
    }
  }
}
