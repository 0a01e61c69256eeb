// The Java target. It is open so that its templates can be read.
open module dev.bf.backend.java {
  requires transitive dev.bf.spi;

  exports dev.bf.backend.java;

  provides dev.bf.spi.Backend with
      dev.bf.backend.java.JavaBackend;
}
