package dev.bf.ir;

import java.util.Locale;

/** A way to spell the eight commands. Characters that no spelling uses are comments. */
public enum Dialect {
  /** The usual punctuation. */
  BRAINFUCK(".bf", ">", "<", "+", "-", "[", "]", ".", ","),
  /** Three spaces or tabs for each command. */
  WHITEFUCK(".wf", "   ", "  \t", " \t ", "\t  ", "\t\t ", "\t \t", " \t\t", "\t\t\t"),
  /** Two spaces, tabs or line feeds for each command. */
  YAWF(".wwf", "  ", "\t\t", "\t ", " \t", " \n", "\n ", "\n\t", "\t\n"),
  /** Two words for each command, of which only the punctuation varies. */
  OOK(".ook", ".?", "?.", "..", "!!", "!?", "?!", "!.", ".!");

  private final String extension;

  @SuppressWarnings("ImmutableEnumChecker") // Private, and never written.
  private final String[] marks;

  Dialect(String extension, String... marks) {
    this.extension = extension;
    this.marks = marks;
  }

  /** The dialect that a file's extension stands for; Brainfuck unless it is another's. */
  public static Dialect ofFileName(String name) {
    for (Dialect dialect : values()) {
      if (withoutTxt(name).toLowerCase(Locale.ROOT).endsWith(dialect.extension)) {
        return dialect;
      }
    }
    return BRAINFUCK;
  }

  /** A source's name without the {@code .txt} that editors and browsers add to its extension. */
  public static String withoutTxt(String name) {
    int stem = name.length() - ".txt".length();
    return name.toLowerCase(Locale.ROOT).endsWith(".txt") && hasExtension(name.substring(0, stem))
        ? name.substring(0, stem)
        : name;
  }

  /** Whether a file's name says that it is a source, in any dialect. */
  public static boolean isSourceName(String name) {
    return hasExtension(withoutTxt(name));
  }

  private static boolean hasExtension(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    for (Dialect dialect : values()) {
      if (lower.endsWith(dialect.extension)) {
        return true;
      }
    }
    return lower.endsWith(".b");
  }

  /** The dialect that users call by a {@link #label}. */
  public static Dialect ofLabel(String label) {
    return Labels.find(values(), Dialect::label, label);
  }

  /** The name that users know this dialect by. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The usual extension of a file in this dialect, with its dot. */
  public String extension() {
    return extension;
  }

  /** The text of a command. All commands are equally long. */
  public String spelling(Command command) {
    String group = marks(command);
    return this == OOK ? word() + group.charAt(0) + separator() + word() + group.charAt(1) : group;
  }

  /** What is usually written between two commands. */
  public String separator() {
    return this == OOK ? " " : "";
  }

  /** The characters that tell a command from the others. */
  public String marks(Command command) {
    return marks[command.ordinal()];
  }

  /** What must stand before a mark, in any case, for it to count. */
  public String word() {
    return this == OOK ? "Ook" : "";
  }
}
