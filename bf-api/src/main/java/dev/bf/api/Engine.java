package dev.bf.api;

import java.util.Locale;

/** A way to run a program. All give the same output. */
public enum Engine {
  /** The fastest that this machine and the options allow. */
  AUTO,
  /** A native executable in a process of its own, on x86-64 or AArch64 Linux. */
  NATIVE,
  /** JVM bytecode, in this process. */
  JVM,
  /** The IR interpreter, in this process. */
  INTERPRETER;

  /** The name that users know this engine by. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
