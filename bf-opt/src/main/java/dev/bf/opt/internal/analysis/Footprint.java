package dev.bf.opt.internal.analysis;

import dev.bf.ir.Effects;
import dev.bf.ir.Expression;
import dev.bf.ir.Statement;
import dev.bf.opt.internal.OffsetMap;
import dev.bf.opt.internal.symbolic.Algebra;
import dev.bf.opt.internal.symbolic.Value;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.OptionalLong;

/** A quick summary of what a block may do to the tape, whatever the tape holds. */
public final class Footprint {
  private final Cache cache;

  // Keyed by offset from the start, or from where the pointer was last lost.
  private final OffsetMap<Change> changes = new OffsetMap<>();
  private boolean lost;
  private boolean silent = true;
  private boolean testsPointer;
  private int distance;
  private int size;

  private Footprint(Cache cache) {
    this.cache = cache;
  }

  /** Whether the block moves the pointer by an amount that is not known. */
  public boolean losesPointer() {
    return lost;
  }

  public boolean isBalanced() {
    return !lost && distance == 0;
  }

  /** Whether the block is sure to end elsewhere than it began. */
  public boolean alwaysMoves() {
    return !lost && distance != 0;
  }

  /** How far the block moves, unless it loses the pointer. */
  public int distance() {
    return distance;
  }

  /** The changes by offset from the start; all of them, unless the block loses the pointer. */
  public OffsetMap<Change> changes() {
    return changes;
  }

  /** Whether the cell at an offset from the final pointer is sure to be zero. */
  public boolean endsWithZeroAt(int offset) {
    Change change = changes.get(distance + offset);
    return change != null && change.kind == Kind.SET && change.value == 0;
  }

  /** The number of statements, counting those in inner blocks. */
  public int size() {
    return size;
  }

  /** Whether the block only computes and moves. */
  public boolean isSilent() {
    return silent;
  }

  /** Whether the block minds the edges of the tape. */
  public boolean testsPointer() {
    return testsPointer;
  }

  /** Whether the block only stores constants. */
  public boolean onlySets() {
    for (int entry = 0; entry < changes.size(); entry++) {
      if (changes.valueAt(entry).kind != Kind.SET) {
        return false;
      }
    }
    return isBalanced() && silent;
  }

  /** A constant for the cell at an offset from the final pointer, if the facts before tell one. */
  public Value valueAtEnd(int offset, Facts before, Algebra algebra) {
    Change change = changes.getOrDefault(distance + offset, Change.NONE);
    Value old = lost ? Value.cell(offset) : before.value(distance + offset);
    return switch (change.kind) {
      case SET -> algebra.constant(change.value);
      case MAYBE_SET -> old.equals(algebra.constant(change.value)) ? old : Value.cell(offset);
      case ADD -> algebra.add(old, change.value);
      case UNKNOWN -> Value.cell(offset);
    };
  }

  /** Turns the facts before the block into those after it. */
  public void applyTo(Facts facts, Algebra algebra) {
    if (lost) {
      facts.losePointer();
    }
    for (int place : changes.offsets()) {
      facts.set(place, valueAtEnd(place - distance, facts, algebra));
    }
    facts.move(distance);
  }

  /** Keeps only the facts that hold after any number of runs of the block. */
  public void applyRepeatedlyTo(Facts facts, Algebra algebra) {
    OffsetMap<Value> kept = new OffsetMap<>();
    for (int entry = 0; entry < changes.size(); entry++) {
      int offset = changes.offsetAt(entry) - distance;
      Value value = algebra.constant(changes.valueAt(entry).value);
      Kind kind = changes.valueAt(entry).kind;
      boolean restored = kind == Kind.SET || (kind == Kind.MAYBE_SET && isBalanced());
      kept.put(offset, restored && facts.holds(offset, value) ? value : Value.cell(offset));
    }
    if (!isBalanced()) {
      facts.losePointer();
    }
    for (int entry = 0; entry < kept.size(); entry++) {
      facts.set(kept.offsetAt(entry), kept.valueAt(entry));
    }
  }

  /** The facts at the start of every trip of a loop over the block. */
  public Facts invariants(Facts before, Algebra algebra) {
    Facts inside = before.inner();
    applyRepeatedlyTo(inside, algebra);
    return inside;
  }

