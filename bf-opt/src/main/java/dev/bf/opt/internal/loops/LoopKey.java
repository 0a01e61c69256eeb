package dev.bf.opt.internal.loops;

import dev.bf.ir.Expression;
import dev.bf.ir.Statement;
import java.util.List;
import java.util.Optional;

/** Spells code that only computes and moves as a key, which is the same wherever it stands. */
final class LoopKey implements Expression.Visitor<LoopKey> {
  private final StringBuilder key = new StringBuilder();

  private LoopKey() {}

  /** A text that two loops share just if they differ only in their spans. */
  static Optional<String> of(Statement.Loop loop) {
    LoopKey shape = new LoopKey();
    return shape.add(loop) ? Optional.of(shape.key.toString()) : Optional.empty();
  }

  private boolean add(Statement statement) {
    if (statement instanceof Statement.Assign assign) {
      assign.value().accept(node('=', assign.offset()));
    } else if (statement instanceof Statement.Let let) {
      let.value().accept(node('l', let.index()));
    } else if (statement instanceof Statement.Move move) {
      node('>', move.distance());
    } else if (statement instanceof Statement.Loop loop) {
      return node('[', loop.offset()).add(loop.body());
    } else if (statement instanceof Statement.If branch) {
      return branch.condition().accept(node('i', 0)).add(branch.then()) && add(branch.otherwise());
    } else if (statement instanceof Statement.Scan scan) {
      node('s', scan.offset()).node('s', scan.stride()).number(scan.until()).number(scan.add());
    } else {
      return false;
    }
    return true;
  }

  private boolean add(List<Statement> block) {
    node('{', block.size());
    for (Statement statement : block) {
      if (!add(statement)) {
        return false;
      }
    }
    return true;
  }

  private LoopKey node(char kind, int number) {
    key.append(kind).append((char) number).append((char) (number >>> Character.SIZE));
    return this;
  }

  @Override
  public LoopKey constant(Expression.Constant constant) {
    return number(constant.value());
  }

  private LoopKey number(long value) {
    return node('#', (int) value).node('#', (int) (value >>> Integer.SIZE));
  }

  @Override
  public LoopKey cell(Expression.Cell cell) {
    return node('c', cell.offset());
  }

  @Override
  public LoopKey temporary(Expression.Temporary temporary) {
    return node('t', temporary.index());
  }

  @Override
  public LoopKey binary(Expression.Binary binary) {
    return binary.right().accept(binary.left().accept(node('b', binary.operator().ordinal())));
  }

  @Override
  public LoopKey select(Expression.Select select) {
    select.condition().accept(node('?', 0));
    return select.otherwise().accept(select.then().accept(this));
  }

  @Override
  public LoopKey outside(Expression.Outside outside) {
    return node('o', outside.first()).node('o', outside.last());
  }
}
