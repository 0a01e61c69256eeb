package dev.bf.lab.trace;

import com.google.common.primitives.Ints;
import dev.bf.lab.trace.Round.Leap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@link Round} that a loop is about to repeat, by running it on formulas. The real cells
 * decide each branch, which leaves a guard; they are not changed.
 */
final class RoundRecorder {
  private static final int MAX_CELLS = 32;
  private static final int MAX_INSTRUCTIONS = 2000;
  private static final int MAX_DEPTH = 5;

  private final TraceCode code;
  private final Range range;
  private final IntToLongFunction tape;
  private final int depth;

  // For each cell, by its number: where it is, and what it held at first and holds now.
  private final List<Integer> offsets = new ArrayList<>();
  private final long[] initial = new long[MAX_CELLS];
  private final List<Affine> formulas = new ArrayList<>();

  /** Of guards with the same factors, only the strictest. */
  private final Map<List<Long>, Affine> guards = new LinkedHashMap<>();

  private int instructionsLeft;
  private int pointer;

  private RoundRecorder(
      TraceCode code, Range range, IntToLongFunction tape, int depth, int instructions) {
    this.code = code;
    this.range = range;
    this.tape = tape;
    this.depth = depth;
    instructionsLeft = instructions;
  }

  /**
   * The leap that the loop at an opening bracket can make now, or null. If its next round will not
   * repeat, that round together with the leap after it may: in a division, the divisor is restored
   * and then counted down again.
   */
  static @Nullable Leap findLeap(TraceCode code, int open, Range range, IntToLongFunction tape) {
    RoundRecorder recorder = new RoundRecorder(code, range, tape, 0, MAX_INSTRUCTIONS);
    try {
      recorder.runRound(open);
      Leap leap = recorder.leapOfPath();
      return leap == null && recorder.leapOver(open) ? recorder.leapOfPath() : leap;
    } catch (Irregular | ArithmeticException e) {
      return null;
    }
  }

  private void runRound(int open) throws Irregular {
    giveUpIf(!test());
    for (int index = open + 1; index < code.operands[open]; index++) {
      giveUpIf(--instructionsLeft < 0);
      switch (code.opcodes[index]) {
        case TraceCode.MOVE -> pointer += code.operands[index];
        case TraceCode.ADD -> add(code.operands[index]);
        case TraceCode.READ, TraceCode.WRITE -> throw new Irregular();
        default -> index = branch(index, code.operands[index]);
      }
    }
    giveUpIf(pointer != 0);
  }

  private @Nullable Leap leapOfPath() {
    Affine[] results = formulas.toArray(new Affine[0]);
    Affine[] conditions = guards.values().toArray(new Affine[0]);
    return new Round(Ints.toArray(offsets), results, conditions).leap(tape);
  }

  private void add(int amount) throws Irregular {
    int cell = cellAt(pointer);
    Affine sum = formulas.get(cell).plus(amount);
    if (range.mayWrap) {
      long value = sum.valueAt(initial);
      sum = sum.plus((value & range.largest) - value);
    }
    require(sum);
    require(Affine.constant(range.largest).plus(-1, sum));
    formulas.set(cell, sum);
  }

  /** Returns the bracket after which the run goes on. */
  private int branch(int bracket, int partner) throws Irregular {
    int open = Math.min(bracket, partner);
    leapOver(open);
    return test() ? open : Math.max(bracket, partner);
  }

  /** Takes the leap that a loop allows at the pointer, and says whether there was one. */
  private boolean leapOver(int open) throws Irregular {
    if (depth == MAX_DEPTH) {
      return false;
    }
    IntToLongFunction here = offset -> valueAt(pointer + offset);
    RoundRecorder inner = new RoundRecorder(code, range, here, depth + 1, instructionsLeft);
    try {
      inner.runRound(open);
    } catch (Irregular e) {
      return false;
    } finally {
      instructionsLeft = inner.instructionsLeft;
    }
    Leap leap = inner.leapOfPath();
    if (leap != null) {
      take(leap);
    }
    return leap != null;
  }

  /** Whether the cell is not zero. */
  private boolean test() throws Irregular {
    Affine value = formulas.get(cellAt(pointer));
    boolean nonZero = value.valueAt(initial) != 0;
    require(nonZero ? value.plus(-1) : Affine.constant(0).plus(-1, value));
    return nonZero;
  }

  /** Guards that hold in an inner loop's first and last rounds hold in all between. */
  private void take(Leap leap) throws Irregular {
    Round path = leap.path();
    List<Affine> before = new ArrayList<>();
    for (int offset : path.offsets()) {
      before.add(formulas.get(cellAt(pointer + offset)));
    }
    Affine rounds = countRounds(leap, before);
    require(rounds.plus(-1));
    for (Affine guard : path.guards()) {
      Affine first = guard.of(before);
      require(first);
      require(first.plus(guard.changeBy(leap.steps()), rounds.plus(-1)));
    }
    for (int cell = 0; cell < before.size(); cell++) {
      long step = leap.steps()[cell];
      Affine deviation = path.results()[cell].of(before).plus(-1, before.get(cell)).plus(-step);
      require(deviation);
      require(Affine.constant(0).plus(-1, deviation));
      formulas.set(cellAt(pointer + path.offsets()[cell]), before.get(cell).plus(step, rounds));
    }
  }

  /** A guard that counts down by one to the leap's end gives a formula that suits other values. */
  private Affine countRounds(Leap leap, List<Affine> before) {
    for (Affine guard : leap.path().guards()) {
      Affine rounds = guard.of(before).plus(1);
      if (guard.changeBy(leap.steps()) == -1 && rounds.valueAt(initial) == leap.rounds()) {
        return rounds;
      }
    }
    return Affine.constant(leap.rounds());
  }

  private void require(Affine guard) throws Irregular {
    giveUpIf(guard.valueAt(initial) < 0);
    if (guard.minimum(range.largest) < 0) {
      Comparator<Affine> room = Comparator.comparingLong(each -> each.valueAt(initial));
      guards.merge(guard.factors(), guard, BinaryOperator.minBy(room));
    }
  }

  private long valueAt(int offset) {
    int cell = offsets.indexOf(offset);
    return cell < 0 ? tape.applyAsLong(offset) : formulas.get(cell).valueAt(initial);
  }

  private int cellAt(int offset) throws Irregular {
    if (!offsets.contains(offset)) {
      long value = tape.applyAsLong(offset);
      giveUpIf(value == Round.UNUSED || offsets.size() == MAX_CELLS);
      initial[offsets.size()] = value;
      formulas.add(Affine.cell(offsets.size()));
      offsets.add(offset);
    }
    return offsets.indexOf(offset);
  }

  private static void giveUpIf(boolean irregular) throws Irregular {
    if (irregular) {
      throw new Irregular();
    }
  }

  /**
   * The values of a cell.
   *
   * @param mayWrap whether a round may wrap one, which it may once the run is known to
   */
  record Range(long largest, boolean mayWrap) {}

  /** The round is too long, or does what the tracer must see. */
  private static final class Irregular extends Exception {
    private static final long serialVersionUID = 1L;

    Irregular() {
      super(null, null, false, false);
    }
  }
}
