// The JavaScript target. It is open so that its templates can be read.
open module dev.bf.backend.js {
  requires transitive dev.bf.spi;

  exports dev.bf.backend.js;

  provides dev.bf.spi.Backend with
      dev.bf.backend.js.JsBackend;
}
