package dev.bf.ir.parse;

import dev.bf.ir.Command;
import dev.bf.ir.Diagnostic;
import dev.bf.ir.Dialect;
import dev.bf.ir.Source;
import dev.bf.ir.SourceException;
import dev.bf.ir.Span;
import org.jspecify.annotations.Nullable;

/** Steps through the commands of a source in any dialect, passing over comments. */
public final class CommandReader {
  private static final int ASCII = 128;

  private final Source source;
  private final String text;
  private final String word;
  private final int groupLength;

  // A group of characters is read as a number, in which each is a digit from 1.
  private final int[] digits = new int[ASCII];
  private final int radix;
  private final @Nullable Command[] commands;

  private int start;
  private int end;
  private int limit;

  /** A reader before the first command. */
  public CommandReader(Source source) {
    this.source = source;
    text = source.text();
    Dialect dialect = source.dialect();
    word = dialect.word();
    groupLength = dialect.marks(Command.RIGHT).length();
    int count = 1;
    for (Command command : Command.values()) {
      for (char character : dialect.marks(command).toCharArray()) {
        digits[character] = digits[character] == 0 ? count++ : digits[character];
      }
    }
    radix = count;
    commands = new Command[(int) Math.pow(radix, groupLength)];
    for (Command command : Command.values()) {
      int group = 0;
      for (char character : dialect.marks(command).toCharArray()) {
        group = group * radix + digits[character];
      }
      commands[group] = command;
    }
    end = afterShebang(text);
    limit = text.length();
  }

  /** A reader of one stretch of a source, which starts with a command. */
  public CommandReader(Source source, Span stretch) {
    this(source);
    end = stretch.start();
    limit = stretch.end();
  }

  /** The index at which the program starts: past a first line that starts with {@code #!}. */
  public static int afterShebang(String text) {
    if (!text.startsWith("#!")) {
      return 0;
    }
    int index = 0;
    while (index < text.length() && text.charAt(index) != '\n' && text.charAt(index) != '\r') {
      index++;
    }
    return Math.min(text.length(), index + (text.startsWith("\r\n", index) ? 2 : 1));
  }

  /**
   * The index of the {@code !} that ends a program and starts its input, or -1. One inside a loop
   * is a comment. So is one in the header: before any command but the loops that can never run.
   */
  public static int indexOfBang(Source source) {
    CommandReader reader = new CommandReader(source);
    boolean inHeader = true;
    int depth = 0;
    while (reader.end < reader.text.length()) {
      int index = reader.end;
      Command command = reader.commands[reader.nextGroup()];
      for (; !inHeader && depth <= 0 && index < reader.end; index++) {
        if (reader.text.charAt(index) == '!' && !reader.isMark('!', index)) {
          return index;
        }
      }
      inHeader &= depth > 0 || command == Command.OPEN;
      depth += command == Command.OPEN ? 1 : command == Command.CLOSE ? -1 : 0;
    }
    return -1;
  }

  /**
   * The next command, or null at the end of the text.
   *
   * @throws SourceException if a group of characters is incomplete or spells no command
   */
  public @Nullable Command next() {
    int group = nextGroup();
    Command command = commands[group];
    // An editor may add a line feed at the end of the file.
    if (command != null || group == 0 || group == digits['\n']) {
      return command;
    }
    throw group < commands.length / radix
        ? error("incomplete-command", "the file ends in the middle of a command")
        : error("unknown-command", "these characters spell no command");
  }

  private int nextGroup() {
    int group = 0;
    int found = 0;
    int index = end;
    while (found < groupLength && index < limit) {
      char character = text.charAt(index++);
      if (isMark(character, index - 1)) {
        start = found++ == 0 ? index - 1 - word.length() : start;
        group = group * radix + digits[character];
      }
    }
    end = index;
    return group;
  }

  private boolean isMark(char character, int index) {
    return character < ASCII
        && digits[character] != 0
        && (word.isEmpty()
            || text.regionMatches(true, index - word.length(), word, 0, word.length()));
  }

  /** Passes over the exact copies of the latest command that follow it, and returns how many. */
  int skipCopies() {
    int length = end - start;
    int index = end;
    while (index < limit && text.charAt(index) == text.charAt(index - length)) {
      index++;
    }
    int copies = (index - end) / length;
    start += copies * length;
    end += copies * length;
    return copies;
  }

  /** The index of the latest command's first character. */
  public int start() {
    return start;
  }

  /** The index past the latest command's last character. */
  public int end() {
    return end;
  }

  private SourceException error(String code, String message) {
    String inDialect = message + " of " + source.dialect().label();
    return new SourceException(source, Diagnostic.error(code, inDialect, new Span(start, end)));
  }
}
