package dev.bf.cli.internal;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Gathers a program's output for a terminal, but holds none of it long enough to be noticed. */
final class TerminalOutput extends BufferedOutputStream implements Runnable {
  private static final long PERIOD_MILLIS = 50;

  private TerminalOutput(OutputStream terminal) {
    super(terminal);
  }

  /** The stream's thread lasts as long as the process. */
  static TerminalOutput start(OutputStream terminal) {
    TerminalOutput output = new TerminalOutput(terminal);
    Thread thread = new Thread(output, "terminal output");
    thread.setDaemon(true);
    thread.start();
    return output;
  }

  @Override
  public void run() {
    try {
      while (true) {
        Thread.sleep(PERIOD_MILLIS);
        flush();
      }
    } catch (IOException | InterruptedException e) {
      // The bytes stay in the buffer, so the run meets the failure too, and reports it.
    }
  }
}
