/** The library: compiling, running, limits and the discovery of backends. */
module dev.bf.api {
  requires transitive dev.bf.opt;
  requires transitive dev.bf.spi;
  requires transitive java.scripting;
  requires com.google.common;
  requires dev.bf.jvm;
  requires java.management;
  requires org.apache.commons.io;

  exports dev.bf.api;
  exports dev.bf.api.script;

  uses dev.bf.spi.Backend;

  provides javax.script.ScriptEngineFactory with
      dev.bf.api.script.BrainfuckScriptEngineFactory;
}
