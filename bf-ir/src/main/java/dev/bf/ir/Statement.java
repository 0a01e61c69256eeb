package dev.bf.ir;

import dev.bf.ir.Effects.Pointer;
import dev.bf.ir.Effects.Reach;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * One step of a program. Offsets and distances count cells from the pointer, rightwards.
 *
 * <p>The nodes up to {@link Hang} are the core, which every backend handles. The rest are optional:
 * see {@link Feature} and {@link Lowered}.
 */
public sealed interface Statement
    permits Statement.Assign,
        Statement.Let,
        Statement.Read,
        Statement.Write,
        Statement.Loop,
        Statement.If,
        Statement.Scan,
        Statement.Bare,
        Lowered {
  /** The source text that this statement came from. */
  Span span();

  /** Calls the visitor's method for this kind of node. */
  void accept(Visitor visitor);

  /** What this statement does, apart from running its blocks. */
  Effects effects();

  /**
   * This statement with a distance added to its own offsets, and its expressions rewritten. Its
   * blocks stay as they are.
   */
  Statement rewritten(int shift, UnaryOperator<Expression> rewrite);

  /**
   * This statement as it reads with the pointer this far to the left. Its blocks are not shifted.
   */
  default Statement shifted(int by) {
    return by == 0 ? this : rewritten(by, expression -> expression.shifted(by));
  }

  /** Whether its blocks may run more than once. */
  default boolean repeats() {
    return false;
  }

  /** The blocks directly inside this statement. */
  default List<List<Statement>> blocks() {
    return List.of();
  }

  /** This statement with each of its {@link #blocks} rewritten; itself if none changes. */
  default Statement mapBlocks(UnaryOperator<List<Statement>> rewrite) {
    return this;
  }

  /** A statement with no offset and no expression. */
  sealed interface Bare extends Statement {
    @Override
    default Statement rewritten(int shift, UnaryOperator<Expression> rewrite) {
      return this;
    }
  }

  /** Stores a value in a cell. */
  record Assign(int offset, Expression value, Span span) implements Statement {
    @Override
    public Effects effects() {
      return Effects.computing(List.of(value), new Expression.Cell(offset));
    }

    @Override
    public Assign rewritten(int shift, UnaryOperator<Expression> rewrite) {
      return new Assign(offset + shift, rewrite.apply(value), span);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.assign(this);
    }
  }

  /**
   * Gives a temporary a value, for the statements that follow in this block and the blocks inside
   * them, but not for procedures that they call. An index is used again only once its earlier value
   * is dead, so a backend may declare one variable for each index. Lifetimes are short.
   */
  record Let(int index, Expression value, Span span) implements Statement {
    /** An index above all those that a block sets, at any depth. */
    public static int unusedIn(List<Statement> block) {
      int unused = 0;
      for (Statement statement : block) {
        unused = Math.max(unused, statement instanceof Let let ? let.index + 1 : 0);
        for (List<Statement> inner : statement.blocks()) {
          unused = Math.max(unused, unusedIn(inner));
        }
      }
      return unused;
    }

    @Override
    public Effects effects() {
      return Effects.computing(List.of(value), new Expression.Temporary(index));
    }

    @Override
    public Let rewritten(int shift, UnaryOperator<Expression> rewrite) {
      return new Let(index, rewrite.apply(value), span);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.let(this);
    }
  }

  /** Moves the pointer. */
  record Move(int distance, Span span) implements Bare {
    @Override
    public Effects effects() {
      return Effects.moving(distance);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.move(this);
    }
  }

  /**
   * Reads a byte into a cell; at the end of input the machine's {@link Eof} mode applies.
   *
   * @param peeks whether the byte stays to be read again, and the end of input gives zero
   */
  record Read(int offset, boolean peeks, Span span) implements Statement {
    /** A read that takes its byte. */
    public Read(int offset, Span span) {
      this(offset, false, span);
    }

    @Override
    public Effects effects() {
      Expression cell = new Expression.Cell(offset);
      // At the end of input the cell may keep its value.
      return Effects.computing(List.of(cell), cell).and(Reach.OUTSIDE);
    }

    @Override
    public Read rewritten(int shift, UnaryOperator<Expression> rewrite) {
      return new Read(offset + shift, peeks, span);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.read(this);
    }
  }

  /** Writes the low byte of a value. */
  record Write(Expression value, Span span) implements Statement {
    @Override
    public Effects effects() {
      return Effects.computing(List.of(value), null).and(Reach.OUTSIDE);
    }

    @Override
    public Write rewritten(int shift, UnaryOperator<Expression> rewrite) {
      return new Write(rewrite.apply(value), span);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.write(this);
    }
  }

  /** Runs the body for as long as the cell at an offset from the current pointer is not zero. */
  record Loop(int offset, List<Statement> body, Span span) implements Statement {
    /** Copies the body. */
    public Loop {
      body = List.copyOf(body);
    }

    @Override
    public List<List<Statement>> blocks() {
      return List.of(body);
    }

    @Override
    public Loop mapBlocks(UnaryOperator<List<Statement>> rewrite) {
      List<Statement> newBody = rewrite.apply(body);
      return Lists.areSame(newBody, body) ? this : new Loop(offset, newBody, span);
    }

    @Override
    public Effects effects() {
      return Effects.computing(List.of(new Expression.Cell(offset)), null);
    }

    @Override
    public Loop rewritten(int shift, UnaryOperator<Expression> rewrite) {
      return new Loop(offset + shift, body, span);
    }

    @Override
    public boolean repeats() {
      return true;
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.loop(this);
    }
  }

  /** Runs {@code then} if the condition is not zero, else {@code otherwise}. Either may move. */
  record If(Expression condition, List<Statement> then, List<Statement> otherwise, Span span)
      implements Statement {
    /** Copies the arms. */
    public If {
      then = List.copyOf(then);
      otherwise = List.copyOf(otherwise);
    }

    @Override
    public List<List<Statement>> blocks() {
      return List.of(then, otherwise);
    }

    @Override
    public If mapBlocks(UnaryOperator<List<Statement>> rewrite) {
      List<Statement> newThen = rewrite.apply(then);
      List<Statement> newOtherwise = rewrite.apply(otherwise);
      return Lists.areSame(newThen, then) && Lists.areSame(newOtherwise, otherwise)
          ? this
          : new If(condition, newThen, newOtherwise, span);
    }

    @Override
    public Effects effects() {
      return Effects.computing(List.of(condition), null);
    }

    @Override
    public If rewritten(int shift, UnaryOperator<Expression> rewrite) {
      return new If(rewrite.apply(condition), then, otherwise, span);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.branch(this);
    }
  }

  /** Runs a later procedure of the program, which shares the tape, the pointer and the marks. */
  record Call(int procedure, Span span) implements Bare {
    @Override
    public Effects effects() {
      return Effects.NONE.and(Pointer.JUMPS).and(Reach.EVERYTHING);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.call(this);
    }
  }

  /** Flushes the output and never ends. */
  record Hang(Span span) implements Bare {
    @Override
    public Effects effects() {
      return Effects.NONE.and(Reach.OUTSIDE);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.hang(this);
    }
  }

  /** Flushes the output and ends the run with {@code tape exhausted}. */
  record Exhaust(Span span) implements Bare {
    @Override
    public Effects effects() {
      return Effects.NONE.and(Reach.OUTSIDE);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.exhaust(this);
    }
  }

  /** Writes bytes known when compiling, one for each character, all of them below 256. */
  record Print(String bytes, Span span) implements Bare {
    @Override
    public Effects effects() {
      return Effects.NONE.and(Reach.OUTSIDE);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.print(this);
    }
  }

  /**
   * Searches the tape: while the cell at the offset differs from {@code until}, adds {@code add} to
   * it and moves by the stride. Both values are wrapped, and both are usually zero.
   *
   * @param run how many successive cells must be zero, on the last of which it ends; it is 1 unless
   *     a backend has asked lowering for more, and then both values are zero
   */
  record Scan(int offset, int stride, long until, long add, int run, Span span)
      implements Statement {
    /** A scan for one cell. */
    public Scan(int offset, int stride, long until, long add, Span span) {
      this(offset, stride, until, add, 1, span);
    }

    @Override
    public Effects effects() {
      Expression cell = new Expression.Cell(offset);
      return new Effects(List.of(cell), add == 0 ? null : cell, Pointer.SEARCHES, 0, Reach.TAPE);
    }

    @Override
    public Scan rewritten(int shift, UnaryOperator<Expression> rewrite) {
      return new Scan(offset + shift, stride, until, add, run, span);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.scan(this);
    }
  }

  /** Remembers where the pointer is. Marks are few, and belong to the whole program. */
  record Mark(int index, Span span) implements Bare {
    @Override
    public Effects effects() {
      return Effects.NONE.and(Pointer.SHOWS);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.mark(this);
    }
  }

  /** Puts the pointer back where it was at the latest {@link Mark} with this index. */
  record Seek(int index, Span span) implements Bare {
    @Override
    public Effects effects() {
      return Effects.NONE.and(Pointer.JUMPS);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.seek(this);
    }
  }

  /**
   * Shows the tape to a debugger, so passes keep the cells and the pointer exact here. It has no
   * other effect, and backends ignore it.
   */
  record Probe(Span span) implements Bare {
    @Override
    public Effects effects() {
      return Effects.NONE.and(Pointer.SHOWS).and(Reach.EVERYTHING);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.probe(this);
    }
  }

  /**
   * Tests whether the pointer has passed the tape's right or left limit. No pass emits one: a
   * backend meets only the checks that it has asked to have placed.
   */
  record Check(boolean right, Span span) implements Bare {
    @Override
    public Effects effects() {
      return Effects.NONE.and(Pointer.SHOWS).and(Reach.OUTSIDE);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.check(this);
    }
  }

  /** One method for each kind of statement. Those for optional nodes throw by default. */
  interface Visitor {
    /** Visits a store. */
    void assign(Assign assign);

    /** Visits a temporary's definition. */
    void let(Let let);

    /** Visits a move. */
    void move(Move move);

    /** Visits a read. */
    void read(Read read);

    /** Visits a write. */
    void write(Write write);

    /** Visits a loop. */
    void loop(Loop loop);

    /** Visits an if. */
    void branch(If branch);

    /** Visits a call. */
    void call(Call call);

    /** Visits an endless loop. */
    void hang(Hang hang);

    /** Visits a print; override it to accept {@link Feature#PRINT}. */
    default void print(Print print) {
      throw unhandled(Feature.PRINT);
    }

    /** Visits a scan; override it to accept {@link Feature#SCAN}. */
    default void scan(Scan scan) {
      throw unhandled(Feature.SCAN);
    }

    /** Visits a mark; override it to accept {@link Feature#MARKS}. */
    default void mark(Mark mark) {
      throw unhandled(Feature.MARKS);
    }

    /** Visits a seek; override it to accept {@link Feature#MARKS}. */
    default void seek(Seek seek) {
      throw unhandled(Feature.MARKS);
    }

    /** Visits a stop at the tape's end; override it to accept {@link Feature#EDGES}. */
    default void exhaust(Exhaust exhaust) {
      throw unhandled(Feature.EDGES);
    }

    /** Visits a probe. */
    default void probe(Probe probe) {}

    /** Visits a tape check. */
    default void check(Check check) {
      throw unhandled("tape checks");
    }

    /** Visits a scope of locals: by default, a keep for each of them and then the body. */
    default void with(Lowered.With scope) {
      for (int index = 0; index < scope.values().size(); index++) {
        keep(new Lowered.Keep(scope.first() + index, scope.values().get(index), scope.span()));
      }
      visitAll(scope.body());
    }

    /** Visits a change of a local. */
    default void keep(Lowered.Keep keep) {
      throw unhandled("locals");
    }

    /** Visits a loop with exits. */
    default void until(Lowered.Until loop) {
      throw unhandled("loops with exits");
    }

    /** Visits an exit between unrolled iterations. */
    default void leave(Lowered.Leave leave) {
      throw unhandled("unrolled loops");
    }

    /** Visits the part of a walk that vectors may do: by default, none of it. */
    default void sweep(Lowered.Sweep sweep) {}

    /** Visits each statement of a block in turn. */
    default void visitAll(List<Statement> block) {
      for (Statement statement : block) {
        statement.accept(this);
      }
    }

    private UnsupportedOperationException unhandled(Object feature) {
      return new UnsupportedOperationException(
          getClass().getName() + " does not handle " + feature);
    }
  }
}
