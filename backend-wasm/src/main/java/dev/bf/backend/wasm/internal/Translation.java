package dev.bf.backend.wasm.internal;

import dev.bf.ir.Program;
import dev.bf.ir.Statement;
import dev.bf.lower.TapeLayout;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Turns a program into a module, and holds what its functions share. */
public final class Translation {
  /** Past this much code, the rest is made small rather than fast. */
  private static final int ROOMY_BYTES = 32 << 20;

  final Memory memory;
  final WasmModule module;
  final Wasi wasi;
  final ScanRoutines routines;

  private final Map<Statement.Loop, Shape> shapes;
  private final int firstProcedure;

  /** The most loops that a call of each procedure lies within. */
  private final int[] depths;

  private Translation(Program program, Buffering buffering) {
    module = new WasmModule(Wasi.BUFFERS_END);
    wasi = new Wasi(module, program.machine(), buffering);
    // The tape follows the constant data, so all of that is placed first.
    program.forEachStatement(
        statement -> {
          if (statement instanceof Statement.Print print) {
            module.address(print.bytes());
          }
        });
    int masks = module.address(VectorScan.MASKS);
    memory = new Memory(module, TapeLayout.of(program), program.machine().cellSize(), wasi);
    routines = new ScanRoutines(module, memory, masks);
    shapes = Shape.ofLoops(program);
    firstProcedure = module.functionCount();
    depths = new int[program.procedures().size()];
  }

  /** The module for a program. */
  public static WasmModule translate(Program program, Buffering buffering) {
    Program split = Splitting.split(program);
    return new Translation(split, buffering).write(split.procedures());
  }

  private WasmModule write(List<List<Statement>> procedures) {
    for (int index = 0; index < procedures.size(); index++) {
      module.declare(1, 1);
    }
    // Callers come first, so each procedure's depth is known by its turn.
    for (int index = 0; index < procedures.size(); index++) {
      module.define(
          firstProcedure + index,
          FunctionWriter.procedure(this, procedures.get(index), depths[index]));
    }
    wasi.start(firstProcedure, memory);
    return module;
  }

  /** Whether the module is so large that size matters more than speed. */
  boolean isCramped() {
    return module.codeBytes() > ROOMY_BYTES;
  }

  Shape shape(Statement.Loop loop) {
    return Objects.requireNonNull(shapes.get(loop));
  }

  /** The function that a call goes to. Notes that the call lies within this many loops. */
  int callee(Statement.Call call, int depth) {
    depths[call.procedure()] = Math.max(depths[call.procedure()], depth);
    return firstProcedure + call.procedure();
  }
}
