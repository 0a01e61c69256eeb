/** The passes that depend on the target. */
module dev.bf.lower {
  requires transitive dev.bf.ir;
  requires com.google.common;

  exports dev.bf.lower;
}
