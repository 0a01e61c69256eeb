/** The engine that runs programs as JVM bytecode. */
module dev.bf.jvm {
  requires transitive dev.bf.ir;
  requires dev.bf.lower;
  requires org.objectweb.asm;

  exports dev.bf.jvm;
}
