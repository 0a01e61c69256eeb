package dev.bf.playground;

import dev.bf.backend.wasm.WasmBackend;
import dev.bf.ir.CellSize;
import dev.bf.ir.Dialect;
import dev.bf.ir.Encoding;
import dev.bf.ir.Eof;
import dev.bf.ir.Machine;
import dev.bf.ir.PassListener;
import dev.bf.ir.Program;
import dev.bf.ir.Source;
import dev.bf.ir.TapeKind;
import dev.bf.ir.parse.Parser;
import dev.bf.opt.Level;
import dev.bf.opt.Optimizer;
import dev.bf.spi.Backend;
import dev.bf.spi.BackendContext;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;

/** The page's work in the compiler's terms, and the steps from there to a file. */
record Translation(Source source, Machine machine, Level level) {
  static final Backend WASM = new WasmBackend();

  private static final String NAME = "program";

  static Translation of(Work work) {
    String tape = work.getTape();
    int space = tape.indexOf(' ');
    TapeKind kind = TapeKind.ofLabel(space < 0 ? tape : tape.substring(0, space));
    int cells = space < 0 ? kind.defaultSize() : Integer.parseInt(tape.substring(space + 1));
    return new Translation(
        new Source(NAME, work.getSource(), Dialect.ofLabel(work.getDialect())),
        Machine.DEFAULT
            .withCellSize(CellSize.ofBits(Integer.parseInt(work.getCellSize())))
            .withEof(Eof.ofLabel(work.getEof()))
            .withTape(kind, cells)
            .withIo(Encoding.ofLabel(work.getIo())),
        Level.valueOf(work.getLevel()));
  }

  /** The same settings for another text. */
  Translation withText(String text) {
    return new Translation(new Source(NAME, text, source.dialect()), machine, level);
  }

  Program parse() {
    return Parser.parse(source, machine, new Parser.Options(level != Level.O0, false));
  }

  Program optimize(Backend backend, PassListener listener) {
    return Optimizer.at(level).optimize(parse(), backend.accepts(), listener);
  }

  byte[] compile(Backend backend, Map<String, String> options, PassListener listener)
      throws IOException {
    return emit(optimize(backend, listener), backend, options, listener);
  }

  static byte[] emit(
      Program program, Backend backend, Map<String, String> options, PassListener listener)
      throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    backend.emit(program, new BackendContext(NAME, NAME, options, Map.of(), listener), file);
    return file.toByteArray();
  }
}
