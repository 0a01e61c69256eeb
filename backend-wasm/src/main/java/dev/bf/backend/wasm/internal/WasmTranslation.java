package dev.bf.backend.wasm.internal;

import dev.bf.ir.Eof;
import dev.bf.ir.PassListener;
import dev.bf.ir.Program;
import dev.bf.ir.Statement;
import dev.bf.lower.Lowering;
import dev.bf.lower.TapeLayout;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Turns a program into a module, and holds what its functions share. */
public final class WasmTranslation {
  /** Small functions are optimised sooner, and only where they are hot. */
  private static final int SMALL_NODES = 800;

  /** Even if all of them are scans, these fit the 7 MiB that engines allow a function. */
  private static final int LARGE_NODES = 20_000;

  /** A module cannot ask for more stack, and Node's has room for about 9,000 calls. */
  private static final int MAX_CALL_CHAIN = 2_500;

  /** With more cells than this, most of a loop's locals would only be spilled. */
  private static final int CELLS_IN_LOCALS = 12;

  /** Past this much code, the rest is made small rather than fast. */
  private static final int ROOMY_BYTES = 32 << 20;

  final WasmMemory memory;
  final WasmModule module;
  final Wasi wasi;
  final Eof eof;
  final ScanRoutines routines;

  private final Map<Statement, Shape> shapes;
  private final int firstProcedure;

  /** The most loops that a call of each procedure lies within. */
  private final int[] depths;

  private WasmTranslation(Program program, Buffering buffering) {
    eof = program.machine().eof();
    module = new WasmModule(Wasi.BUFFERS_END);
    wasi = new Wasi(module, program.machine(), buffering);
    // The tape follows the constant data, so all of that is placed first.
    program.forEachStatement(
        statement -> {
          if (statement instanceof Statement.Print print) {
            module.address(print.bytes());
          }
        });
    int masks = module.address(WasmVectorScan.MASKS);
    memory = new WasmMemory(module, TapeLayout.of(program), program.machine().cellSize(), wasi);
    routines = new ScanRoutines(module, memory, masks);
    shapes = Shape.ofLoops(program);
    firstProcedure = module.functionCount();
    depths = new int[program.procedures().size()];
  }

  /** The module for a program. */
  public static WasmModule translate(Program program, Buffering buffering, PassListener listener) {
    Program lowered =
        new Lowering()
            .scanForRuns(WasmVectorScan.maxStride(program.machine().cellSize()))
            .unrollWalks()
            .limitFunctions(SMALL_NODES, Program.MAX_DEPTH)
            .limitCalls(MAX_CALL_CHAIN, LARGE_NODES)
            .keepInLocals(CELLS_IN_LOCALS)
            .apply(program, listener);
    return new WasmTranslation(lowered, buffering).write(lowered.procedures());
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

  Shape shape(Statement loop) {
    return Objects.requireNonNull(shapes.get(loop));
  }

  /** The function that a call goes to. Notes that the call lies within this many loops. */
  int callee(Statement.Call call, int depth) {
    depths[call.procedure()] = Math.max(depths[call.procedure()], depth);
    return firstProcedure + call.procedure();
  }
}
