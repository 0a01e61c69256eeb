// The command line. It is open so that picocli and Gson can reach its fields.
open module dev.bf.cli {
  requires transitive info.picocli;
  requires com.google.common;
  requires com.google.gson;
  requires dev.bf.lab;
  requires jdk.httpserver;
  requires org.apache.commons.io;

  exports dev.bf.cli;
}
