package dev.bf.backend.elf.internal.code;

/** A place in the code. It may be used before it is bound, until the code is next sealed. */
public final class Label {
  /** Until it is sealed, how many bytes of plain instructions come before it; then its offset. */
  int position = -1;

  /** How many unsealed jumps and alignments come before it; negative once it is sealed. */
  int gaps;

  /** How far into the code it is, once that is sealed. */
  public int offset() {
    return position;
  }
}