  private void add(Statement statement) {
    size++;
    if (statement instanceof Statement.Assign assign) {
      assign(assign);
      return;
    }
    Effects effects = statement.effects();
    silent &= !effects.interacts();
    if (statement instanceof Statement.Loop loop) {
      perhaps(cache.of(loop.body()));
      set(loop.offset(), 0);
    } else if (statement instanceof Statement.If branch) {
      testsPointer |= branch.condition() instanceof Expression.Outside;
      Footprint then = cache.of(branch.then());
      perhaps(then);
      perhaps(cache.of(branch.otherwise()));
      if (branch.condition() instanceof Expression.Cell cell
          && branch.otherwise().isEmpty()
          && then.endsWithZeroAt(cell.offset())) {
        set(cell.offset(), 0);
      }
    } else if (statement instanceof Statement.Scan scan) {
      losePointer();
      set(scan.offset(), scan.until());
    } else if (effects.pointer().isLost() || effects.touchesAnyCell()) {
      losePointer();
    } else if (!statement.blocks().isEmpty()) {
      silent = false;
      losePointer();
    } else if (effects.writes() instanceof Expression.Cell cell) {
      changes.put(distance + cell.offset(), Change.UNKNOWN);
    }
    distance += effects.distance();
  }

  private void assign(Statement.Assign assign) {
    if (assign.value() instanceof Expression.Constant constant) {
      set(assign.offset(), constant.value());
      return;
    }
    OptionalLong amount = Increments.amount(assign, assign.offset());
    Change old = changes.getOrDefault(distance + assign.offset(), Change.NONE);
    boolean exact = amount.isPresent() && (old.kind == Kind.ADD || old.kind == Kind.SET);
    changes.put(
        distance + assign.offset(),
        exact ? new Change(old.kind, old.value + amount.getAsLong()) : Change.UNKNOWN);
  }

  /** Adds a block that runs any number of times, or not at all. */
  private void perhaps(Footprint inner) {
    size += inner.size;
    silent &= inner.silent;
    testsPointer |= inner.testsPointer;
    if (!inner.isBalanced()) {
      losePointer();
      return;
    }
    for (int entry = 0; entry < inner.changes.size(); entry++) {
      Change change = inner.changes.valueAt(entry);
      Change old = changes.get(distance + inner.changes.offsetAt(entry));
      if (old == null && change.keeps(change.value)) {
        changes.put(
            distance + inner.changes.offsetAt(entry), new Change(Kind.MAYBE_SET, change.value));
      } else if (old == null || !old.keeps(old.value) || !change.keeps(old.value)) {
        changes.put(distance + inner.changes.offsetAt(entry), Change.UNKNOWN);
      }
    }
  }

  private void set(int offset, long value) {
    changes.put(distance + offset, value == 0 ? Change.CLEARED : new Change(Kind.SET, value));
  }

  private void losePointer() {
    lost = true;
    changes.clear();
  }

  public enum Kind {
    /** The cell ends with the value. */
    SET,
    /** The cell ends with the value, or as it began. */
    MAYBE_SET,
    /** The cell has the value added. */
    ADD,
    UNKNOWN
  }

  /** What becomes of one cell. The value need not be wrapped. */
  public record Change(Kind kind, long value) {
    static final Change NONE = new Change(Kind.ADD, 0);
    static final Change CLEARED = new Change(Kind.SET, 0);
    static final Change UNKNOWN = new Change(Kind.UNKNOWN, 0);

    /** Whether a cell that starts with this number is sure to end with it. */
    public boolean keeps(long number) {
      return (kind == Kind.SET || kind == Kind.MAYBE_SET) && value == number;
    }
  }

  /** Remembers footprints, so that nested loops are summed up once. */
  public static final class Cache {
    private static final int MAX_UNCACHED = 6;

    private final IdentityHashMap<List<Statement>, Footprint> known = new IdentityHashMap<>();

    public Footprint of(List<Statement> block) {
      if (isShortAndFlat(block)) {
        return summarize(block);
      }
      Footprint footprint = known.get(block);
      if (footprint == null) {
        footprint = summarize(block);
        known.put(block, footprint);
      }
      return footprint;
    }

    /** Most blocks are so, and cost less to sum up again than to keep. */
    private static boolean isShortAndFlat(List<Statement> block) {
      boolean flat = block.size() <= MAX_UNCACHED;
      for (int index = 0; flat && index < block.size(); index++) {
        flat = block.get(index).blocks().isEmpty();
      }
      return flat;
    }

    /** The footprint of statements that will not be asked about again. */
    public Footprint summarize(List<Statement> statements) {
      Footprint footprint = new Footprint(this);
      for (int index = 0; index < statements.size(); index++) {
        footprint.add(statements.get(index));
      }
      return footprint;
    }
  }
}
