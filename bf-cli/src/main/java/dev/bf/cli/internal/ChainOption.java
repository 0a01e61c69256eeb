package dev.bf.cli.internal;

import com.google.common.base.CharMatcher;
import dev.bf.chain.Chain;
import dev.bf.chain.TargetChain;
import dev.bf.chain.UserChain;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the value of {@code --chain}: {@code NAME=COMMAND} or {@code NAME:TARGET=COMMAND}. */
final class ChainOption {
  private static final Pattern FORM = Pattern.compile("(?s)([^:=]+)(?::([\\w.-]+))?=(.*\\S.*)");
  private static final Pattern PIECE =
      Pattern.compile("'([^']*)'|\"([^\"]*)\"|([^\\s'\"]+)|\\s+|(['\"])");
  private static final CharMatcher SHELL_OPERATORS = CharMatcher.anyOf("|&;<>");

  /** Java ties a class to its file's name, and this is the usual one. */
  private static final String USUAL_STEM = "Main";

  private ChainOption() {}

  /** The chain that a value describes, given those that there are. */
  static UserChain parse(String value, List<Chain> known) {
    Matcher form = FORM.matcher(value);
    if (!form.matches()) {
      throw CommandException.usage(
          "expected --chain NAME=COMMAND or NAME:TARGET=COMMAND, not " + value);
    }
    String name = form.group(1);
    if (known.stream().anyMatch(chain -> chain.name().equals(name))) {
      throw CommandException.usage("there is already a chain called " + name);
    }
    List<String> command = words(form.group(3));
    if (form.group(2) != null) {
      return translator(name, form.group(2), command, known);
    }
    UserChain interpreter = new UserChain(name, command, null, USUAL_STEM);
    if (!interpreter.mentions(UserChain.SOURCE) || interpreter.mentions(UserChain.OUTPUT)) {
      throw CommandException.usage(
          "a command that runs the program takes {source} and no {output}; for one that"
              + (" translates it, name the result, as in " + name + ":c= or " + name + ":elf="));
    }
    return interpreter;
  }

  /** The result is named by a target, or by a file with a target's extension. */
  private static UserChain translator(
      String name, String result, List<String> command, List<Chain> known) {
    List<String> targets = new ArrayList<>();
    for (Chain chain : known) {
      if (chain instanceof TargetChain target) {
        String extension = target.backend().target().extension();
        if (result.equals(target.name())) {
          return new UserChain(name, command, target, USUAL_STEM);
        }
        if (!extension.isEmpty() && result.endsWith(extension)) {
          String stem = result.substring(0, result.length() - extension.length());
          return new UserChain(name, command, target, stem);
        }
        targets.add(target.name());
      }
    }
    throw CommandException.usage(
        "unknown target '"
            + result
            + "' in --chain; the targets are "
            + String.join(", ", targets));
  }

  /** Splits at white space outside quotes. A backslash is itself, as Windows paths need. */
  private static List<String> words(String command) {
    List<String> words = new ArrayList<>();
    boolean inWord = false;
    for (Matcher piece = PIECE.matcher(command); piece.find(); ) {
      String bare = piece.group(3);
      if (piece.group(4) != null) {
        throw CommandException.usage("--chain has a quote that is never closed");
      }
      if (bare != null && SHELL_OPERATORS.matchesAnyOf(bare)) {
        throw CommandException.usage(
            "--chain runs no shell, so it cannot obey '" + bare + "'; use sh -c \"...\"");
      }
      String quoted = piece.group(1) != null ? piece.group(1) : piece.group(2);
      boolean isText = bare != null || quoted != null;
      if (isText) {
        String start = inWord ? words.remove(words.size() - 1) : "";
        words.add(start + Objects.requireNonNullElse(bare, quoted));
      }
      inWord = isText;
    }
    return words;
  }
}
