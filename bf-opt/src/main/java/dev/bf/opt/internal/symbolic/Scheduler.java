package dev.bf.opt.internal.symbolic;

import dev.bf.ir.Expression;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.opt.internal.symbolic.Atom.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Turns an effect into statements. What is needed twice is computed once, and no cell is stored
 * while a formula still needs its old value.
 */
public final class Scheduler extends Speller {
  /** Formulas nested deeper get a temporary, so that expressions stay within the IR's limit. */
  private static final int MAX_NESTING = 3;

  private final Effect effect;
  private final Span span;
  private final List<Statement> out;
  private final Map<Object, Integer> uses = new HashMap<>();
  private final Map<Object, Expression> computed = new HashMap<>();
  private int temporaries;
  private int nesting;

  private Scheduler(Effect effect, Span span, List<Statement> out) {
    super(effect.algebra());
    this.effect = effect;
    this.span = span;
    this.out = out;
  }

  /** Adds the statements for an effect to a block. */
  public static void emit(Effect effect, Span span, List<Statement> out) {
    new Scheduler(effect, span, out).emit();
  }

  /** The statements for an effect. */
  public static List<Statement> statements(Effect effect, Span span) {
    List<Statement> out = new ArrayList<>();
    emit(effect, span, out);
    return out;
  }

  /** About how many instructions an effect takes. */
  public static int cost(Effect effect) {
    Scheduler counter = new Scheduler(effect, Span.NONE, List.of());
    int cost = 0;
    for (int offset : effect.changed()) {
      cost += 1 + counter.count(effect.get(offset));
    }
    return cost;
  }

  private void emit() {
    List<Integer> waiting = new ArrayList<>(effect.changed());
    Collections.sort(waiting);
    for (int offset : waiting) {
      count(effect.get(offset));
    }
    while (!waiting.isEmpty()) {
      Set<Integer> needed = new HashSet<>();
      for (int offset : waiting) {
        collectReads(effect.get(offset), offset, needed);
      }
      List<Integer> blocked = new ArrayList<>();
      for (int offset : waiting) {
        if (needed.contains(offset)) {
          blocked.add(offset);
        } else {
          out.add(new Statement.Assign(offset, spell(effect.get(offset)), span));
        }
      }
      if (blocked.size() == waiting.size()) {
        int saved = cellOnCycle(blocked);
        save(new Atom(Kind.CELL, saved), new Expression.Cell(saved));
      }
      waiting = blocked;
    }
  }

  /**
   * One of some cells that wait for each other in a ring, given cells that all wait. Saving those
   * that only wait for the ring would free nothing else, and could use up the temporaries.
   */
  private int cellOnCycle(List<Integer> blocked) {
    Map<Integer, Integer> readers = new HashMap<>();
    for (int offset : blocked) {
      Set<Integer> reads = new HashSet<>();
      collectReads(effect.get(offset), offset, reads);
      for (int read : reads) {
        readers.putIfAbsent(read, offset);
      }
    }
    Set<Integer> seen = new HashSet<>();
    int cell = blocked.get(0);
    while (seen.add(cell)) {
      cell = Objects.requireNonNull(readers.get(cell));
    }
    return cell;
  }

  /** Counts a use of a formula; returns the cost of the parts not met before. */
  private int count(Value value) {
    if (isSum(value) && uses.merge(value, 1, Integer::sum) > 1) {
      return 0;
    }
    int cost = value.constant() == 0 || value.isConstant() ? 0 : 1;
    for (Atom atom : value.atoms) {
      cost++;
      if (atom.kind != Kind.CELL && uses.merge(atom, 1, Integer::sum) == 1) {
        for (Value operand : atom.operands) {
          cost += count(operand);
        }
        cost +=
            atom.kind == Kind.QUOTIENT || atom.kind == Kind.REMAINDER
                ? divisionCost(atom.operands[1])
                : 0;
      }
    }
    return cost;
  }

  private static int divisionCost(Value divisor) {
    if (!divisor.isConstant()) {
      return 16;
    }
    return Long.bitCount(divisor.constant()) == 1 ? 0 : 3;
  }

  /** Finds the cells, other than the one being stored, that a formula has yet to load. */
  private void collectReads(Value value, int stored, Set<Integer> reads) {
    for (Atom atom : value.atoms) {
      // A select tests a bare cell itself, even if the test has a temporary.
      if (!computed.isEmpty() && computed.containsKey(atom) && !isCellTest(atom)) {
        continue;
      }
      if (atom.kind == Kind.CELL && atom.offset != stored) {
        reads.add(atom.offset);
      }
      for (Value operand : atom.operands) {
        collectReads(operand, stored, reads);
      }
    }
  }

  @Override
  public Expression spell(Value value) {
    if (!isSum(value) || uses.getOrDefault(value, 0) < 2) {
      return super.spell(value);
    }
    Expression known = computed.get(value);
    return known != null ? known : save(value, super.spell(value));
  }

  @Override
  Expression spell(Atom atom) {
    Expression known = computed.isEmpty() ? null : computed.get(atom);
    if (known != null) {
      return known;
    }
    if (atom.kind == Kind.CELL) {
      return super.spell(atom);
    }
    int outer = nesting;
    boolean saved = uses.getOrDefault(atom, 0) > 1 || nesting == MAX_NESTING;
    nesting = saved ? 1 : nesting + 1;
    Expression expression = super.spell(atom);
    nesting = outer;
    return saved ? save(atom, expression) : expression;
  }

  private Expression save(Object formula, Expression expression) {
    Expression temporary = new Expression.Temporary(temporaries);
    out.add(new Statement.Let(temporaries++, expression, span));
    computed.put(formula, temporary);
    return temporary;
  }

  private static boolean isSum(Value value) {
    return value.atoms.length > 1;
  }
}
