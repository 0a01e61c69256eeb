package dev.bf.lab.experiment;

import static dev.bf.lab.experiment.ScriptedChain.writing;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bf.api.Brainfuck;
import dev.bf.api.Engine;
import dev.bf.chain.Chain;
import dev.bf.chain.ChainException.Reason;
import dev.bf.chain.Run;
import dev.bf.ir.Source;
import dev.bf.lab.experiment.Comparison.Row;
import dev.bf.lab.experiment.Comparison.Status;
import dev.bf.opt.Level;
import dev.bf.testkit.Requirements;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class ExperimentTest {
  private static final Source ANY = new Source("any.bf", "+");

  @Test
  void theMajorityIsRight() throws Exception {
    Comparison comparison =
        compare(
            1,
            ScriptedChain.of("odd", writing("abX", 9000)),
            ScriptedChain.of("slow", writing("abc", 80)),
            ScriptedChain.of("fast", writing("abc", 20)),
            ScriptedChain.of("short", writing("a", 1)));
    assertEquals(
        List.of("odd -O2: its output differs at byte 2", "short -O2: its output differs at byte 1"),
        comparison.failures().stream().map(row -> row.name() + ": " + row.note()).toList());
    assertTrue(comparison.speedUp(comparison.rows().get(0)).isEmpty());
    assertEquals(4.0, comparison.speedUp(comparison.rows().get(2)).orElseThrow());
  }

  @Test
  void theOthersGoOnAfterAChainThatCannot() throws Exception {
    byte[] none = {};
    Comparison comparison =
        compare(
            1,
            ScriptedChain.failing("missing", Reason.MISSING_TOOL),
            ScriptedChain.failing("refused", Reason.FAILED),
            ScriptedChain.of("late", new Run(Run.Ending.TIME_LIMIT, 137, none, "", Duration.ZERO)),
            ScriptedChain.of("crash", new Run(Run.Ending.EXITED, 139, none, "", Duration.ZERO)),
            ScriptedChain.of("good", writing("", 1)));
    assertEquals(
        List.of(Status.MISSING_TOOL, Status.FAILED, Status.TIME_LIMIT, Status.FAILED, Status.OK),
        comparison.rows().stream().map(Row::status).toList());
    assertEquals(
        List.of("refused", "crash"), comparison.failures().stream().map(Row::chain).toList());
  }

  @Test
  void repeatedRunsGiveAMedianAndMustAgree() throws Exception {
    Comparison comparison =
        compare(
            3,
            ScriptedChain.of("steady", writing("a", 900), writing("a", 10), writing("a", 30)),
            ScriptedChain.of("fickle", writing("a", 1), writing("a", 1), writing("b", 1)));
    assertEquals(Duration.ofMillis(30), comparison.rows().get(0).runTime());
    assertEquals("run 3 differs from run 1 at byte 0", comparison.failures().get(0).note());
  }

  @Test
  void theCompilerReadsTheFirstLineAndItsOwnSource() throws Exception {
    Source cat = new Source("cat.bf", "#!/usr/bin/bf\n,[.[-],] cat");
    Bootstrap result =
        experiment(Chain.ofEngine(Engine.INTERPRETER))
            .bootstrap(cat, new Bootstrap.Options("@first\033", null, new byte[0]));
    assertEquals(
        List.of("stage 1 is neither an executable nor C: it starts \"@first? ,[.[-],] cat\""),
        result.problems());
    assertNull(result.compiler());
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void saysWhenThisMachineCannotRunAStage() throws Exception {
    Bootstrap result = bootstrap(ScriptedChain.of("one", writing("\177ELF" + "\0".repeat(200), 1)));
    assertTrue(result.problems().get(0).startsWith("this machine cannot run stage 1: "));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void saysWhereStagesDiffer() throws Exception {
    String script = "#!/bin/sh\necho '#!/bin/bash'";
    Bootstrap result =
        bootstrap(
            ScriptedChain.of("one", writing(script, 1)), ScriptedChain.of("two", writing("#?", 1)));
    assertEquals(
        List.of(
            "stage 1, two -O2: its output differs at byte 1",
            "no fixed point: stage 2 differs from stage 1 at byte 7"),
        result.problems());
    assertFalse(result.isFixedPoint());
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFixedPointCanStillBeAWrongCompiler() throws Exception {
    Requirements.tool("cat");
    StringBuilder printer = new StringBuilder();
    "#!/bin/sh\ncat \"$0\"".chars().forEach(code -> printer.append("+".repeat(code) + ".>"));
    Bootstrap result =
        experiment(Chain.ofEngine(Engine.INTERPRETER))
            .bootstrap(
                new Source("quine.bf", printer.toString()),
                new Bootstrap.Options(null, new Source("echo.bf", ",.."), new byte[] {'#'}));
    assertTrue(result.isFixedPoint());
    assertEquals(
        "the output of the sample from stage 0 on interpreter -O2 differs from ours at byte 1",
        result.problems().get(0));
    assertEquals(
        List.of(false, false, false),
        result.samples().stream().map(Bootstrap.Sample::correct).toList());
    assertNull(result.compiler());
  }

  private static Comparison compare(int runs, Chain... chains) throws Exception {
    return experiment(chains).compare(ANY, new byte[0], runs);
  }

  private static Bootstrap bootstrap(Chain... chains) throws Exception {
    return experiment(chains).bootstrap(ANY, Bootstrap.Options.NONE);
  }

  private static Experiment experiment(Chain... chains) {
    return new Experiment(
        Brainfuck.create(), List.of(chains), List.of(Level.O2), Duration.ofMinutes(1), step -> {});
  }
}
