package dev.bf.backend.elf.internal;

import dev.bf.ir.Expression;
import dev.bf.ir.Statement;
import dev.bf.spi.Walk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Makes a {@link Block} of a procedure, in one walk. */
final class Survey {
  /** Where a temporary was given its value: the depth of the block, and which of its lets. */
  private record Definition(int depth, int let) {}

  private final Scope<Definition> temporaries = new Scope<>();
  private final List<Block> open = new ArrayList<>();
  private final Mapping.Extent extent;

  private Survey(Mapping.Extent extent) {
    this.extent = extent;
  }

  /** The block of a procedure, whose offsets, moves and calls are added to an extent. */
  static Block of(List<Statement> procedure, Mapping.Extent extent) {
    return new Survey(extent).block(procedure, 0);
  }

  /** The block of statements that only restate some already surveyed. */
  static Block of(List<Statement> statements) {
    return of(statements, new Mapping.Extent());
  }

  private Block block(List<Statement> statements, long wantedAtEnd) {
    Block block = new Block(statements);
    List<Block> inner = new ArrayList<>(0);
    int lets = 0;
    int scope = temporaries.enter();
    open.add(block);
    for (int i = 0; i < statements.size(); i++) {
      Statement statement = statements.get(i);
      if (statement instanceof Statement.Assign assign) {
        touch(assign.offset());
        block.wanted[i] = read(assign.value());
      } else if (statement instanceof Statement.Let let) {
        block.wanted[i] = read(let.value());
        if (lets == block.uses.length) {
          block.uses = Arrays.copyOf(block.uses, 2 * lets + 4);
        }
        temporaries.define(let.index(), new Definition(open.size() - 1, lets++));
      } else {
        block.wanted[i] = other(statement, block, inner);
      }
    }
    open.remove(open.size() - 1);
    temporaries.leave(scope);
    block.inner = inner.toArray(block.inner);
    block.size += statements.size();
    for (Block child : inner) {
      block.size += child.size;
      block.hasLoops |= child.hasLoops;
      block.hasCalls |= child.hasCalls;
    }
    propagateWanted(block, wantedAtEnd);
    return block;
  }

  private static void findWalks(int condition, Block body) {
    Statement.If branch = Walk.choiceIn(body.statements);
    if (branch != null) {
      body.inner[0].walk = Walk.ofThen(condition, branch);
      body.inner[1].walk = Walk.ofOtherwise(condition, branch);
    } else {
      body.walk = Walk.ofBody(condition, body.statements);
    }
  }

  /** Notes a statement in its block, and returns the cells that it reads. */
  private long other(Statement statement, Block block, List<Block> inner) {
    if (statement instanceof Statement.Move move) {
      extent.move(move.distance());
      block.shift += move.distance();
    } else if (statement instanceof Statement.Loop loop) {
      Block body = block(loop.body(), touch(loop.offset()));
      inner.add(body);
      findWalks(loop.offset(), body);
      block.hasLoops = true;
      block.fixedShift &= body.isBalanced();
      return touch(loop.offset()) | body.wanted[0];
    } else if (statement instanceof Statement.If branch) {
      long condition = read(branch.condition());
      Block then = block(branch.then(), 0);
      Block otherwise = block(branch.otherwise(), 0);
      inner.add(then);
      inner.add(otherwise);
      block.fixedShift &= then.fixedShift && otherwise.fixedShift && then.shift == otherwise.shift;
      block.shift += then.shift;
      return condition | then.wanted[0] | otherwise.wanted[0];
    } else if (statement instanceof Statement.Write write) {
      return read(write.value());
    } else if (statement instanceof Statement.Read read) {
      return touch(read.offset());
    } else if (statement instanceof Statement.Scan scan) {
      extent.move(scan.stride());
      block.hasLoops = true;
      block.fixedShift = false;
      return touch(scan.offset());
    } else if (statement instanceof Statement.Call call) {
      extent.callees.add(call.procedure());
      block.hasCalls = true;
      block.fixedShift = false;
    } else if (statement instanceof Statement.Seek) {
      block.fixedShift = false;
    }
    return 0;
  }

  private static void propagateWanted(Block block, long atEnd) {
    long wanted = atEnd;
    block.wanted[block.statements.size()] = wanted;
    for (int i = block.statements.size() - 1; i >= 0; i--) {
      Statement statement = block.statements.get(i);
      if (statement instanceof Statement.Assign assign) {
        wanted &= ~(1L << assign.offset());
      } else if (statement instanceof Statement.Move move) {
        wanted = Long.rotateLeft(wanted, move.distance());
      } else if (statement instanceof Statement.Scan
          || statement instanceof Statement.Seek
          || statement instanceof Statement.Loop
          || statement instanceof Statement.Call) {
        wanted = 0;
      }
      wanted |= block.wanted[i];
      block.wanted[i] = wanted;
    }
  }

  private long touch(int offset) {
    extent.touch(offset);
    return 1L << offset;
  }

  private long read(Expression expression) {
    if (expression instanceof Expression.Cell cell) {
      return touch(cell.offset());
    } else if (expression instanceof Expression.Binary binary) {
      return read(binary.left()) | read(binary.right());
    } else if (expression instanceof Expression.Select select) {
      return read(select.condition()) | read(select.then()) | read(select.otherwise());
    } else if (expression instanceof Expression.Temporary temporary) {
      use(temporary.index());
    }
    return 0;
  }

  private void use(int index) {
    Definition definition = temporaries.get(index);
    open.get(definition.depth()).uses[definition.let()]++;
    if (definition.depth() + 1 < open.size()) {
      Block borrower = open.get(definition.depth() + 1);
      if (borrower.borrowed.isEmpty()) {
        borrower.borrowed = new ArrayList<>();
      }
      borrower.borrowed.add(index);
    }
  }
}
