package dev.bf.opt.internal.symbolic;

import dev.bf.ir.Expression;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.opt.internal.OffsetMap;
import dev.bf.opt.internal.symbolic.Atom.Kind;
import java.util.ArrayList;
import java.util.Arrays;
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
    int[] offsets = effect.changed();
    Arrays.sort(offsets);
    if (needsScheduling(effect, offsets)) {
      new Scheduler(effect, span, out).emit(offsets);
      return;
    }
    Speller speller = new Speller(effect.algebra());
    for (int offset : offsets) {
      out.add(new Statement.Assign(offset, speller.spell(effect.get(offset)), span));
    }
  }

  /** Most effects only set cells and add constants to them. */
  private static boolean needsScheduling(Effect effect, int[] offsets) {
    for (int offset : offsets) {
      Value value = effect.get(offset);
      if (!value.isConstant() && !value.isCellPlusConstant(offset)) {
        return true;
      }
    }
    return false;
  }

  /** The statements for an effect. */
  public static List<Statement> statements(Effect effect, Span span) {
    List<Statement> out = new ArrayList<>();
    emit(effect, span, out);
    return out;
  }

  /**
   * The statements for an effect whose formulas may use {@link #UNKNOWN}, which they leave alone.
   */
  public static List<Statement> statementsWithUnknown(Effect effect, Span span) {
    Scheduler scheduler = new Scheduler(effect, span, new ArrayList<>());
    scheduler.temporaries = 1;
    int[] offsets = effect.changed();
    Arrays.sort(offsets);
    scheduler.emit(offsets);
    return scheduler.out;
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

  private void emit(int[] waiting) {
    for (int offset : waiting) {
      count(effect.get(offset));
    }
    OffsetMap<Integer> readers = new OffsetMap<>();
    for (int left = waiting.length; left > 0; ) {
      readers.clear();
      for (int index = 0; index < left; index++) {
        collectReads(effect.get(waiting[index]), waiting[index], readers);
      }
      int blocked = 0;
      for (int index = 0; index < left; index++) {
        int offset = waiting[index];
        if (readers.containsKey(offset)) {
          waiting[blocked++] = offset;
        } else {
          out.add(new Statement.Assign(offset, spell(effect.get(offset)), span));
        }
      }
      if (blocked == left) {
        int saved = cellOnCycle(waiting[0], readers);
        save(new Atom(Kind.CELL, saved), new Expression.Cell(saved));
      }
      left = blocked;
    }
  }

  /**
   * One of some cells that wait for each other in a ring, given a cell of many that all wait.
   * Saving those that only wait for the ring would free nothing else, and could use up the
   * temporaries.
   */
  private static int cellOnCycle(int blocked, OffsetMap<Integer> readers) {
    Set<Integer> seen = new HashSet<>();
    int cell = blocked;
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

  /** Notes a store as the reader of the other cells that its formula has yet to load. */
  private void collectReads(Value value, int stored, OffsetMap<Integer> readers) {
    for (Atom atom : value.atoms) {
      // A select tests a bare cell itself, even if the test has a temporary.
      if (!computed.isEmpty() && computed.containsKey(atom) && !isCellTest(atom)) {
        continue;
      }
      if (atom.kind == Kind.CELL && atom.offset != stored && !readers.containsKey(atom.offset)) {
        readers.put(atom.offset, stored);
      }
      for (Value operand : atom.operands) {
        collectReads(operand, stored, readers);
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
    if (atom.operands.length == 0) {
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
