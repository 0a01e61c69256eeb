package dev.bf.api;

import dev.bf.ir.Program;
import dev.bf.ir.Statement;
import java.util.List;

/** Picks the engine for a run. */
public final class EngineChoice {
  private EngineChoice() {}

  /**
   * Refuses an engine that cannot do what a run needs.
   *
   * @param probes whether the run shows its tape
   * @throws ConfigurationException if it cannot
   */
  public static void check(Engine engine, boolean probes) {
    if (engine == Engine.NATIVE && probes) {
      throw new ConfigurationException(
          "the native engine cannot debug; use the engine auto, jvm or interpreter");
    }
    if (engine == Engine.NATIVE && !NativeProgram.isSupported()) {
      throw new ConfigurationException(
          (NativeProgram.runsHere()
                  ? "on Windows the native engine has no limits or reports"
                  : "the native engine needs Linux on x86-64 or AArch64, or Windows on x86-64")
              + "; use the engine auto, jvm or interpreter");
    }
  }

  /**
   * The engine that will finish an optimised program soonest, its own start-up included.
   *
   * @param inProcess whether the run must stay in this process
   */
  public static Engine fastest(Program program, boolean inProcess) {
    if (!repeatsAnything(program.procedures())) {
      return Engine.INTERPRETER;
    }
    return !inProcess && NativeProgram.isSupported() ? Engine.NATIVE : Engine.JVM;
  }

  /** Compiling a statement costs more than interpreting it once. */
  private static boolean repeatsAnything(List<List<Statement>> blocks) {
    for (List<Statement> block : blocks) {
      for (Statement statement : block) {
        if (statement instanceof Statement.Loop
            || statement instanceof Statement.Scan
            || statement instanceof Statement.Hang
            || repeatsAnything(statement.blocks())) {
          return true;
        }
      }
    }
    return false;
  }
}
