package dev.bf.ir.parse;

import dev.bf.ir.Expression;
import dev.bf.ir.Machine;
import dev.bf.ir.Operator;
import dev.bf.ir.Program;
import dev.bf.ir.Sharing;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Collects commands into procedures of bounded depth, without recursion. In a huge program their
 * size is bounded too, and their statements are shared.
 */
final class ProgramBuilder {
  /** Leaves passes room to wrap loops in ifs. */
  private static final int MAX_LOOP_DEPTH = Program.MAX_DEPTH / 4;

  private static final int MAX_SIZE_WHEN_HUGE = 1 << 12;
  private static final Expression CELL = new Expression.Cell(0);

  private final Machine machine;
  private final boolean placeLoops;
  private final List<List<Statement>> procedures = new ArrayList<>();
  private final Map<Integer, Expression> changes = new HashMap<>();
  private final Sharing sharing = new Sharing();
  private final List<Block> open = new ArrayList<>();
  private Block block = new Block(Span.NONE, new Procedure(0), 0);
  private int spansLeft;

  public ProgramBuilder(Machine machine, int maxSpanned, boolean placeLoops) {
    this.placeLoops = placeLoops;
    spansLeft = maxSpanned;
    this.machine = machine;
    procedures.add(block.body);
  }

  public void move(int distance, Span span) {
    add(new Statement.Move(distance, kept(span)));
  }

  public void change(int amount, Span span) {
    Expression value = changes.get(amount);
    if (value == null) {
      Expression operand = new Expression.Constant(machine.cellSize().wrap(Math.abs(amount)));
      value = new Expression.Binary(amount > 0 ? Operator.ADD : Operator.SUBTRACT, CELL, operand);
      changes.put(amount, value);
    }
    add(new Statement.Assign(0, value, kept(span)));
  }

  public void write(Span span) {
    add(new Statement.Write(CELL, kept(span)));
  }

  public void read(Span span) {
    add(new Statement.Read(0, kept(span)));
  }

  public void probe(Span span) {
    add(new Statement.Probe(span));
  }

  public void open(Span bracket) {
    makeRoom(block.depth == MAX_LOOP_DEPTH);
    open.add(block);
    block = new Block(bracket, block.procedure, block.depth + 1);
  }

  public void close(Span bracket) {
    Span whole = block.bracket.union(bracket);
    Span span = placeLoops ? whole : kept(whole);
    List<Statement> body = block.body.isEmpty() ? List.of(new Statement.Hang(span)) : block.body;
    finishPiece();
    block = open.remove(open.size() - 1);
    block.piece.add(new Statement.Loop(0, body, span));
  }

  /** How many loops are open. */
  public int depth() {
    return open.size();
  }

  /** The brackets of the loops that are open, outermost first. */
  public List<Span> openBrackets() {
    List<Span> brackets = new ArrayList<>();
    for (int level = 1; level <= depth(); level++) {
      brackets.add((level < depth() ? open.get(level) : block).bracket);
    }
    return brackets;
  }

  public Program build() {
    finishPiece();
    return new Program(machine, procedures);
  }

  private Span kept(Span span) {
    return spansLeft-- > 0 ? span : Span.NONE;
  }

  private boolean isHuge() {
    return spansLeft < 0;
  }

  private void add(Statement statement) {
    makeRoom(false);
    block.piece.add(statement);
  }

  /** Sends the rest of the current block to a new procedure, if the present one is full. */
  private void makeRoom(boolean tooDeep) {
    // A loop gets the chance to end first, so that small ones stay whole.
    int maxSize = block.depth == 0 ? MAX_SIZE_WHEN_HUGE : 2 * MAX_SIZE_WHEN_HUGE;
    if (tooDeep || (isHuge() && block.procedure.size >= maxSize)) {
      finishPiece();
      block.procedure = new Procedure(procedures.size());
      block.piece = new ArrayList<>();
      block.depth = 0;
      block.body.add(new Statement.Call(procedures.size(), Span.NONE));
      procedures.add(block.piece);
    }
    block.procedure.size++;
  }

  private void finishPiece() {
    if (isHuge() && block.depth == 0 && block.procedure.index > 0) {
      procedures.set(block.procedure.index, sharing.shareProcedure(block.piece));
    }
  }

  private static final class Procedure {
    final int index;
    int size;

    Procedure(int index) {
      this.index = index;
    }
  }

  /** A loop's body, or the program's. It may end in calls to pieces that hold the rest of it. */
  private static final class Block {
    final Span bracket;
    final List<Statement> body = new ArrayList<>();

    // Where the next statement goes, and how deep it lies in its procedure.
    List<Statement> piece = body;
    Procedure procedure;
    int depth;

    Block(Span bracket, Procedure procedure, int depth) {
      this.bracket = bracket;
      this.procedure = procedure;
      this.depth = depth;
    }
  }
}
