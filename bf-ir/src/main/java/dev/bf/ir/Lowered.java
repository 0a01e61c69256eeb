package dev.bf.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The statements that give a loop the shape that suits a target. No optimisation makes one: a
 * backend meets only those that it has asked lowering for.
 */
public sealed interface Lowered extends Statement {
  /**
   * Runs its body with more {@linkplain Expression.Local locals}, which start with these values.
   * They are numbered on from those of the enclosing scopes. The body calls no procedure.
   *
   * @param first the index of the first new local
   */
  record With(int first, List<Expression> values, List<Statement> body, Span span)
      implements Lowered {
    /** Copies the lists. */
    public With {
      values = List.copyOf(values);
      body = List.copyOf(body);
    }

    @Override
    public Effects effects() {
      return Effects.computing(values, null);
    }

    @Override
    public With rewritten(int shift, UnaryOperator<Expression> rewrite) {
      return new With(first, Lists.map(values, rewrite), body, span);
    }

    @Override
    public List<List<Statement>> blocks() {
      return List.of(body);
    }

    @Override
    public With mapBlocks(UnaryOperator<List<Statement>> rewrite) {
      List<Statement> newBody = rewrite.apply(body);
      return Lists.areSame(newBody, body) ? this : new With(first, values, newBody, span);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.with(this);
    }
  }

  /** Gives a local another value. */
  record Keep(int index, Expression value, Span span) implements Lowered {
    @Override
    public Effects effects() {
      return Effects.computing(List.of(value), new Expression.Local(index));
    }

    @Override
    public Keep rewritten(int shift, UnaryOperator<Expression> rewrite) {
      return new Keep(index, rewrite.apply(value), span);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.keep(this);
    }
  }

  /**
   * Runs its body until, before a round, one of the exits is not zero. Each round is a step.
   *
   * @param resumable whether an enclosing loop would carry on with the work, so that it may also
   *     end after any round, as at a tape check that fails
   */
  record Until(List<Expression> exits, boolean resumable, List<Statement> body, Span span)
      implements Lowered {
    /** Copies the lists. */
    public Until {
      exits = List.copyOf(exits);
      body = List.copyOf(body);
    }

    /** The same loop as a plain one, so that a backend needs code for one kind only. */
    public static Until of(Loop loop) {
      Expression exit = Expression.isZero(new Expression.Cell(loop.offset()));
      return new Until(List.of(exit), false, loop.body(), loop.span());
    }

    @Override
    public Effects effects() {
      return Effects.computing(exits, null);
    }

    @Override
    public Until rewritten(int shift, UnaryOperator<Expression> rewrite) {
      return new Until(Lists.map(exits, rewrite), resumable, body, span);
    }

    @Override
    public boolean repeats() {
      return true;
    }

    @Override
    public List<List<Statement>> blocks() {
      return List.of(body);
    }

    @Override
    public Until mapBlocks(UnaryOperator<List<Statement>> rewrite) {
      List<Statement> newBody = rewrite.apply(body);
      return Lists.areSame(newBody, body) ? this : new Until(exits, resumable, newBody, span);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.until(this);
    }
  }

  /**
   * Runs as many of the first iterations of a {@link Statement.Loop} as suits the target, perhaps
   * none; the loop itself comes later. The body is assignments and then a move, and they are {@link
   * #isIndependent independent}, so vectors can do many iterations at once.
   */
  record Sweep(int offset, List<Statement> body, Span span) implements Lowered {
    /** Copies the body. */
    public Sweep {
      body = List.copyOf(body);
    }

    /** How far an iteration moves. */
    public int stride() {
      return body.isEmpty() ? 0 : body.get(body.size() - 1).effects().distance();
    }

    /**
     * Whether the body has its shape, and no iteration touches a cell that an earlier one wrote.
     */
    public boolean isIndependent() {
      int stride = stride();
      if (stride == 0) {
        return false;
      }
      List<Integer> touched = new ArrayList<>(List.of(offset));
      body.forEach(statement -> statement.effects().forEachCell(touched::add));
      for (Statement statement : body.subList(0, body.size() - 1)) {
        if (!(statement instanceof Assign assign)) {
          return false;
        }
        for (long cell : touched) {
          if ((assign.offset() - cell) % stride == 0 && (assign.offset() - cell) / stride > 0) {
            return false;
          }
        }
      }
      return true;
    }

    @Override
    public Effects effects() {
      return Effects.computing(List.of(new Expression.Cell(offset)), null);
    }

    @Override
    public Sweep rewritten(int shift, UnaryOperator<Expression> rewrite) {
      return new Sweep(offset + shift, body, span);
    }

    @Override
    public boolean repeats() {
      return true;
    }

    @Override
    public List<List<Statement>> blocks() {
      return List.of(body);
    }

    @Override
    public Sweep mapBlocks(UnaryOperator<List<Statement>> rewrite) {
      List<Statement> newBody = rewrite.apply(body);
      return Lists.areSame(newBody, body) ? this : new Sweep(offset, newBody, span);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.sweep(this);
    }
  }

  /**
   * Stands directly in the body of an {@link Until}, between two unrolled iterations. It ends that
   * loop if one of the exits is not zero, and is a step otherwise.
   */
  record Leave(List<Expression> exits, Span span) implements Lowered {
    /** Copies the list. */
    public Leave {
      exits = List.copyOf(exits);
    }

    @Override
    public Effects effects() {
      // What follows may be skipped, so no move can be folded across it.
      return Effects.computing(exits, null).and(Effects.Pointer.SEARCHES);
    }

    @Override
    public Leave rewritten(int shift, UnaryOperator<Expression> rewrite) {
      return new Leave(Lists.map(exits, rewrite), span);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.leave(this);
    }
  }
}
