package dev.bf.lab.experiment;

/** A bootstrap cannot go on. The message is one line for the user. */
final class StageException extends Exception {
  private static final long serialVersionUID = 1L;

  StageException(String message) {
    super(message);
  }
}
