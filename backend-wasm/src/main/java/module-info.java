/** The WebAssembly target. */
module dev.bf.backend.wasm {
  requires transitive dev.bf.spi;

  exports dev.bf.backend.wasm;

  provides dev.bf.spi.Backend with
      dev.bf.backend.wasm.WasmBackend;
}
