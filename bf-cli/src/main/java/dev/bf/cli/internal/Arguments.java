package dev.bf.cli.internal;

import dev.bf.api.Engine;
import dev.bf.ir.CellSize;
import dev.bf.ir.Dialect;
import dev.bf.ir.Encoding;
import dev.bf.ir.Eof;
import dev.bf.ir.TapeKind;
import dev.bf.opt.Level;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.TypeConversionException;

/** Parses a command line with picocli. */
public final class Arguments {
  /** Each has a {@link Command} annotation with its name, and a constructor without parameters. */
  private static final List<Class<? extends Action>> SUBCOMMANDS =
      List.of(
          // One a line, in the order of the help.
          TargetsCommand.class,
          ConvertCommand.class,
          TestCommand.class,
          FmtCommand.class,
          CheckCommand.class,
          ProfileCommand.class,
          CompareCommand.class,
          BootstrapCommand.class,
          PlaygroundCommand.class);

  private Arguments() {}

  /** The command that the arguments ask for, with its options filled in. */
  static Action parse(String... args) {
    // Reading a command's annotations is slow, so those that are not asked for are left out.
    CommandLine root = commandLine(name -> args.length > 0 && args[0].equals(name));
    ParseResult result;
    try {
      result = root.parseArgs(args);
    } catch (ParameterException e) {
      refuseLateSubcommand(root);
      String command = e.getCommandLine().getCommandSpec().qualifiedName();
      String message = inPlainWords(String.valueOf(e.getMessage()));
      throw CommandException.usage(
          Character.toLowerCase(message.charAt(0))
              + message.substring(1)
              + " (see '"
              + command
              + " --help')");
    }
    CommandLine chosen =
        result.hasSubcommand() ? result.subcommand().commandSpec().commandLine() : root;
    if (chosen.isUsageHelpRequested()) {
      return printing((result.hasSubcommand() ? chosen : everything()).getUsageMessage(Ansi.OFF));
    }
    if (chosen.isVersionHelpRequested()) {
      return printing("bf " + version() + "\n");
    }
    refuseLateSubcommand(root);
    return chosen.getCommand();
  }

  /** After an option, a subcommand's name has been taken for the FILE. */
  private static void refuseLateSubcommand(CommandLine root) {
    String file = root.<MainCommand>getCommand().file;
    if (file != null && SUBCOMMANDS.stream().map(Arguments::name).anyMatch(file::equals)) {
      throw CommandException.usage(
          "the command '" + file + "' goes before its options; for a file, write ./" + file);
    }
  }

  private static String name(Class<? extends Action> subcommand) {
    return subcommand.getAnnotation(Command.class).name();
  }

  private static String inPlainWords(String message) {
    return message
        .replaceFirst("^Unmatched (arguments?) (at|from) index \\d+", "Unexpected $1")
        .replaceFirst("^Value for option option '-X' .* but was ", "Expected -X NAME=VALUE, not ")
        .replaceFirst("is not a double$", "is not a number")
        .replaceFirst("is not (a long|an int)$", "is not a whole number in range");
  }

  /** The model of the whole command line, for the help, the man page and completion. */
  public static CommandLine everything() {
    return commandLine(name -> true);
  }

  private static String version() {
    String version = Arguments.class.getPackage().getImplementationVersion();
    return version != null ? version : "(not packaged)";
  }

  private static CommandLine commandLine(Predicate<String> wanted) {
    CommandLine root = new CommandLine(new MainCommand());
    for (Class<? extends Action> subcommand : SUBCOMMANDS) {
      if (wanted.test(name(subcommand))) {
        root.addSubcommand(subcommand);
      }
    }
    return root.registerConverter(Dialect.class, converter(Dialect::ofLabel))
        .registerConverter(Eof.class, converter(Eof::ofLabel))
        .registerConverter(TapeKind.class, converter(TapeKind::ofLabel))
        .registerConverter(Encoding.class, converter(Encoding::ofLabel))
        .registerConverter(CellSize.class, converter(MachineOptions::cellSize))
        .registerConverter(Engine.class, converter(Runner::engine))
        .registerConverter(Level.class, converter(PipelineOptions::level))
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setOverwrittenOptionsAllowed(true)
        .setExpandAtFiles(false)
        .setUsageHelpLongOptionsMaxWidth(24);
  }

  /** A converter whose refusal is shown in its own words, without an exception's name. */
  private static <T> ITypeConverter<T> converter(Function<String, T> parse) {
    return text -> {
      try {
        return parse.apply(text);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(e.getMessage());
      }
    };
  }

  private static Action printing(String text) {
    return io -> {
      io.print(text);
      return ExitStatus.SUCCESS;
    };
  }
}
