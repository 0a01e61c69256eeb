/** The tools for authors and courses, as data. */
module dev.bf.lab {
  requires transitive dev.bf.chain;
  requires com.google.common;

  exports dev.bf.lab.experiment;
  exports dev.bf.lab.profile;
  exports dev.bf.lab.suite;
  exports dev.bf.lab.text;
  exports dev.bf.lab.trace;
}
