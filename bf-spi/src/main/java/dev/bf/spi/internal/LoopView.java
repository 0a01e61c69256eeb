package dev.bf.spi.internal;

import dev.bf.ir.CellSize;
import dev.bf.ir.Expression;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.ir.Verifier;
import dev.bf.spi.Carries;
import dev.bf.spi.Footprint;
import dev.bf.spi.Search;
import dev.bf.spi.Walk;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Spells a loop in the fastest form that its target has asked for. */
final class LoopView {
  /** The temporaries below this are the program's, or those that {@link Carries} adds. */
  private static final int FIRST_LOCAL = Verifier.MAX_TEMPORARIES + Carries.MAX_STAND_INS;

  private final FunctionView function;
  private final ExpressionView expressions;
  private final Lines lines;
  private final Map<Integer, Integer> locals;
  private final CellSize size;
  private final Tuning tuning;

  LoopView(FunctionView function, CellSize size, Tuning tuning) {
    this.function = function;
    this.size = size;
    this.tuning = tuning;
    expressions = function.expressions;
    lines = function.lines;
    locals = function.locals;
  }

  void add(Statement.Loop loop) {
    Search search = tuning.searches() ? ProgramView.searchOf(loop) : null;
    Walk walk = tuning.walks() ? Walk.ofBody(loop.offset(), loop.body()) : null;
    Footprint footprint =
        locals.isEmpty() && tuning.maxLocals() > 0 ? Footprint.of(loop, tuning.maxLocals()) : null;
    if (search != null) {
      ifEntered(loop, () -> search(loop, search));
    } else if (walk != null) {
      ifEntered(loop, () -> walk(walk, List.of()));
    } else if (footprint != null) {
      ifEntered(loop, () -> onLocals(loop, footprint));
    } else {
      plain(loop);
    }
  }

  private void ifEntered(Statement.Loop loop, Runnable content) {
    String entered = expressions.condition(new Expression.Cell(loop.offset()));
    lines.addIf(entered, lines.block(content), null);
  }

  private void plain(Statement.Loop loop) {
    String cell = expressions.lowBits(new Expression.Cell(loop.offset())).code();
    lines.add("loop", Map.of("cell", cell, "body", lines.block(() -> body(loop))));
  }

  /** A body that is one if and its checks stays in either arm for as long as that is a walk. */
  private void body(Statement.Loop loop) {
    List<Statement> body = loop.body();
    Statement.If branch = tuning.walks() ? Walk.choiceIn(body) : null;
    if (branch != null) {
      List<Statement> checks = body.subList(1, body.size());
      function.choose(
          branch,
          () -> arm(branch.then(), Walk.ofThen(loop.offset(), branch), checks),
          () -> arm(branch.otherwise(), Walk.ofOtherwise(loop.offset(), branch), checks));
      function.visitAll(checks);
    } else {
      function.visitAll(body);
    }
  }

  private void arm(List<Statement> statements, @Nullable Walk walk, List<Statement> checks) {
    if (walk == null) {
      function.visitAll(statements);
    } else {
      walk(walk, checks);
    }
  }

  private void search(Statement.Loop loop, Search search) {
    function.search(search, loop.offset());
    function.move(new Statement.Move((search.run() - 1) * search.stride(), loop.span()));
    function.check(new Statement.Check(search.stride() > 0, loop.span()));
  }

  /** Spells a walk that has been entered, with these checks after each move. */
  private void walk(Walk walk, List<Statement> checks) {
    Carries carries = new Carries(walk, Carries.MAX_STAND_INS, size);
    for (Carries.Carry carry : carries.all()) {
      if (carry.value() instanceof Expression.Cell standIn) {
        function.load(carry.offset(), standIn.offset(), FIRST_LOCAL + locals.size());
      }
    }
    if (carries.hasConstants()) {
      step(walk, carries.iteration(true), checks);
    }
    lines.add("forever", Map.of("body", lines.block(() -> round(walk, carries, checks))));
    function.visitAll(carries.storesAfterLoop());
    locals.clear();
  }

  private void round(Walk walk, Carries carries, List<Statement> checks) {
    List<Expression> exitTests = carries.exitTests();
    List<Statement> iteration = carries.iteration(false);
    for (int copy = 0; copy < walk.unrolling(); copy++) {
      for (Expression test : exitTests) {
        lines.add("leave", Map.of("condition", expressions.condition(test)));
      }
      step(walk, iteration, checks);
    }
  }

  private void step(Walk walk, List<Statement> iteration, List<Statement> checks) {
    function.visitAll(iteration);
    function.move(new Statement.Move(walk.stride(), Span.NONE));
    function.visitAll(checks);
  }

  private void onLocals(Statement.Loop loop, Footprint footprint) {
    for (int offset : footprint.offsets()) {
      function.load(offset, offset, FIRST_LOCAL + locals.size());
    }
    plain(loop);
    for (int offset : footprint.offsets()) {
      if (footprint.writes(offset)) {
        function.store(offset);
      }
    }
    locals.clear();
  }
}
