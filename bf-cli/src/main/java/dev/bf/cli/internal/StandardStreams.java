package dev.bf.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Console;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/**
 * What a command reads and writes. Tests pass streams of their own.
 *
 * @param in standard input
 * @param out standard output; it is not buffered, and a failed write throws
 * @param err standard error, for messages and progress
 * @param outIsTerminal whether a person is watching standard output
 * @param errIsTerminal whether a person is watching standard error
 */
public record StandardStreams(
    InputStream in,
    OutputStream out,
    PrintStream err,
    boolean outIsTerminal,
    boolean errIsTerminal) {
  /** Streams that are no terminal. */
  public StandardStreams(InputStream in, OutputStream out, PrintStream err) {
    this(in, out, err, false, false);
  }

  /**
   * This process's streams. Java cannot ask about each one, so the launcher says which are ttys.
   */
  public static StandardStreams ofProcess() {
    String terminals = System.getProperty("bf.terminals");
    if (terminals == null) {
      terminals = hasTerminal() ? "12" : "";
    }
    return new StandardStreams(
        new StandardInput(),
        new StandardOutput(),
        System.err,
        terminals.contains("1"),
        terminals.contains("2"));
  }

  /** From Java 22 there may be a console that is no terminal. */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean hasTerminal() {
    Console console = System.console();
    try {
      return console != null
          && (Runtime.version().feature() < 22
              || (boolean) Console.class.getMethod("isTerminal").invoke(console));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Java 22 has Console.isTerminal", e);
    }
  }

  /** Whether these are the process's own streams, which native code can use. */
  boolean areInherited() {
    return out instanceof StandardOutput;
  }

  /** Writes text to standard output, in UTF-8. */
  void print(CharSequence text) throws IOException {
    out.write(text.toString().getBytes(UTF_8));
  }

  /** Writes a line to standard output. */
  void println(CharSequence line) throws IOException {
    print(line + "\n");
  }

  /** Writes a line to standard error, after the command's name. */
  void report(String message) {
    err.println("bf: " + message);
  }
}
