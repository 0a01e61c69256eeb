package dev.bf.lower;

import dev.bf.ir.CellSize;
import dev.bf.ir.Expression;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/**
 * The cells that end a list of exits, gathered in little-endian words of 64 bits. A few loads then
 * tell whether any of them is not zero. A word may reach up to seven bytes beyond the last cell.
 *
 * @param others the exits before those cells, which are to be tested first
 * @param words for each mask of the bits that matter, the offsets of the cells that start a word;
 *     empty if words would save nothing
 */
public record CellWords(List<Expression> others, Map<Long, List<Integer>> words) {
  /** Takes a loop's exits apart. */
  public static CellWords of(List<Expression> exits, CellSize size) {
    TreeSet<Integer> cells = new TreeSet<>();
    int first = exits.size();
    while (first > 0
        && exits.get(first - 1) instanceof Expression.Cell cell
        && (cells.isEmpty() || Math.abs(cell.offset() - cells.first()) <= TapeLayout.SLACK)) {
      cells.add(cell.offset());
      first--;
    }
    Map<Long, List<Integer>> words = new LinkedHashMap<>();
    int loads = 0;
    for (; !cells.isEmpty(); loads++) {
      int start = cells.first();
      long mask = 0;
      while (!cells.isEmpty() && (cells.first() - start) * size.bytes() < Long.BYTES) {
        mask |= size.mask() << ((cells.first() - start) * size.bits());
        cells.remove(cells.first());
      }
      words.computeIfAbsent(mask, unused -> new ArrayList<>()).add(start);
    }
    return loads < exits.size() - first
        ? new CellWords(exits.subList(0, first), words)
        : new CellWords(exits, Map.of());
  }
}
