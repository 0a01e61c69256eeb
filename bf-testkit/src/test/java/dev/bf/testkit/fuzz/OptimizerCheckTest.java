package dev.bf.testkit.fuzz;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.ir.Expression.Cell;
import dev.bf.ir.Expression.Constant;
import dev.bf.ir.PassListener;
import dev.bf.ir.Program;
import dev.bf.ir.Span;
import dev.bf.ir.Statement;
import dev.bf.ir.Statement.Assign;
import dev.bf.ir.Statement.Loop;
import dev.bf.ir.Statement.Probe;
import dev.bf.opt.Level;
import dev.bf.opt.Optimizer;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Shows that the check can fail: each test adds a wrong pass to the real ones. */
class OptimizerCheckTest {
  @Test
  void catchesAPassThatTakesEveryShortLoopForAClear() {
    Counterexample failure =
        firstFailure(
            statement ->
                statement instanceof Loop loop
                        && loop.body().size() == 1
                        && loop.body().get(0) instanceof Assign
                    ? new Assign(0, new Constant(0), Span.NONE)
                    : statement);

    assertTrue(
        failure.problem().contains("after wrong: the program never ends"), failure::toString);
    assertTrue(failure.shrunk().code().length() <= 8, failure::toString);
  }

  @Test
  void catchesAPassThatRunsLoopsOnlyOnce() {
    Counterexample failure =
        firstFailure(
            statement ->
                statement instanceof Loop loop
                    ? new Statement.If(new Cell(0), loop.body(), List.of(), Span.NONE)
                    : statement);

    assertTrue(failure.problem().startsWith("after wrong: "), failure::toString);
    assertTrue(failure.shrunk().code().length() <= ",[-<+>]<.".length(), failure::toString);
  }

  @Test
  void catchesAFaultThatOnlyTheFinalTapeShows() {
    Counterexample failure =
        firstFailureOfPass(
            program ->
                program.mapProcedures(
                    body ->
                        body.stream()
                            .flatMap(
                                statement ->
                                    statement instanceof Probe
                                        ? Stream.of(
                                            new Assign(99, new Constant(1), Span.NONE), statement)
                                        : Stream.of(statement))
                            .toList()));

    assertTrue(failure.problem().contains("cell 99 ends as 1, not 0"), failure::toString);
  }

  @Test
  void catchesAPassThatBreaksTheRulesOfTheIr() {
    Counterexample failure =
        firstFailure(
            statement ->
                statement instanceof Statement.Write
                    ? new Statement.Call(7, Span.NONE)
                    : statement);

    assertTrue(failure.problem().contains("procedure 7 is out of range"), failure::toString);
  }

  private static Counterexample firstFailure(UnaryOperator<Statement> fault) {
    return firstFailureOfPass(program -> program.mapProcedures(body -> rewrite(body, fault)));
  }

  private static List<Statement> rewrite(List<Statement> block, UnaryOperator<Statement> fault) {
    return block.stream()
        .map(statement -> fault.apply(statement.mapBlocks(inner -> rewrite(inner, fault))))
        .toList();
  }

  private static Counterexample firstFailureOfPass(UnaryOperator<Program> pass) {
    OptimizerCheck check =
        new OptimizerCheck(
            new Generator(),
            (program, level, accepted, listener) -> {
              Program wrong =
                  pass.apply(Optimizer.at(Level.O1).optimize(program, accepted, PassListener.NONE));
              listener.passFinished("wrong", wrong, 0);
              return Optimizer.at(level).optimize(wrong, accepted, listener);
            });
    return LongStream.range(0, 20_000)
        .mapToObj(check::check)
        .flatMap(Optional::stream)
        .findFirst()
        .orElseThrow(() -> new AssertionError("the wrong pass was not caught"));
  }
}
