package dev.bf.lower;

import dev.bf.ir.Expression;
import dev.bf.ir.Expression.Cell;
import dev.bf.ir.Expression.Local;
import dev.bf.ir.Lowered;
import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps the cells of a loop that stays in one place in locals, and stores them when it ends. If
 * locals are scarce, an inner loop borrows those that it has no use for.
 */
final class Locals {
  /** In a longer loop, going through memory for a few cells is a small part of an iteration. */
  private static final int MAX_PARTLY_KEPT = 120;

  /** The blocks that a loop gains: an if and a with. */
  private static final int LEVELS = 2;

  private final int limit;
  private final boolean partly;

  /** For each local, the place of its cell. */
  private final List<Integer> places = new ArrayList<>();

  /** The place of the pointer, which matters only while there are locals. */
  private int position;

  private Locals(int limit, boolean partly) {
    this.limit = limit;
    this.partly = partly;
  }

  static Program keep(Program program, int limit, boolean partly) {
    return program.mapProcedures(body -> new Locals(limit, partly).rewrite(body, 0));
  }

  private List<Statement> rewrite(List<Statement> block, int depth) {
    List<Statement> out = new ArrayList<>(block.size());
    for (Statement statement : block) {
      if (statement instanceof Statement.Loop loop) {
        out.add(loop(loop, depth));
      } else if (statement instanceof Statement.Assign assign && indexOf(assign.offset()) >= 0) {
        Expression value = substitute(assign.value());
        out.add(new Lowered.Keep(indexOf(assign.offset()), value, assign.span()));
      } else if (statement instanceof Statement.Read read && indexOf(read.offset()) >= 0) {
        int index = indexOf(read.offset());
        out.addAll(List.of(store(index, read.span()), read, load(index, read.span())));
      } else {
        out.add(plain(statement, depth));
      }
    }
    return out;
  }

  private Statement plain(Statement statement, int depth) {
    if (places.isEmpty()) {
      return statement.mapBlocks(inner -> rewrite(inner, depth + 1));
    }
    int start = position + statement.effects().distance();
    position = start;
    return statement
        .rewritten(0, this::substitute)
        .mapBlocks(
            inner -> {
              position = start;
              return rewrite(inner, depth + 1);
            });
  }

  private Statement loop(Statement.Loop loop, int depth) {
    List<CellUsage.Use> wanted = wantedBy(loop, depth);
    List<CellUsage.Use> missing = new ArrayList<>(wanted);
    missing.removeIf(use -> indexOf(use.offset) >= 0);
    if (missing.isEmpty()) {
      return repeat(loop, depth);
    }
    Span span = loop.span();
    Expression entered = substitute(new Cell(loop.offset()));
    List<Integer> outer = List.copyOf(places);
    List<Expression> loads = new ArrayList<>();
    List<Statement> code = new ArrayList<>();
    for (CellUsage.Use use : missing) {
      if (places.size() < limit) {
        places.add(position + use.offset);
        loads.add(new Cell(use.offset));
      } else {
        int index = unwanted(wanted);
        code.add(store(index, span));
        places.set(index, position + use.offset);
        code.add(load(index, span));
      }
    }
    code.add(repeat(loop, depth + LEVELS));
    for (CellUsage.Use use : missing) {
      if (use.written) {
        code.add(store(indexOf(use.offset), span));
      }
    }
    places.subList(outer.size(), places.size()).clear();
    for (int index = 0; index < outer.size(); index++) {
      if (!outer.get(index).equals(places.set(index, outer.get(index)))) {
        code.add(load(index, span));
      }
    }
    List<Statement> scoped =
        loads.isEmpty() ? code : List.of(new Lowered.With(outer.size(), loads, code, span));
    return new Statement.If(entered, scoped, List.of(), span);
  }

  /** The cells that a loop should have in locals, best first. */
  private List<CellUsage.Use> wantedBy(Statement.Loop loop, int depth) {
    CellUsage usage = null;
    if (partly) {
      usage = CellUsage.of(loop, Integer.MAX_VALUE, MAX_PARTLY_KEPT);
    } else if (places.isEmpty()) {
      usage = CellUsage.of(loop, limit, Integer.MAX_VALUE);
    }
    if (usage == null || depth + usage.height + LEVELS >= Program.MAX_DEPTH) {
      return List.of();
    }
    usage.uses.removeIf(use -> partly && !use.read);
    return usage.uses.subList(0, Math.min(limit, usage.uses.size()));
  }

  /** A local whose cell is not among these. */
  private int unwanted(List<CellUsage.Use> wanted) {
    List<Integer> others = new ArrayList<>(places);
    for (CellUsage.Use use : wanted) {
      others.remove((Integer) (position + use.offset));
    }
    return places.indexOf(others.get(0));
  }

  private Statement repeat(Statement.Loop loop, int depth) {
    return indexOf(loop.offset()) < 0
        ? loop.mapBlocks(body -> rewrite(body, depth + 1))
        : plain(Lowered.Until.of(loop), depth);
  }

  private int indexOf(int offset) {
    return places.isEmpty() ? -1 : places.indexOf(position + offset);
  }

  private Statement load(int index, Span span) {
    return new Lowered.Keep(index, new Cell(places.get(index) - position), span);
  }

  private Statement store(int index, Span span) {
    return new Statement.Assign(places.get(index) - position, new Local(index), span);
  }

  private Expression substitute(Expression expression) {
    return expression instanceof Cell cell && indexOf(cell.offset()) >= 0
        ? new Local(indexOf(cell.offset()))
        : expression.mapOperands(this::substitute);
  }
}
