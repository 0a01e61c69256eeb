/** The passes that do not depend on the target. */
module dev.bf.opt {
  requires transitive dev.bf.ir;
  requires com.google.common;

  exports dev.bf.opt;
}
