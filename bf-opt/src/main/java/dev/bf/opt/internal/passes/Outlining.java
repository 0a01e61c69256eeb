package dev.bf.opt.internal.passes;

import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Makes one procedure of the copies of a large loop in a very large program, so that the later
 * passes work on it once. Compilers write such programs, with a copy for each use of an operation.
 * A call hides what is known of the cells, which is why a smaller program is left as it is.
 */
final class Outlining {
  private static final int MIN_PROGRAM = 1 << 17;
  private static final int MIN_LOOP = 16;
  private static final int MAX_LOOP = 4096;

  /** A smaller loop may have a closed form as a whole, so nothing is taken out of it. */
  private static final int MIN_HOST = 400;

  private final UnaryOperator<List<Statement>> rewriter = this::rewrite;
  private final Map<Copies, Copies> known = new HashMap<>();
  private final List<List<Statement>> outlined = new ArrayList<>();
  private final int firstOutlined;

  private Outlining(Program program) {
    firstOutlined = program.procedures().size();
  }

  static Program apply(Program program) {
    int[] size = {0};
    program.forEachStatement(statement -> size[0]++);
    if (size[0] < MIN_PROGRAM) {
      return program;
    }
    Outlining pass = new Outlining(program);
    List<List<Statement>> procedures =
        new ArrayList<>(program.mapProcedures(pass.rewriter).procedures());
    procedures.addAll(pass.outlined);
    return program.withProcedures(procedures);
  }

  private List<Statement> rewrite(List<Statement> block) {
    List<Statement> result = new ArrayList<>(block.size());
    for (int index = 0; index < block.size(); index++) {
      Statement statement = block.get(index);
      result.add(
          statement instanceof Statement.Loop loop ? rewrite(loop) : statement.mapBlocks(rewriter));
    }
    return result;
  }

  private Statement rewrite(Statement.Loop loop) {
    Copies fresh = new Copies(loop);
    if (!fresh.measure(loop)) {
      return loop.mapBlocks(rewriter);
    }
    Copies earlier = fresh.size < MIN_LOOP ? null : known.putIfAbsent(fresh, fresh);
    if (earlier == null) {
      return fresh.size < MIN_HOST ? loop : loop.mapBlocks(rewriter);
    }
    if (earlier.procedure == 0) {
      earlier.procedure = firstOutlined + outlined.size();
      outlined.add(List.of(unplaced(loop)));
    }
    return new Statement.Call(earlier.procedure, loop.span());
  }

  /** Shared code has no place in the source, as any that it named would be wrong for most calls. */
  private static Statement unplaced(Statement statement) {
    if (statement instanceof Statement.Move move) {
      return new Statement.Move(move.distance(), Span.NONE);
    } else if (statement instanceof Statement.Assign assign) {
      return new Statement.Assign(assign.offset(), assign.value(), Span.NONE);
    }
    Statement.Loop loop = (Statement.Loop) statement;
    List<Statement> body = new ArrayList<>(loop.body().size());
    for (Statement inner : loop.body()) {
      body.add(unplaced(inner));
    }
    return new Statement.Loop(loop.offset(), body, Span.NONE);
  }

  /** The loops that differ from one only in their spans. */
  private static final class Copies {
    private final Statement.Loop first;
    private int size;
    private int hash;
    private int procedure;

    Copies(Statement.Loop first) {
      this.first = first;
    }

    /** Returns false for code that is too large, or does more than move, assign and loop. */
    boolean measure(Statement statement) {
      if (statement instanceof Statement.Move move) {
        hash = 31 * hash + move.distance();
      } else if (statement instanceof Statement.Assign assign) {
        hash = 37 * hash + assign.offset() + assign.value().hashCode();
      } else if (statement instanceof Statement.Loop loop) {
        hash = 41 * hash + loop.offset() + loop.body().size();
        for (int index = 0; index < loop.body().size(); index++) {
          if (!measure(loop.body().get(index))) {
            return false;
          }
        }
      } else {
        return false;
      }
      return ++size <= MAX_LOOP;
    }

    @Override
    public int hashCode() {
      return hash;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Copies copies && areAlike(first, copies.first);
    }

    private static boolean areAlike(Statement one, Statement other) {
      if (one instanceof Statement.Move a && other instanceof Statement.Move b) {
        return a.distance() == b.distance();
      } else if (one instanceof Statement.Assign a && other instanceof Statement.Assign b) {
        return a.offset() == b.offset() && a.value().equals(b.value());
      } else if (one instanceof Statement.Loop a && other instanceof Statement.Loop b) {
        boolean alike = a.offset() == b.offset() && a.body().size() == b.body().size();
        for (int index = 0; alike && index < a.body().size(); index++) {
          alike = areAlike(a.body().get(index), b.body().get(index));
        }
        return alike;
      }
      return false;
    }
  }
}
