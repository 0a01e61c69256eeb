package dev.bf.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** What the nodes do with their lists. */
final class Lists {
  private Lists() {}

  static <T> List<T> map(List<T> items, UnaryOperator<T> rewrite) {
    List<T> result = new ArrayList<>(items.size());
    for (T item : items) {
      result.add(rewrite.apply(item));
    }
    return result;
  }

  /** Whether two blocks hold the very same objects. */
  static boolean areSame(List<Statement> block, List<Statement> other) {
    boolean same = block.size() == other.size();
    for (int index = 0; same && index < block.size(); index++) {
      same = block.get(index) == other.get(index);
    }
    return same;
  }
}
