// The C target. It is open so that its templates can be read.
open module dev.bf.backend.c {
  requires transitive dev.bf.spi;

  exports dev.bf.backend.c;

  provides dev.bf.spi.Backend with
      dev.bf.backend.c.CBackend;
}
