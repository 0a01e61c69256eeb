package dev.bf.opt.internal.passes;

import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.opt.internal.OffsetMap;
import dev.bf.opt.internal.analysis.Facts;
import dev.bf.opt.internal.symbolic.Algebra;
import dev.bf.opt.internal.symbolic.Effect;
import dev.bf.opt.internal.symbolic.Scheduler;
import dev.bf.opt.internal.symbolic.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A block being built. Stores are held back as formulas and constant output as text, so that they
 * merge, until a statement comes that needs them done.
 */
final class PendingBlock {
  /** Merging copies formulas, so past these sizes it costs more than the stores that it saves. */
  private static final int MAX_FORMULA = 14;

  private static final int MAX_PENDING = 96;
  private static final int MAX_PRINT = 4096;

  private final Algebra algebra;
  private final Facts facts;
  private final List<Statement> out = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();

  /** The constants that cells with a pending store still hold. */
  private final OffsetMap<Value> overwritten = new OffsetMap<>();

  private Effect stores;
  private Span storeSpan = Span.NONE;
  private Span textSpan = Span.NONE;

  PendingBlock(Algebra algebra, Facts facts) {
    this.algebra = algebra;
    this.facts = facts;
    stores = new Effect(algebra);
  }

  /** What is known here, with the pending stores taken as done. */
  Facts facts() {
    return facts;
  }

  /** Adds stores whose formulas are over the cells as they are at this point. */
  void store(Effect effect, Span span) {
    int[] offsets = effect.changed();
    int count = offsets.length;
    Value[] values = new Value[count];
    if (!restate(effect, offsets, values).orElse(false)) {
      flush();
      if (restate(effect, offsets, values).isEmpty()) {
        // With nothing pending, the formulas are right as they stand.
        for (int index = 0; index < count; index++) {
          values[index] = effect.get(offsets[index]);
        }
      }
    }
    for (int index = 0; index < count; index++) {
      put(offsets[index], values[index]);
    }
    storeSpan = storeSpan.union(span);
  }

  /** Adds one store, of a constant or of a constant more than the cell holds. */
  void store(int offset, boolean adds, long number, Span span) {
    if (stores.count() >= MAX_PENDING) {
      flush();
    }
    put(offset, adds ? algebra.add(current(offset), number) : algebra.constant(number));
    storeSpan = storeSpan.union(span);
  }

  private void put(int offset, Value value) {
    Value held = stores.changes(offset) ? overwritten.get(offset) : facts.value(offset);
    if (held != null && held.isConstant()) {
      overwritten.put(offset, held);
    }
    stores.set(offset, value.equals(held) ? Value.cell(offset) : value);
    facts.set(offset, value);
  }

  /** Whether the formulas stay small when restated; nothing if the budget cannot pay for that. */
  private Optional<Boolean> restate(Effect effect, int[] offsets, Value[] values) {
    return algebra.budget().attempt(() -> Optional.of(substitute(effect, offsets, values)));
  }

  /** Restates formulas over the cells before the pending stores; false if they grow too much. */
  private boolean substitute(Effect effect, int[] offsets, Value[] values) {
    int total = stores.size() + stores.count();
    boolean small = true;
    for (int index = 0; index < offsets.length; index++) {
      Value value = effect.get(offsets[index]);
      values[index] = value.isConstant() ? value : algebra.substitute(value, this::current);
      small &= values[index].size() <= Math.max(MAX_FORMULA, value.size());
      total += values[index].size();
    }
    return small && total <= MAX_PENDING;
  }

  /** The formula for a cell here, over the cells before the pending stores. */
  private Value current(int offset) {
    return stores.changes(offset) ? stores.get(offset) : facts.value(offset);
  }

  void print(String bytes, Span span) {
    if (text.length() >= MAX_PRINT) {
      flushText();
    }
    text.append(bytes);
    textSpan = textSpan.union(span);
  }

  /** Adds a statement, after all that is pending. The caller keeps the facts up to date. */
  void add(Statement statement) {
    flush();
    out.add(statement);
  }

  /** All that the block does, if that is just its pending stores. */
  Optional<Effect> asEffect() {
    return out.isEmpty() && text.isEmpty() ? Optional.of(stores) : Optional.empty();
  }

  List<Statement> finish() {
    flush();
    return out;
  }

  private void flush() {
    // Text goes first: if a store exhausts the tape, earlier output must be out.
    flushText();
    if (stores.count() > 0) {
      Scheduler.emit(stores, storeSpan, out);
      stores = new Effect(algebra);
    }
    overwritten.clear();
    storeSpan = Span.NONE;
  }

  private void flushText() {
    if (!text.isEmpty()) {
      out.add(new Statement.Print(text.toString(), textSpan));
      text.setLength(0);
      textSpan = Span.NONE;
    }
  }
}
