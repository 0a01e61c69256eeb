package dev.bf.ir;

/** The eight commands of the language. */
public enum Command {
  /** {@code >}. */
  RIGHT,
  /** {@code <}. */
  LEFT,
  /** {@code +}. */
  INCREMENT,
  /** {@code -}. */
  DECREMENT,
  /** {@code [}. */
  OPEN,
  /** {@code ]}. */
  CLOSE,
  /** {@code .}. */
  WRITE,
  /** {@code ,}. */
  READ;

  /** Whether a run of this command can be one statement with a count. */
  public boolean isCounted() {
    return switch (this) {
      case RIGHT, LEFT, INCREMENT, DECREMENT -> true;
      case OPEN, CLOSE, WRITE, READ -> false;
    };
  }
}
