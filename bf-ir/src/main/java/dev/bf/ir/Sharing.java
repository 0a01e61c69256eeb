package dev.bf.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Lets equal statements be one object, which is how a huge program fits in memory. */
public final class Sharing {
  private static final int MAX_KNOWN = 1 << 18;

  private final Map<Statement, Statement> known = new HashMap<>();
  private final Map<List<Statement>, List<Statement>> procedures = new HashMap<>();
  private final IdentityHashMap<List<Statement>, List<Statement>> rewritten =
      new IdentityHashMap<>();

  /** An equal body, which is the same object for equal procedures. */
  public List<Statement> shareProcedure(List<Statement> body) {
    List<Statement> shared = procedures.get(body);
    if (shared == null) {
      shared = share(body);
      procedures.put(shared, shared);
    }
    return shared;
  }

  /** The rewritten body of a procedure. Procedures that are one object are rewritten once. */
  public List<Statement> rewriteOnce(List<Statement> body, UnaryOperator<List<Statement>> rewrite) {
    return rewritten.computeIfAbsent(body, same -> shareIfChanged(rewrite.apply(same), same));
  }

  private List<Statement> shareIfChanged(List<Statement> body, List<Statement> old) {
    return Lists.areSame(body, old) ? old : share(body);
  }

  private List<Statement> share(List<Statement> block) {
    List<Statement> shared = new ArrayList<>(block.size());
    for (Statement statement : block) {
      shared.add(share(statement));
    }
    return List.copyOf(shared);
  }

  private Statement share(Statement statement) {
    if (!statement.span().isEmpty() || hasNestedBlocks(statement)) {
      return statement.mapBlocks(this::share);
    }
    Statement shared = known.get(statement);
    if (shared == null) {
      if (known.size() == MAX_KNOWN) {
        known.clear();
      }
      shared = statement.mapBlocks(this::share);
      known.put(shared, shared);
    }
    return shared;
  }

  private static boolean hasNestedBlocks(Statement statement) {
    for (List<Statement> block : statement.blocks()) {
      for (Statement inner : block) {
        if (!inner.blocks().isEmpty()) {
          return true;
        }
      }
    }
    return false;
  }
}
