/** Sources and diagnostics, and the IR with its text, verifier and interpreter. */
module dev.bf.ir {
  requires transitive org.jspecify;
  requires com.google.common;

  exports dev.bf.ir;
  exports dev.bf.ir.parse;
}
