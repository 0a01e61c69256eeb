package dev.bf.playground;

import dev.bf.backend.wasm.WasmBackend;
import dev.bf.ir.CellSize;
import dev.bf.ir.Diagnostic;
import dev.bf.ir.Dialect;
import dev.bf.ir.Eof;
import dev.bf.ir.IrText;
import dev.bf.ir.Machine;
import dev.bf.ir.Parser;
import dev.bf.ir.PassListener;
import dev.bf.ir.Program;
import dev.bf.ir.Source;
import dev.bf.ir.SourceException;
import dev.bf.opt.Level;
import dev.bf.opt.Optimizer;
import dev.bf.spi.Backend;
import dev.bf.spi.BackendContext;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSObject;
import org.teavm.jso.core.JSArray;
import org.teavm.jso.typedarrays.Int8Array;

/**
 * The functions of {@code compiler.wasm}, which {@code exports.d.ts} describes to the type checker.
 * All but {@link #check} throw if the source has errors.
 */
public final class Exports {
  private static final String NAME = "program";
  private static final Backend BACKEND = new WasmBackend();

  private Exports() {}

  /** The source's errors. */
  @JSExport
  public static JSArray<JSObject> check(Work work) {
    JSArray<JSObject> problems = new JSArray<>();
    try {
      parse(work, true);
    } catch (SourceException e) {
      for (Diagnostic error : e.diagnostics()) {
        String place =
            error.span().isEmpty() ? "" : e.source().position(error.span().start()) + ": ";
        problems.push(problem(error.span().start(), error.span().end(), place + error.message()));
      }
    }
    return problems;
  }

  /** The text form of the optimised program. */
  @JSExport
  public static String listing(Work work) {
    Program program = optimize(work);
    // Without the notes on loops, which would come first and fill the view.
    return IrText.print(new Program(program.machine(), program.procedures()));
  }

  /** The WASI module. One that is not buffered leaves the buffering to its host. */
  @JSExport
  public static Int8Array compile(Work work, boolean buffered) throws IOException {
    Map<String, String> options = Map.of(WasmBackend.BUFFERING, buffered ? "on" : "host");
    ByteArrayOutputStream module = new ByteArrayOutputStream();
    BACKEND.emit(
        optimize(work),
        new BackendContext(NAME, NAME, options, Map.of(), PassListener.NONE),
        module);
    return Int8Array.copyFromJavaArray(module.toByteArray());
  }

  /** A run of the program as it is written, which stands before its first command. */
  @JSExport
  public static Debugger debug(Work work, Debugger.Console console) {
    return new Debugger(source(work), parse(work, false), console);
  }

  private static Program optimize(Work work) {
    Level level = Level.valueOf(work.getLevel());
    return Optimizer.at(level)
        .optimize(parse(work, level != Level.O0), BACKEND.accepts(), PassListener.NONE);
  }

  private static Program parse(Work work, boolean countRepeats) {
    Machine machine =
        Machine.DEFAULT
            .withCellSize(CellSize.ofBits(Integer.parseInt(work.getCellSize())))
            .withEof(Eof.ofLabel(work.getEof()));
    return Parser.parse(source(work), machine, new Parser.Options(countRepeats, false));
  }

  private static Source source(Work work) {
    return new Source(NAME, work.getSource(), Dialect.ofLabel(work.getDialect()));
  }

  @JSBody(
      params = {"from", "to", "message"},
      script = "return {from: from, to: to, message: message};")
  private static native JSObject problem(int from, int to, String message);
}
