// The conformance suite and the generators. It is open so that JUnit can run it.
open module dev.bf.testkit {
  requires transitive dev.bf.chain;
  requires transitive org.junit.jupiter.api;
  requires transitive org.junit.jupiter.params;
  requires com.google.common;

  exports dev.bf.testkit;
  exports dev.bf.testkit.fuzz;

  uses dev.bf.spi.Backend;
}
