package dev.bf.backend.wasm.internal;

import dev.bf.spi.Toolchain;
import java.nio.file.Path;
import java.util.List;

/** Runs a module under Node's WASI, with V8's default tiering. */
public final class NodeToolchain implements Toolchain {
  private static final String HOST =
      "const wasi = new (require('wasi').WASI)({version: 'preview1', returnOnExit: false});"
          + "const code = new WebAssembly.Module(require('fs').readFileSync(process.argv[1]));"
          + "const imports = {wasi_snapshot_preview1: wasi.wasiImport};"
          + "wasi.start(new WebAssembly.Instance(code, imports));";

  @Override
  public List<String> run(Path output) {
    // Once memory is large, a fast call into Node's WASI can start a collection and crash.
    return List.of(
        "node", "--no-warnings", "--no-turbo-fast-api-calls", "-e", HOST, output.toString());
  }
}
