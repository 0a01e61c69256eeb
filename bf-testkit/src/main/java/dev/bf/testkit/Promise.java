package dev.bf.testkit;

/** What a program may promise beyond the rules that every backend keeps. */
public enum Promise {
  /** A terminal shows all output promptly, and not only whole lines. */
  PROMPT_TERMINAL,

  /**
   * On SIGINT, SIGTERM and SIGHUP the output so far is written once, and the program dies by that
   * signal. A signal that it inherits as ignored stays ignored.
   */
  OUTPUT_SURVIVES_SIGNALS
}
