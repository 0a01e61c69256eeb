package dev.bf.lower;

import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts code before walks that does some of their first iterations in a quicker way. */
final class HeadStarts {
  /** Past so many, the rest of a program is left small rather than fast. */
  private static final int MOST = 1 << 14;

  /** The most blocks that a head start nests. */
  private static final int LEVELS = 4;

  /** One such way. */
  interface Maker {
    /** The head start, if any, for a walk whose iterations end with these tape checks. */
    @Nullable Statement make(Walk walk, List<Statement> checks, Span span);
  }

  private final Maker maker;
  private int made;

  private HeadStarts(Maker maker) {
    this.maker = maker;
  }

  static Program add(Program program, Maker maker) {
    HeadStarts starts = new HeadStarts(maker);
    return program.mapProcedures(body -> starts.rewrite(body, 0));
  }

  private List<Statement> rewrite(List<Statement> block, int depth) {
    if (made == MOST || depth + LEVELS > Program.MAX_DEPTH) {
      return block;
    }
    List<Statement> out = new ArrayList<>(block.size());
    for (Statement statement : block) {
      Statement start = statement instanceof Statement.Loop loop && made < MOST ? of(loop) : null;
      if (start != null) {
        out.add(start);
        made++;
      }
      out.add(statement.mapBlocks(inner -> rewrite(inner, depth + 1)));
    }
    return out;
  }

  private @Nullable Statement of(Statement.Loop loop) {
    List<Statement> body = loop.body();
    int end = Walk.firstCheck(body);
    Walk walk = Walk.of(body.subList(0, end), loop.offset(), null);
    return walk == null ? null : maker.make(walk, body.subList(end, body.size()), loop.span());
  }
}
