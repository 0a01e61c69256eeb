package dev.bf.ir.parse;

import dev.bf.ir.Expression;
import dev.bf.ir.Machine;
import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.ir.TapeKind;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes a program, fresh from the parser, mind the ends of its tape. The result is an ordinary
 * program for an endless tape, in which no two cells are the same one, so no pass knows of edges.
 *
 * <p>It tracks where the pointer may be, and leaves alone all code that stays clear of the edges
 * from there. Other code gets two versions if it can: as written, for when all cells that it may
 * use are on the tape, and a careful one.
 */
abstract sealed class Edges permits BoundedEdges, RingEdges {
  final Interval tape;
  final Tour.Cache tours = new Tour.Cache();

  /** Whether each command is to mind the edges by itself. */
  final boolean stepwise;

  /** Where the pointer may be; nowhere in code that cannot be reached. */
  Interval position;

  List<Statement> out = new ArrayList<>();

  /** Whether this is a careful version already, whose parts must not all be copied again. */
  boolean careful;

  Edges(Machine machine, boolean stepwise, Interval position) {
    this.stepwise = stepwise;
    this.position = position;
    tape = new Interval(0, machine.tapeSize() - 1L);
    careful = stepwise;
  }

  /** If stepwise, the commands stay as they are, and what is added among them has no span. */
  public static Program spell(Program program, boolean stepwise) {
    Machine machine = program.machine();
    if (machine.tape() == TapeKind.ENDLESS) {
      return program;
    }
    return Moves.join(program, stepwise)
        .mapProcedures(
            main -> spell(main, machine, stepwise, Interval.ZERO),
            called -> spell(called, machine, stepwise, Interval.ALL));
  }

  private static List<Statement> spell(
      List<Statement> body, Machine machine, boolean stepwise, Interval start) {
    Edges edges =
        machine.tape() == TapeKind.RING
            ? new RingEdges(machine, stepwise, start)
            : new BoundedEdges(machine, stepwise, start);
    edges.addAll(body);
    return edges.out;
  }

  /** Adds commands that move by a known distance. */
  abstract void addStretch(List<Statement> stretch, Tour tour);

  /** Adds a loop that is not balanced. */
  abstract void addTravel(Statement.Loop loop, Tour body);

  /** Where the pointer may be when nothing else is known. */
  abstract Interval anywhere();

  final void addAll(List<Statement> block) {
    int start = 0;
    for (int end = 0; end <= block.size(); end++) {
      if (end == block.size() || losesPointer(block.get(end))) {
        List<Statement> stretch = block.subList(start, end);
        addStretch(stretch, tours.of(stretch));
        start = end + 1;
        if (end < block.size() && block.get(end) instanceof Statement.Loop loop) {
          addTravel(loop, tours.of(loop));
        } else if (end < block.size()) {
          out.add(block.get(end));
          position = anywhere();
        }
      }
    }
  }

  private boolean losesPointer(Statement statement) {
    return statement instanceof Statement.Call
        || (statement instanceof Statement.Loop loop && !tours.of(loop).isBalanced());
  }

  /** The positions from which the cells at these offsets are all on the tape. */
  final Interval fitting(Interval offsets) {
    return offsets.isEmpty()
        ? Interval.ALL
        : new Interval(-offsets.low(), tape.high() - offsets.high()).and(Interval.ALL);
  }

  final boolean fits(Interval offsets) {
    return fitting(offsets).contains(position);
  }

  final boolean mayFit(Interval offsets) {
    return !fitting(offsets).and(position).isEmpty();
  }

  /** An if whose first arm runs unless the cells at some offsets, which may fit, do. */
  final Statement unlessFits(Interval offsets, List<Statement> then, List<Statement> otherwise) {
    Interval fitting = fitting(offsets);
    Expression outside = new Expression.Outside((int) fitting.low(), (int) fitting.high());
    return new Statement.If(outside, then, otherwise, Span.NONE);
  }

  /** Adds code as written for when the offsets fit, and else what an action adds. */
  final void addVersions(Interval offsets, List<Statement> asWritten, Runnable carefully) {
    boolean outer = careful;
    careful = true;
    List<Statement> slow = block(carefully);
    careful = outer;
    out.add(unlessFits(offsets, slow, asWritten));
  }

  /** A loop with its body rewritten, each round of which starts at one of some positions. */
  final Statement rewritten(Statement.Loop loop, Interval start) {
    position = start;
    return new Statement.Loop(0, block(() -> addAll(loop.body())), loop.span());
  }

  /** What an action adds, as a block of its own. */
  final List<Statement> block(Runnable content) {
    List<Statement> outer = out;
    out = new ArrayList<>();
    content.run();
    List<Statement> block = out;
    out = outer;
    return block;
  }
}
