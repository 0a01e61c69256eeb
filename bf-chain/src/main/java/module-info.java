/** Translates, builds, runs and times one program by one route. */
module dev.bf.chain {
  requires transitive dev.bf.api;
  requires com.google.common;
  requires org.apache.commons.io;

  exports dev.bf.chain;
}
