package dev.bf.ir;

/** A group of optional statements. A backend meets only those of the features it accepts. */
public enum Feature {
  /** {@link Statement.Print}. */
  PRINT,
  /** {@link Statement.Scan}. */
  SCAN,
  /** {@link Statement.Mark} and {@link Statement.Seek}. */
  MARKS,
  /**
   * {@link Expression.Outside} and {@link Statement.Exhaust}, which bounded tapes and rings need.
   */
  EDGES,
  /** A {@link Statement.Read} that peeks, which reading UTF-8 needs. */
  PEEK
}
