package dev.bf.testkit.fuzz;

import static com.google.common.base.Preconditions.checkNotNull;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.io.Resources;
import com.google.common.primitives.Ints;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** Writes one random program from the rules in {@code idioms.txt}, which explains the notation. */
final class Grammar {
  private static final ImmutableListMultimap<String, String> RULES = load();
  private static final int[] STRIDES = {1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 7, 8, 9, 10, 16};
  private static final int MAX_STRIDE = 70;
  private static final int VARIABLES = 4;
  private static final int CELLS = 12;
  private static final int ARRAY = CELLS + 2;
  private static final int ROW_WIDTH = 12;
  private static final int LANES = 7;

  private final Random random;
  private final StringBuilder code = new StringBuilder();
  private final int stride;
  private List<Integer> variables = List.of();
  private List<Integer> freeScratch = List.of();
  private int rowsInUse;
  private int pointer;

  private Grammar(Random random) {
    this.random = random;
    List<Integer> cells = new ArrayList<>();
    for (int cell = 0; cell < CELLS; cell++) {
      cells.add(cell);
    }
    Collections.shuffle(cells, random);
    useCells(cells);
    stride =
        random.nextInt(8) == 0
            ? random.nextInt(1, MAX_STRIDE)
            : STRIDES[random.nextInt(STRIDES.length)];
  }

  /** A program in which each comma is followed by its {@link InputKind}. */
  static String program(Random random) {
    Grammar grammar = new Grammar(random);
    grammar.expandWithOwnCells("program");
    return grammar.code.toString();
  }

  private void useCells(List<Integer> cells) {
    variables = new ArrayList<>(cells.subList(0, VARIABLES));
    freeScratch = new ArrayList<>(cells.subList(VARIABLES, cells.size()));
  }

  /** Cells beside the mark at the pointer, and now and then beside one of its neighbours. */
  private List<Integer> laneCells() {
    Set<Integer> cells = new LinkedHashSet<>();
    int lanes = Ints.constrainToRange(stride - 1, 1, LANES);
    while (cells.size() < LANES) {
      int element = random.nextInt(10) == 0 ? random.nextInt(-LANES / 2, LANES / 2 + 1) : 0;
      cells.add(pointer + element * stride + 1 + random.nextInt(lanes));
    }
    return List.copyOf(cells);
  }

  private void expandWithOwnCells(String rule) {
    int start = pointer;
    int rowsBefore = rowsInUse;
    List<Integer> variablesBefore = variables;
    List<Integer> scratchBefore = List.copyOf(freeScratch);
    boolean inLanes = rule.startsWith("@");
    if (inLanes) {
      useCells(laneCells());
    } else {
      Collections.shuffle(variables, random);
    }
    Scope scope = new Scope(new HashMap<>(Map.of('s', ARRAY)), new HashMap<>());
    for (int index = 0; index < VARIABLES; index++) {
      scope.cells.put((char) ('a' + index), variables.get(index));
    }
    expand(inLanes ? rule.substring(1) : rule, scope);
    moveTo(start);
    rowsInUse = rowsBefore;
    variables = variablesBefore;
    freeScratch = new ArrayList<>(scratchBefore);
  }

  private void expandAsBefore(String rule, Scope scope) {
    String before = scope.repeats.get(rule);
    if (before != null) {
      code.append(before);
      return;
    }
    int start = pointer;
    int length = code.length();
    expand(rule, scope);
    moveTo(start);
    scope.repeats.put(rule, code.substring(length));
  }

  private void expand(String rule, Scope scope) {
    List<String> alternatives = RULES.get(rule);
    String text = alternatives.get(random.nextInt(alternatives.size()));
    for (int index = 0; index < text.length(); index++) {
      char symbol = text.charAt(index);
      switch (symbol) {
        case '{', '(' -> {
          int end = text.indexOf(symbol == '{' ? '}' : ')', index);
          String inner = text.substring(index + 1, end);
          index = end;
          if (symbol == '(') {
            expandWithOwnCells(inner);
          } else if (inner.startsWith("=")) {
            expandAsBefore(inner.substring(1), scope);
          } else {
            expand(inner, scope);
          }
        }
        case ',' -> code.append(symbol).append(text.charAt(++index));
        case 'R' -> code.append(">".repeat(stride));
        case 'L' -> code.append("<".repeat(stride));
        case '+', '-', '<', '>', '[', ']', '.' -> code.append(symbol);
        case ' ', '_' -> {}
        default -> moveTo(scope.cells.computeIfAbsent(symbol, this::allocate));
      }
    }
  }

  private int allocate(char letter) {
    if (letter == 'w') {
      return -ROW_WIDTH * ++rowsInUse;
    }
    // Once all are taken, any cell will do: the clash is one more near miss.
    return freeScratch.isEmpty()
        ? random.nextInt(CELLS)
        : freeScratch.remove(random.nextInt(Math.min(2, freeScratch.size())));
  }

  private void moveTo(int cell) {
    code.append((cell > pointer ? ">" : "<").repeat(Math.abs(cell - pointer)));
    pointer = cell;
  }

  private static ImmutableListMultimap<String, String> load() {
    ImmutableListMultimap.Builder<String, String> rules = ImmutableListMultimap.builder();
    String rule = null;
    try {
      for (String line :
          Resources.readLines(Resources.getResource(Grammar.class, "idioms.txt"), UTF_8)) {
        if (line.startsWith(" ")) {
          int star = line.indexOf('*');
          int weight = star < 0 ? 1 : Integer.parseInt(line.substring(0, star).strip());
          rules.putAll(checkNotNull(rule), Collections.nCopies(weight, line.substring(star + 1)));
        } else if (!line.isEmpty() && !line.startsWith("#")) {
          rule = line;
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return rules.build();
  }

  /**
   * What one {@code (rule)} has chosen: a cell for each letter, and code for each repeated rule.
   */
  private record Scope(Map<Character, Integer> cells, Map<String, String> repeats) {}
}
