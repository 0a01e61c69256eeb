package dev.bf.ir;

/** Watches the pipeline, to dump, time or verify what each pass makes. */
@FunctionalInterface
public interface PassListener {
  /** A listener that does nothing. */
  PassListener NONE = (pass, result, nanos) -> {};

  /** Called after each pass, with its result and how long it took. */
  void passFinished(String pass, Program result, long nanos);
}
